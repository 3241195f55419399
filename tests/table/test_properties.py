"""Any commands and signals from anyone, in any order, under any rules.

`Room` checks after each step that every ledger row adds up, and that the events lead a client from
one snapshot to the next. These add that the table as a whole makes and loses no chip, no secret
shows, no round sticks and each record verifies.
"""

import re
from collections import Counter
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from holecard.game.verification import check_round
from holecard.table import signals
from holecard.table.decide import GUEST_COMMANDS, HOST_COMMANDS
from holecard.table.state import Person
from holecard.table.timeouts import DAY, next_due
from holecard_protocol.errors import Refusal
from tests.table.room import COMMANDS, HouseTable, Room

PEOPLE = ["ann", "bob", "cat", "host"]
BANKROLL = 2500

people = st.sampled_from(PEOPLE)
choices = st.lists(st.integers(0, 59), min_size=1, max_size=5)
rules = st.builds(
    lambda surrender, **others: surrender | others,
    st.sampled_from(
        [{"peek": True, "surrender": kind} for kind in ("none", "late", "early")]
        + [{"peek": False, "surrender": kind} for kind in ("none", "early")]
    ),
    decks=st.sampled_from([1, 6]),
    penetration=st.sampled_from([0.85, 0.5, 0]),
    insurance=st.sampled_from(["half", "up_to_half", "none"]),
    blackjack_pays=st.sampled_from(["3:2", "6:5", "1:1", "2:1"]),
    max_hands=st.integers(1, 4),
    resplit_aces=st.booleans(),
    hit_split_aces=st.booleans(),
    min_bet=st.sampled_from([100, 500]),
)
room_settings = st.fixed_dictionaries(
    {
        "seats": st.integers(1, 7),
        "starting_stack": st.sampled_from([500, 2500, 100_000]),
        "rebuy": st.booleans(),
        "listed": st.booleans(),
        "pause_seconds": st.sampled_from([0, 3]),
        "turn_seconds": st.sampled_from([20, 0]),
        "stand_in": st.sampled_from(["full", "limited", "none"]),
    }
)
# A seat's number stands for whoever has it, so that bots are named too.
anyone = people | st.integers(0, 6)
FIELDS = {
    "sit": {"seat": st.none() | st.integers(0, 6)},
    **{kind: {} for kind in ("leave_seat", "join_queue", "leave_queue", "sit_out", "come_back")},
    **{kind: {} for kind in ("rebuy", "deal", "pause", "resume", "deal_now", "shuffle", "add_bot")},
    "close_table": {},
    "bet": {"amount": st.sampled_from([500, 0, 150, 2500])},
    "answer_offer": {"insurance": st.sampled_from([0, 1, 250]), "surrender": st.booleans()},
    "act": {"action": st.sampled_from(["hit", "stand", "double", "split", "surrender"])},
    "say": {"text": st.just("hello")},
    "change_table": {"rules": st.none() | rules, "settings": st.none() | room_settings},
    "grant_chips": {"player": anyone, "amount": st.integers(1, 5000)},
    "take_back_chips": {"player": anyone, "amount": st.integers(1, 5000)},
    "sit_player_out": {"player": anyone},
    "remove_player": {"player": anyone},
    "hand_over": {"player": anyone},
    "ban_player": {"player": anyone, "banned": st.booleans()},
    "mute_player": {"player": anyone, "muted": st.booleans()},
    "lock_table": {"locked": st.booleans()},
}
SIGNALS = {
    signals.Tick: (),
    signals.Rest: (),
    signals.OperatorCloses: (),
    signals.Delivered: (st.just(()),),
    signals.SeatNextInLine: (people,),
    signals.ReserveSeat: (people,),
    signals.Arrival: (st.none() | st.builds(Person, people, st.sampled_from("AB")),),
    signals.Absences: (st.frozensets(people),),
}


def commands(handlers):
    kinds = [kind for kind in FIELDS if COMMANDS[kind] in handlers and kind != "close_table"]
    return st.one_of([st.tuples(st.just(k), st.fixed_dictionaries(FIELDS[k])) for k in kinds])


