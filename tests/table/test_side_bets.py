import pytest

from tests.table.room import Room, refused

BOTH = {"side_bets": ["perfect_pairs", "21+3"]}


def test_side_bets_are_named_and_paid_before_any_offer():
    room = Room("ann", rules=BOTH)
    room.bet("ann", side_bets={"21+3": 200, "perfect_pairs": 100})
    assert room.seat("ann").stack == 98_700
    room.deck.stack("9H AS 9D 7C")
    kinds = room.do("ann", "deal", round=1)
    assert kinds[-3:] == ["side_bet_settled", "side_bet_settled", "offers_opened"]
    assert [(e.kind, e.result, e.net, e.stack) for e in room.events[-3:-1]] == [
        ("perfect_pairs", "coloured", 1200, 100_000),
        ("21+3", None, -200, 100_000),
    ]
    room.answer("ann", insurance=500)
    room.act("ann", "stand")
    assert room.event("round_ended").results[0].net == 1200 - 200 - 500
    (record,) = room.records
    assert (record.format, record.seats[0].side_bets) == (2, {"perfect_pairs": 100, "21+3": 200})


def test_a_new_bet_replaces_the_side_bets_and_leaving_returns_them():
    room = Room("ann", rules=BOTH, starting_stack=1500)
    room.bet("ann", side_bets={"21+3": 500})
    room.bet("ann", side_bets={"perfect_pairs": 400})
    assert (room.seat("ann").side_bets, room.seat("ann").stack) == ({"perfect_pairs": 400}, 100)
    room.do("ann", "leave_seat")
    assert room.holdings["ann"].stack == 1500


@pytest.mark.parametrize(
    ("amount", "side_bets", "code", "words"),
    [
        (1000, {"perfect_pairs": 100}, "invalid_bet", "does not offer the side bet perfect_pairs"),
        (1000, {"21+3": 1100}, "invalid_bet", r"up to the main bet of \$10"),
        (1000, {"21+3": 150}, "invalid_bet", "whole dollars"),
        (1000, {"21+3": 0}, "invalid_bet", r"from \$1"),
        (0, {"21+3": 100}, "invalid_bet", "needs a main bet"),
        (1000, {"21+3": 600}, "insufficient_chips", r"takes \$16"),
    ],
)
def test_a_bad_side_bet_is_refused_with_its_main_bet(amount, side_bets, code, words):
    room = Room("ann", rules={"side_bets": ["21+3"]}, starting_stack=1500)
    with refused(code, words):
        room.bet("ann", amount, side_bets=side_bets)


def test_an_early_surrender_is_an_action_only_in_format_1():
    written = []
    for options in ({}, BOTH):
        room = Room("ann", rules={"surrender": "early", **options})
        room.deal("TH KS 6D 9C", "ann")
        room.answer("ann", surrender=True)
        written.append(room.records[0].seats[0].model_dump(include={"actions", "surrender"}))
    assert written == [{"actions": ["surrender"]}, {"actions": [], "surrender": True}]
