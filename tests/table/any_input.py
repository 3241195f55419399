"""Hypothesis strategies for all that a table can be given: rules, settings, commands, signals."""

from hypothesis import strategies as st

from holecard.table import signals
from holecard.table.state import Person
from tests.table.room import COMMANDS

PEOPLE = ["ann", "bob", "cat", "dan", "eve", "host"]
OPTIONS = {
    "side_bets": ("side_bets", [], [["perfect_pairs", "21+3"], ["21+3"], ["perfect_pairs"]]),
    "several_seats": ("seats_per_player", 1, [3, 2]),
    "bet_behind": ("bet_behind", False, [True]),
    "at_once": ("turns", "in_order", ["at_once"]),
}
"""For each feature: its rule, the value that turns it off, and those that turn it on."""


def rules_with(features):
    options = {
        rule: st.sampled_from(on if feature in features else [off])
        for feature, (rule, off, on) in OPTIONS.items()
    }
    return st.builds(
        lambda surrender, **others: surrender | others,
        st.sampled_from(
            [{"peek": True, "surrender": kind} for kind in ("early", "late", "none")]
            + [{"peek": False, "surrender": kind} for kind in ("none", "early")]
        ),
        decks=st.sampled_from([1, 6]),
        penetration=st.sampled_from([0.85, 0.5, 0]),
        insurance=st.sampled_from(["half", "up_to_half", "none"]),
        blackjack_pays=st.sampled_from(["3:2", "6:5", "1:1", "2:1"]),
        max_hands=st.sampled_from([4, 3, 2, 1]),
        resplit_aces=st.booleans(),
        hit_split_aces=st.booleans(),
        min_bet=st.sampled_from([100, 500]),
        **options,
    )


def settings_with(**narrower):
    choices = {
        "seats": range(1, 8),
        "starting_stack": [2500, 500, 100_000],
        "rebuy": [True, False],
        "listed": [False, True],
        "pause_seconds": [0, 3],
        "turn_seconds": [20, 0],
        "stand_in": ["full", "limited", "none"],
        "rotate_rounds": [0, 1, 3],
    } | narrower
    return st.fixed_dictionaries({name: st.sampled_from(each) for name, each in choices.items()})


people = st.sampled_from(PEOPLE)
seats = st.integers(0, 6)
# A seat's number stands for whoever has it, so that bots are named too.
anyone = people | seats
any_rules = st.sets(st.sampled_from(list(OPTIONS))).flatmap(rules_with)
_amounts = st.sampled_from([500, 0, 150, 2500])
_side_bets = st.dictionaries(st.sampled_from(["perfect_pairs", "21+3"]), _amounts, max_size=2)
_lines = st.just(f"{1_000_000:x}")
_persons = st.builds(Person, people, st.just("A"))

FIELDS = {
    "sit": {"seat": st.none() | seats},
    "leave_seat": {"seat": st.none() | seats},
    **{kind: {} for kind in ("join_queue", "leave_queue", "sit_out", "come_back", "close_table")},
    **{kind: {} for kind in ("rebuy", "deal", "pause", "resume", "deal_now", "shuffle", "add_bot")},
    **{kind: {} for kind in ("end_night", "new_season")},
    "bet": {"amount": _amounts, "seat": st.none() | seats, "side_bets": st.none() | _side_bets},
    "bet_behind": {"amount": _amounts, "seat": seats},
    "answer_offer": {
        "seat": st.none() | seats,
        "insurance": st.sampled_from([0, 1, 250]),
        "surrender": st.booleans(),
    },
    "act": {"action": st.sampled_from(["hit", "stand", "double", "split", "surrender"])},
    "say": {"text": st.just("hello")},
    "change_table": {"rules": st.none() | any_rules, "settings": st.none() | settings_with()},
    "grant_chips": {"player": anyone, "amount": st.integers(1, 5000)},
    "take_back_chips": {"player": anyone, "amount": st.integers(1, 5000)},
    "sit_player_out": {"player": anyone},
    "remove_player": {"player": anyone},
    "hand_over": {"player": anyone},
    "ban_player": {"player": anyone, "banned": st.booleans()},
    "mute_player": {"player": anyone, "muted": st.booleans()},
    "name_co_host": {"player": anyone, "co_host": st.booleans()},
    "slow_chat": {"seconds": st.sampled_from([0, 5])},
    "delete_line": {"line": _lines},
    "give_row": {"player": anyone, "to": people},
    "lock_table": {"locked": st.booleans()},
}
SIGNALS = {
    signals.Tick: (),
    signals.Rest: (),
    signals.OperatorCloses: (),
    signals.OperatorDeletesLine: (_lines,),
    signals.OperatorUnlists: (st.booleans(),),
    signals.OperatorRenames: (st.just("Friday"),),
    signals.OperatorGives: (_persons,),
    signals.OperatorRemoves: (_persons,),
    signals.Rename: (_persons, st.booleans()),
    signals.Delivered: (st.just(()),),
    signals.SeatNextInLine: (people,),
    signals.ReserveSeat: (people,),
    signals.Arrival: (st.none() | st.builds(Person, people, st.sampled_from("AB")),),
    signals.Absences: (st.frozensets(people),),
}
any_signal = st.one_of([st.builds(kind, *parts) for kind, parts in SIGNALS.items()])


def commands(handlers):
    kinds = [kind for kind in FIELDS if COMMANDS[kind] in handlers and kind != "close_table"]
    return st.one_of([st.tuples(st.just(k), st.fixed_dictionaries(FIELDS[k])) for k in kinds])
