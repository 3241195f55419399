"""Any commands from anyone, in any order, under any rules.

`Room` checks after each step that no chip was made or lost, and that the events lead a client from
one snapshot to the next. These add that no secret shows, no round sticks and each record verifies.
"""

import contextlib
import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from holecard.game.verification import check_round
from holecard.table.signals import Arrival, RollCall
from holecard.table.state import Person
from holecard.table.timeouts import next_due
from holecard_protocol.errors import Refusal
from tests.table.room import Room

PEOPLE = ["host", "ann", "bob", "cat"]
ACTIONS = ["hit", "stand", "double", "split", "surrender"]


def any_rules(chance):
    peek = chance.random() < 0.7
    return {
        "decks": chance.choice([1, 1, 6]),
        "penetration": chance.choice([0, 0.5, 0.85]),
        "peek": peek,
        "surrender": chance.choice(["none", "early", "late" if peek else "none"]),
        "insurance": chance.choice(["none", "half", "up_to_half"]),
        "blackjack_pays": chance.choice(["3:2", "3:2", "6:5", "1:1", "2:1"]),
        "max_hands": chance.randint(1, 4),
        "resplit_aces": chance.random() < 0.5,
        "hit_split_aces": chance.random() < 0.5,
    }


def a_likely_move(room, chance):
    view = room.view
    if view.turn:
        room.act(view.seats[view.turn.seat].player.id, chance.choice(view.turn.actions))
    elif view.offers:
        offer = chance.choice(view.offers)
        room.answer(
            view.seats[offer.seat].player.id,
            insurance=chance.choice([0, offer.insurance_max]),
            even_money=offer.even_money and chance.random() < 0.5,
            surrender=offer.surrender and chance.random() < 0.3,
        )
    elif view.phase == "settled" or view.queue:
        room.wait()
    elif waiting := [seat for seat in view.seats if seat and not seat.ready]:
        room.ready(chance.choice(waiting).player.id, chance.choice([100, 500, 1000]))
    else:
        room.do(chance.choice(PEOPLE), "sit")


def anything(room, chance):
    who, other = chance.choice(PEOPLE), chance.choice(PEOPLE)
    host, round = room.view.host, room.view.round - (chance.random() < 0.1)
    plain = ["sit", "sit", "leave_seat", "join_queue", "leave_queue", "sit_out", "come_back"]
    moves = [
        lambda: room.do(who, chance.choice(plain)),
        lambda: room.do(who, "rebuy"),
        lambda: room.do(who, "bet", round=round, amount=chance.choice([0, 150, 700, 10**6])),
        lambda: room.do(who, "deal", round=round),
        lambda: room.answer(who, insurance=chance.choice([0, 1, 250]), surrender=who < other),
        lambda: room.act(who, chance.choice(ACTIONS)),
        lambda: room.wait(late_by=chance.choice([0, 0, 6000])),
        lambda: room.do(host, chance.choice(["pause", "resume", "resume", "add_bot"])),
        lambda: room.do(host, "change_table", rules=any_rules(chance)),
        lambda: room.do(host, "change_table", settings={"seats": chance.randint(1, 7)}),
        lambda: room.do(host, "grant_chips", player=other, amount=chance.randint(1, 999)),
        lambda: room.do(host, chance.choice(["remove_player", "hand_over"]), player=other),
        lambda: room.do(host, "ban_player", player=other, banned=chance.random() < 0.3),
        lambda: room.signal(Arrival(Person(who, f"{who} {chance.randint(1, 2)}"))),
        lambda: room.signal(RollCall(frozenset({who}))),
    ]
    chance.choice(moves)()


def assert_no_secret_shows(room):
    state = room.state
    sent = [room.view, *room.events, *room.records[-1:]]
    text = "".join(message.model_dump_json() for message in sent)
    assert state.shoe is None or state.shoe.seed.hex() not in text
    if state.round_in_play:
        showing = [state.play.dealer[0]]
        showing += [card for box in state.play.boxes for hand in box.hands for card in hand.cards]
        named = re.findall(r'"([A2-9TJQK][SHDC])"', room.view.model_dump_json())
        assert sorted(named) == sorted(showing)
        assert "hole_revealed" not in room.kinds


def assert_turns_pair_up(events):
    kinds = "".join({"turn_started": "(", "action_taken": ")"}.get(e.type, "") for e in events)
    assert re.fullmatch(r"(\(\))*", kinds)
    turns = [event.turn for event in events if event.type == "turn_started"]
    assert turns == sorted(set(turns))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_no_sequence_of_commands_makes_or_loses_a_chip_sticks_a_round_or_shows_a_secret(seed):
    chance = random.Random(seed)
    room = Room(
        *PEOPLE[: chance.randint(1, 3)],
        rules=any_rules(chance),
        seed=seed,
        starting_stack=chance.choice([1000, 2500, 100_000]),
        seats=chance.randint(3, 7),
        pause_seconds=chance.choice([0, 3]),
        turn_seconds=chance.choice([0, 20]),
    )
    events, takes = [], room._take

    def take_and_check(draft):
        takes(draft)
        events.extend(draft.events)
        assert_no_secret_shows(room)

    room._take = take_and_check
    for _ in range(150):
        with contextlib.suppress(Refusal):
            (a_likely_move if chance.random() < 0.6 else anything)(room, chance)

    # Everyone walks away. Time alone must end the round and free their seats.
    for _ in range(100):
        if next_due(room.state) - room.now > 24 * 3600_000:
            break
        room.wait()
    assert room.view.phase == "betting"
    assert all(seat is None or seat.bot for seat in room.view.seats)
    assert sum(row.net for row in room.ledger.rows) == -room.state.house_net
    assert_turns_pair_up(events)

    seeds = {event.commitment: event.seed for event in events if event.type == "shoe_retired"}
    for record in room.records:
        check_round(
            record, record.shoe.model_copy(update={"seed": seeds.get(record.shoe.commitment)})
        )
