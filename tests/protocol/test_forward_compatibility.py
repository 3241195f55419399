"""A client reads what a later server sends."""

import json

import pytest
from pydantic import ValidationError

from holecard_protocol.events import SeatLeft, SeatSatOut
from holecard_protocol.messages import Ok
from holecard_protocol.parsing import parse_server_message
from holecard_protocol.rules import PRESETS
from holecard_protocol.settings import Settings


def read(**fields):
    return parse_server_message(json.dumps(fields))


def events_of(*events):
    return read(type="update", table="K7M4QX", seq=2, at=0, events=events).events


def test_an_unknown_message_is_passed_over():
    assert read(type="jackpot", amount=1) is None


def test_an_unknown_field_is_left_out():
    assert read(type="ok", reply_to="1", took_ms=3) == Ok(reply_to="1")


def test_an_unknown_event_is_left_out_and_the_rest_are_kept():
    known = {"type": "seat_sat_out", "seat": 3, "mood": "glum"}
    assert events_of({"type": "side_bet_placed"}, known) == [SeatSatOut(seat=3)]


def test_an_unknown_error_code_is_still_an_error():
    assert read(type="error", reply_to="1", code="too_lucky", message="No.").code == "too_lucky"


def test_an_unknown_reason_is_kept():
    left = {"type": "seat_left", "seat": 0, "reason": "promoted"}
    assert events_of(left) == [SeatLeft(seat=0, reason="promoted")]


def test_a_record_may_gain_fields():
    record = {"rules": {}, "cards": [], "seats": [{"bet": 100, "tip": 5}], "dealt_by": "Sam"}
    history = read(type="history", reply_to="1", rounds=[record], before=None)
    assert history.rounds[0].seats[0].bet == 100


def test_a_records_rules_may_gain_options():
    record = {"rules": {"decks": 2, "charlie": 5}, "cards": [], "seats": [{"bet": 100}]}
    history = read(type="history", reply_to="1", rounds=[record], before=None)
    assert history.rounds[0].rules.decks == 2


LATER_RULES = PRESETS["online"].model_dump(mode="json") | {
    "side_bets": ["lucky_ladies"],
    "turns": "by_lot",
    "preset": "spanish",
    "blackjack_pays": "7:5",
    "double_on": "8-11",
    "split_tens": "suited",
    "surrender": "rescue",
    "insurance": "full",
    "decks": 12,
    "penetration": 0.95,
    "max_hands": 8,
    "min_bet": 25,
    "max_bet": 10**10,
}
PLAYER = {"id": "p1", "name": "Ada"}
HAND = {"cards": ["AS", "JK"], "wager": 25, "total": 11, "soft": True, "outcome": "charlie"}
LATER_TABLE = {
    "id": "K7M4QX",
    "name": "Later",
    "house": False,
    "host": None,
    "seq": 1,
    "round": 1,
    "commitment": "",
    "deadline": None,
    "paused": False,
    "offers": [],
    "queue": [PLAYER],
    "rules": LATER_RULES,
    "settings": Settings(seats=9).model_dump(),
    "phase": "switching",
    "dealer": {"cards": ["TS", None]},
    "seats": [
        None,
        {
            "player": PLAYER,
            "stack": 0,
            "hands": [HAND],
            "waiting_actions": ["swap"],
            "side_results": {"lucky_ladies": {"result": "queens", "net": 5}},
        },
    ],
    "turn": {"turn": 1, "seat": 1, "hand": 0, "actions": ["hit", "swap"]},
    "hosting": {"locked": False, "closing": False, "next_rules": None, "muted": [], "banned": []},
}
LATER_RECORD = {
    "format": 2,
    "rules": LATER_RULES,
    "cards": ["JK"] * 1001,
    "seats": [
        {"bet": 25, "seat": seat, "actions": ["swap"], "hands": None, "net": -(10**13)}
        for seat in range(9)
    ],
    "shoe": {"commitment": "ab" * 64, "entropy": "ab" * 16 * 9, "offset": 600},
}
ROW = {"id": "K7M4QX", "name": "Later", "house": True, "protected": False, "locked": False}
ROW |= {"seats": 9, "seated": 0, "bots": 0, "queued": 0}
TURN = {"type": "turn_started", "turn": 1, "seat": 8, "hand": 0, "deadline": None}
TURN |= {"actions": ["swap"], "waiting": [{"seat": 1, "actions": ["swap"]}]}
AUDIENCE = {"count": 0, "watchers": [], "away": []}
LATER_MESSAGES = {
    "snapshot": {"table": LATER_TABLE, "reason": "join", "chat": [], "audience": AUDIENCE},
    "tables": {
        "tables": [
            ROW | {"rules": rules}
            for rules in (LATER_RULES, PRESETS["casino"].model_dump(mode="json"))
        ],
        "cursor": None,
    },
    "history": {"rounds": [LATER_RECORD], "before": None},
    "past_round": {"record": LATER_RECORD, "events": [TURN]},
    "advice": {"turn": 1, "best": "swap", "values": {"swap": 0.5, "hit": 0.25}},
    "odds": {
        "rules": LATER_RULES,
        "house_edge_percent": 0.5,
        "chart": [{"kind": "five_cards", "hand": "15", "moves": ["H"]}],
    },
}


@pytest.mark.parametrize("name", LATER_MESSAGES)
def test_unknown_words_and_wider_bounds_are_kept(name):
    sent = {"type": name, "reply_to": "1", **LATER_MESSAGES[name]}
    assert (
        read(**sent, took_ms=3).model_dump(mode="json", exclude_unset=True, warnings=False) == sent
    )


def test_the_parts_around_an_unknown_word_are_still_models_with_their_defaults():
    table = read(type="snapshot", reply_to=None, **LATER_MESSAGES["snapshot"]).table
    empty, seat = table.seats
    assert (empty, seat.player.name, seat.leaving) == (None, "Ada", False)
    assert (seat.hands[0].outcome, table.rules.decks, table.phase) == ("charlie", 12, "switching")


def test_an_unknown_event_in_a_past_round_is_left_out():
    events = [{"type": "cards_switched"}, {"type": "seat_sat_out", "seat": 3}]
    past = read(type="past_round", reply_to="1", record=LATER_RECORD, events=events)
    assert past.events == [SeatSatOut(seat=3)]


@pytest.mark.parametrize("damage", [{"seq": "soon"}, {"dealer": {}}, {"seats": [7]}])
def test_a_message_of_the_wrong_shape_is_still_an_error(damage):
    with pytest.raises(ValidationError):
        read(
            type="snapshot",
            reply_to=None,
            **LATER_MESSAGES["snapshot"] | {"table": LATER_TABLE | damage},
        )
