import hashlib

import pytest

from tests.table.room import Room, refused


def test_a_bet_leaves_the_stack_and_returns_when_taken_back():
    room = Room("ann")
    room.bet("ann", 2500)
    room.bet("ann", 3000)
    assert room.seat("ann").stack == 97_000
    room.bet("ann", 0)
    assert room.seat("ann").stack == 100_000


def test_a_bet_may_be_raised_to_the_whole_stack():
    room = Room("ann", starting_stack=2000)
    room.bet("ann", 1500)
    room.bet("ann", 2000)
    with refused("insufficient_chips"):
        room.bet("ann", 2100)


@pytest.mark.parametrize("amount", [50, 150, 50_100])
def test_bets_are_whole_dollars_within_the_limits(amount):
    with refused("invalid_bet"):
        Room("ann").bet("ann", amount)


def test_deal_needs_a_bet():
    with refused("invalid_bet"):
        Room("ann").do("ann", "deal", round=1)


def test_a_bet_is_final_after_deal():
    room = Room("ann", "bob")
    room.ready("ann")
    with refused("illegal_action", "final"):
        room.bet("ann", 0)


def test_a_bet_for_a_round_that_is_over_is_stale():
    room = Room("ann", pause_seconds=0)
    room.deal("AS 9H KD 7C", "ann")
    with refused("stale"):
        room.do("ann", "bet", round=1, amount=1000)


def test_a_spectator_cannot_bet():
    with refused("not_seated"):
        Room("ann").bet("zed")


def test_the_round_starts_when_every_seat_is_ready():
    room = Room("ann", "bob")
    assert "round_started" not in room.ready("ann")
    assert "round_started" in room.ready("bob")


def test_the_shoe_takes_the_betting_seats_entropy_in_seat_order_at_its_first_deal_only():
    room = Room("ann", "bob", "cat", rules={"preset": "casino"}, pause_seconds=0)
    room.deck.stack("AS AD 9H KS KD 7C", "AS 9H KD 7C")
    room.bet("cat", entropy="cc" * 16)
    room.do("cat", "sit_out")
    room.bet("bob", entropy="BB" * 16)
    room.bet("ann", entropy="aa" * 16)
    room.ready("ann")
    room.ready("bob")
    assert room.event("round_started").entropy == "aa" * 16 + "bb" * 16

    room.do("bob", "sit_out")
    room.bet("ann", entropy="dd" * 16)
    room.do("ann", "deal", round=2)
    assert room.event("round_started").entropy == "aa" * 16 + "bb" * 16


def test_a_shoe_is_retired_between_rounds_with_the_seed_that_it_committed_to():
    room = Room("ann", rules={"decks": 1, "penetration": 0.05})
    commitment = room.view.commitment
    assert "shoe_retired" not in room.deal("TS 9H 2D 9C 2S 3S", "ann")
    assert "shoe_retired" not in room.act("ann", "hit")
    room.act("ann", "stand")
    retired = room.event("shoe_retired")
    assert hashlib.sha256(bytes.fromhex(retired.seed)).hexdigest() == commitment
    room.wait()
    assert room.view.commitment != commitment


def test_a_shoe_that_is_still_in_use_keeps_its_seed_out_of_the_record():
    room = Room("ann", rules={"preset": "casino"}, pause_seconds=0)
    room.deal("AS 9H KD 7C", "ann")
    room.deal("AS 9H KD 7C", "ann")
    assert [(r.shoe.offset, r.shoe.seed) for r in room.records] == [(0, None), (4, None)]


def test_a_rebuy_tops_up_a_stack_under_the_minimum():
    room = Room("ann", starting_stack=1500, rules={"min_bet": 1000})
    with refused("illegal_action", "under the minimum"):
        room.do("ann", "rebuy")
    room.deal("TS 9H 7D TC", "ann")
    with refused("illegal_action", "nothing on the felt"):
        room.do("ann", "rebuy")
    room.act("ann", "stand")
    room.do("ann", "rebuy")
    assert (room.event("chips_added").amount, room.seat("ann").stack) == (1000, 1500)


def test_a_seat_that_has_bust_may_rebuy_while_others_play_on():
    room = Room("ann", "bob", starting_stack=1000)
    room.deal("TS TH 9H 6D 9C 9D KS", "ann", "bob")
    room.act("ann", "hit")
    room.do("ann", "rebuy")
    room.act("bob", "stand")
    assert [(r.net, r.stack) for r in room.event("round_ended").results] == [
        (-1000, 1000),
        (1000, 2000),
    ]


def test_a_room_may_forbid_rebuys():
    with refused("forbidden"):
        Room("ann", rebuy=False).do("ann", "rebuy")


def test_a_final_bet_cannot_be_made_final_again():
    room = Room("ann", "bob")
    room.ready("ann")
    with refused("illegal_action", "Your bet is final"):
        room.do("ann", "deal", round=1)