class Table(RuleBasedStateMachine):
    def __init__(self, tally):
        super().__init__()
        self.tally, self.events, self.room = tally, [], None

    def begin(self, room):
        self.room, take = room, room._take

        def take_and_check(draft):
            take(draft)
            self.events += room.events
            self.assert_no_secret_shows()

        room._take = take_and_check
        for who in PEOPLE[:2]:
            self.attempt(who, "sit")
        self.play_a_round([0])
        assert room.records

    def attempt(self, who, kind, **fields):
        known = {"round": self.room.state.round, "turn": self.room.state.turn}
        fields |= {name: known[name] for name in known.keys() & COMMANDS[kind].model_fields}
        if "player" in fields:
            fields["player"] = self.named(fields["player"])
        with suppress(Refusal):
            self.room.do(self.named(who), kind, **fields)

    def named(self, who):
        seats = self.room.state.seats
        if isinstance(who, str):
            return who
        return seat.player.id if (seat := seats[who % len(seats)]) else "nobody"

    @rule(who=anyone, command=commands(GUEST_COMMANDS))
    def guest_command(self, who, command):
        self.attempt(who, command[0], **command[1])

    @rule(command=commands(HOST_COMMANDS))
    def host_command(self, command):
        self.attempt(self.room.view.host or "host", command[0], **command[1])

    @rule(signal=st.one_of([st.builds(kind, *parts) for kind, parts in SIGNALS.items()]))
    def signal(self, signal):
        if isinstance(signal, signals.Delivered):
            signal = signals.Delivered(self.room.state.outbox[:1])
        # Nothing happens at a closed table, so closing comes late.
        if len(self.room.records) > 4 or not isinstance(signal, signals.OperatorCloses):
            with suppress(Refusal):
                self.room.signal(signal)

    @precondition(lambda self: len(self.room.records) > 8)
    @rule(who=people)
    def close(self, who):
        self.attempt(who, "close_table")

    @rule(who=people, is_here=st.booleans(), as_screen=st.booleans())
    def come_or_go(self, who, is_here, as_screen):
        names = self.room.screens if as_screen else self.room.present
        names.update({who: who.title()}) if is_here else names.pop(who, None)

    @precondition(lambda self: next_due(self.room.state) < self.room.now + DAY)
    @rule(late_by=st.sampled_from([0, 6000]), after_an_outage=st.booleans())
    def let_time_pass(self, late_by, after_an_outage):
        self.room.outage_at = self.room.now + 1 if after_an_outage else 0
        self.room.wait(late_by)

    @rule(picks=choices)
    def play_on(self, picks):
        for pick in picks:
            self.make_a_likely_move(pick)

    @rule(picks=choices)
    def play_a_round(self, picks):
        played = len(self.room.records)
        for pick in (picks * 30)[:30]:
            if len(self.room.records) == played:
                self.make_a_likely_move(pick)

    def make_a_likely_move(self, pick):
        view = self.room.view
        waiting = [index for index, seat in enumerate(view.seats) if seat and not seat.ready]
        if view.paused:
            self.attempt(view.host, "resume")
        elif turn := view.turn:
            self.attempt(turn.seat, "act", action=turn.actions[-1 - pick % len(turn.actions)])
        elif view.offers:
            offer = view.offers[pick % len(view.offers)]
            even_money, surrender = offer.even_money and pick < 30, offer.surrender and pick > 40
            insurance = 0 if even_money or pick % 2 else offer.insurance_max
            answer = {"insurance": insurance, "even_money": even_money, "surrender": surrender}
            self.attempt(offer.seat, "answer_offer", **answer)
        elif view.phase == "settled" or next_due(self.room.state) <= self.room.now:
            self.room.wait()
        elif waiting:
            seat = waiting[pick % len(waiting)]
            self.attempt(seat, "rebuy")
            self.attempt(seat, "bet", amount=500)
            self.attempt(seat, "deal")
        else:
            self.attempt(PEOPLE[pick % len(PEOPLE)], "sit")

    @invariant()
    def chips_are_conserved(self):
        room, state = self.room, self.room.state
        rows = room.ledger.rows
        held = sum(row.stack + row.on_felt for row in rows) + sum(room.wallets.values())
        in_this_round = sum(box.net for box in state.play.boxes) if state.round_in_play else 0
        if state.house:
            issued = len(PEOPLE) * BANKROLL + state.rebought
        else:
            issued = sum(row.handed_out for row in rows)
        assert held + state.house_net - in_this_round == issued
        assert state.house_net == -sum(seat.net for each in room.records for seat in each.seats)

    @invariant()
    def nobody_waits_without_a_clock(self):
        state = self.room.state
        if state.paused or state.closed:
            return
        is_waiting = state.play or any(seat.ready and not seat.bot for _, seat in state.occupied())
        assert bool(state.clock) == bool(is_waiting)

    def assert_no_secret_shows(self):
        room, state = self.room, self.room.state
        view = room.view.model_dump_json()
        text = view + "".join(sent.model_dump_json() for sent in (*room.events, *room.records[-1:]))
        assert state.shoe is None or state.shoe.seed.hex() not in text
        if state.round_in_play:
            hands = [hand for box in state.play.boxes for hand in box.hands]
            showing = [state.play.dealer[0], *(card for hand in hands for card in hand.cards)]
            assert sorted(re.findall(r'"([A2-9TJQK][SHDC])"', view)) == sorted(showing)
            assert "hole_revealed" not in room.kinds

    def teardown(self):
        """Everyone walks away. Time alone must end the round and free their seats."""
        if (room := self.room) is None:
            return
        room.present.clear()
        for _ in range(100):
            if next_due(room.state) - room.now < DAY and not room.state.closed:
                room.wait()
        assert not room.state.round_in_play
        assert all(seat is None or seat.bot for seat in room.view.seats)
        self.chips_are_conserved()

        marks = {"turn_started": "(", "action_taken": ")"}
        assert re.fullmatch(r"(\(\))*", "".join(marks.get(e.type, "") for e in self.events))
        turns = [event.turn for event in self.events if event.type == "turn_started"]
        assert turns == sorted(set(turns))

        room.signal(signals.OperatorCloses())
        seeds = {e.commitment: e.seed for e in self.events if e.type == "shoe_retired"}
        for record in room.records:
            seed = seeds[record.shoe.commitment]
            check_round(record, record.shoe.model_copy(update={"seed": seed}))
        self.tally.update(tables=1, later_rounds=len(room.records) - 1)


