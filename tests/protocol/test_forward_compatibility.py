"""A client reads what a later server sends."""

import json

from holecard_protocol.events import SeatLeft, SeatSatOut
from holecard_protocol.messages import Ok
from holecard_protocol.parsing import parse_server_message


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
