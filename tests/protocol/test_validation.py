"""Commands are read strictly, and a refusal names its cause."""

import json

import pytest

from holecard_protocol.commands import CreateTable, Hello, Join, PlaceBet
from holecard_protocol.errors import Refusal
from holecard_protocol.messages import Error
from holecard_protocol.parsing import parse_command
from holecard_protocol.rules import RuleChoice


def parse(type, **fields):
    return parse_command(json.dumps({"type": type, "id": "c1", **fields}))


def assert_bad(reply, field):
    assert (reply.type, reply.code, reply.reply_to) == ("error", "bad_message", "c1")
    assert reply.message.startswith(f"{field}: ")
    assert (reply.reason, reply.params) == ("bad_message", {"fault": reply.message})


def test_a_good_command_becomes_its_model():
    assert parse("bet", round=1, amount=500) == PlaceBet(id="c1", round=1, amount=500)


@pytest.mark.parametrize("amount", [True, "10", 2.5, 10.0, None, -1, 10**12 + 1, 10**30, [10]])
def test_an_amount_is_a_bounded_integer(amount):
    assert_bad(parse("bet", round=1, amount=amount), "amount")


@pytest.mark.parametrize(
    ("command", "fields", "field"),
    [
        ("bet", {"round": 1}, "amount"),
        ("bet", {"round": 2**53, "amount": 100}, "round"),
        ("bet", {"round": 1, "amount": 100, "entropy": "ab" * 15}, "entropy"),
        ("bet", {"round": 1, "amount": 100, "entropy": "ab" * 16 + "\n"}, "entropy"),
        ("act", {"turn": 1, "action": "HIT"}, "action"),
        ("sit", {"seat": 7}, "seat"),
        ("sit", {"chair": 1}, "chair"),
        ("answer_offer", {"round": 1, "even_money": 1}, "even_money"),
        ("hello", {"protocol": True}, "protocol"),
        ("create_table", {"rules": {"decks": 9}}, "rules.decks"),
        ("create_table", {"rules": {"min_bet": 150}}, "rules.min_bet"),
        ("create_table", {"rules": {"penetration": float("nan")}}, "rules.penetration"),
        ("create_table", {"rules": {"cards": ["AS"]}}, "rules.cards"),
        ("create_table", {"settings": {"bet_seconds": 0}}, "settings.bet_seconds"),
        ("create_table", {"settings": {"turn_seconds": 601}}, "settings.turn_seconds"),
        ("create_table", {"settings": {"starting_stack": 10**8 + 1}}, "settings.starting_stack"),
        ("juggle", {}, "type"),
        (None, {}, "type"),
    ],
)
def test_a_refusal_names_the_field(command, fields, field):
    assert_bad(parse(command, **fields), field)


def test_the_ends_of_each_range_are_allowed():
    settings = {"seats": 1, "turn_seconds": 0, "pause_seconds": 0, "starting_stack": 10**8}
    command = parse("create_table", rules={"decks": 8, "penetration": 0}, settings=settings)
    assert isinstance(command, CreateTable)


@pytest.mark.parametrize(
    "frame",
    ["", "{", "null", "[]", '"ping"', b"\xff", '{"type":"ping"}']
    + [json.dumps({"type": "ping", "id": id}) for id in ("", 7, None, "x" * 65)],
)
def test_without_a_readable_id_the_error_answers_nothing(frame):
    reply = parse_command(frame)
    assert (reply.code, reply.reply_to) == ("bad_message", None)


@pytest.mark.parametrize("extra", [{}, {"colour": "red"}])
def test_a_later_protocol_is_told_so_whatever_its_fields(extra):
    reply = parse("hello", protocol=2, **extra)
    assert (reply.code, reply.reply_to) == ("unsupported_protocol", "c1")
    assert (reply.reason, reply.params) == ("unsupported_protocol", {"protocol": 1})


def test_a_refusal_never_repeats_a_secret():
    reply = parse("join", table="K7M4QX", password="hunter2" * 30)
    assert isinstance(reply, Error)
    assert "hunter2" not in reply.message


def test_a_printed_command_shows_no_secret():
    commands = [
        Hello(id="1", protocol=1, token="HUNTER2", transfer_code="HUNTER2"),
        Join(id="2", table="K7M4QX", password="HUNTER2"),
        parse("create_table", settings={"password": "HUNTER2"}),
    ]
    assert "HUNTER2" not in repr(commands)


@pytest.mark.parametrize(
    ("choice", "advice"),
    [({"peek": False}, '"early"'), ({"min_bet": 1000, "max_bet": 500}, "above the maximum")],
)
def test_rules_that_contradict_each_other_are_refused(choice, advice):
    with pytest.raises(Refusal, match=advice) as refusal:
        RuleChoice(**choice).resolve()
    assert (refusal.value.reason, refusal.value.params) == (
        "bad_message",
        {"fault": str(refusal.value)},
    )