class HostedRoom(Table):
    @initialize(rules=rules, chosen=room_settings, bots=st.integers(0, 1), seed=st.integers(0, 999))
    def open(self, rules, chosen, bots, seed):
        self.begin(Room(rules=rules, bots=bots, seed=seed, **chosen))


class House(Table):
    @initialize(preset=st.sampled_from(["online", "casino"]), seed=st.integers(0, 999))
    def open(self, preset, seed):
        self.begin(HouseTable(*PEOPLE, preset=preset, number=2, bankroll=BANKROLL, seed=seed))


def test_the_machine_knows_every_command_and_signal():
    assert {COMMANDS[kind] for kind in FIELDS} == {*GUEST_COMMANDS, *HOST_COMMANDS}
    assert SIGNALS.keys() == set(get_args(signals.Signal))


@pytest.mark.no_cover
@pytest.mark.parametrize(("machine", "examples"), [(HostedRoom, 80), (House, 20)])
def test_no_sequence_makes_or_loses_a_chip_sticks_a_round_or_shows_a_secret(machine, examples):
    tally = Counter()
    seeded = settings(
        max_examples=examples,
        stateful_step_count=60,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    run_state_machine_as_test(lambda: machine(tally), settings=seeded)
    assert tally["later_rounds"] >= tally["tables"] >= examples
