from holecard.table.state import Payout
from tests.table.room import HouseTable, Room, refused

THREE = {"seats_per_player": 3}


def holders(room):
    return [seat and seat.player.id for seat in room.view.seats]


def deal_to_both(room, cards):
    room.deck.stack(cards)
    room.bet("ann", seat=0)
    room.bet("ann", seat=1)
    return room.do("ann", "deal", round=room.view.round)


def test_a_player_takes_seats_up_to_the_limit_and_has_one_row_in_the_ledger():
    room = Room("ann", "ann", rules=THREE)
    room.do("ann", "sit", seat=5)
    with refused("already_seated", "3 seats at most"):
        room.do("ann", "sit")
    room.bet("ann", seat=5)
    assert [seat.stack for seat in room.view.seats if seat] == [99_000] * 3
    assert [(row.handed_out, row.on_felt) for row in room.ledger.rows] == [(100_000, 1000)]


def test_a_command_for_another_seat_is_refused():
    room = Room("ann", "bob", rules=THREE)
    for type, fields in {"bet": {"round": 1, "amount": 100}, "leave_seat": {}}.items():
        for seat in (1, 4):
            with refused("not_seated", f"Seat {seat} is not yours"):
                room.do("ann", type, seat=seat, **fields)


def test_deal_readies_all_seats_and_one_without_a_bet_sits_the_round_out():
    room = Room("ann", "ann", rules=THREE)
    room.deck.stack("TS 9H KD 9C")
    room.bet("ann", seat=1)
    assert room.do("ann", "deal", round=1)[:3] == ["seat_ready", "seat_ready", "round_started"]
    assert [len(seat.hands) for seat in room.view.seats[:2]] == [0, 1]
    room.act("ann", "stand")
    assert room.ledger.rows[0].rounds == 1


def test_a_seat_taken_after_deal_is_waited_for():
    room = Room("ann", "bob", rules=THREE)
    room.ready("ann")
    room.do("ann", "sit")
    assert "round_started" not in room.ready("bob")
    assert room.do("ann", "deal", round=1)[:2] == ["seat_ready", "round_started"]


def test_losing_the_seat_with_the_only_bet_lets_the_other_bet_again():
    room = Room("ann", "ann", "bob", rules=THREE)
    room.bet("ann", seat=1)
    room.do("ann", "deal", round=1)
    assert "seat_not_ready" in room.do("ann", "leave_seat", seat=1)
    assert (room.seat("ann").stack, room.view.deadline) == (100_000, None)
    room.bet("ann")


def test_offers_go_lowest_seat_first_and_share_the_stack_as_it_stood():
    room = Room("ann", "ann", rules=THREE, starting_stack=2500)
    deal_to_both(room, "9H 8H AS 9D 9C 7C")
    room.answer("ann", insurance=500)
    assert [offer.seat for offer in room.view.offers] == [1]
    with refused("stale"):
        room.answer("ann", seat=0)
    with refused("insufficient_chips", r"holds \$0"):
        room.answer("ann", insurance=500)


def test_only_a_players_first_seat_is_told_its_actions_ahead():
    room = Room("bob", "ann", "ann", rules=THREE)
    room.bet("ann", seat=2)
    room.deal("TS TH TD 9H 6S 6H 6D 9C", "ann", "bob")
    assert [hand.seat for hand in room.event("turn_started").waiting] == [1]


def test_leaving_one_seat_in_a_round_stands_only_that_hand():
    room = Room("ann", "ann", rules=THREE)
    deal_to_both(room, "TS TH 9H 9S 9D 9C")
    room.do("ann", "leave_seat", seat=0)
    assert room.view.turn.seat == 1
    room.act("ann", "stand")
    assert (holders(room)[:2], room.seat("ann").stack) == ([None, "ann"], 102_000)


def test_a_missed_clock_counts_once_for_a_player_and_a_bet_brings_back_all_their_seats():
    room = Room("ann", "ann", "bob", rules=THREE, pause_seconds=0)
    for sitting_out in (False, True):
        room.deck.stack("AS 9H KD 9C")
        room.ready("bob")
        room.wait()
        assert [seat.sitting_out for seat in room.view.seats[:2]] == [sitting_out] * 2
    room.bet("ann", seat=1)
    assert not any(seat.sitting_out for seat in room.view.seats[:2])


def test_an_extra_seat_gives_way_between_rounds_with_its_bet_returned():
    room = Room("ann", "ann", rules=THREE, seats=2)
    room.bet("ann", seat=1)
    with refused("seat_taken"):
        room.do("bob", "sit", seat=0)
    room.do("bob", "sit")
    assert (holders(room), room.seat("ann").stack) == (["ann", "bob"], 100_000)
    assert room.told["ann"] == "made_room"


def test_an_extra_seat_in_a_hand_gives_way_to_the_queue_when_the_round_ends():
    room = Room("ann", "ann", rules=THREE, seats=2)
    deal_to_both(room, "TS TH 9H 9S 9D 9C")
    with refused("table_full", "extra seat"):
        room.do("bob", "sit")
    room.do("bob", "join_queue")
    room.act("ann", "stand")
    room.act("ann", "stand")
    room.wait()
    assert holders(room) == ["ann", "bob"]


def test_an_extra_seat_takes_neither_a_bots_place_nor_one_that_the_queue_is_owed():
    room = Room("ann", rules=THREE, seats=3, bots=1)
    with refused("seat_taken"):
        room.do("ann", "sit", seat=0)
    room.do("bob", "join_queue")
    with refused("table_full", "another of your hands"):
        room.do("ann", "sit")


def test_a_removed_player_cannot_stay_by_taking_another_seat():
    room = Room("bob", "ann", rules=THREE)
    room.deal("TS TH 9H 9S 9D 9C", "ann", "bob")
    room.do("host", "remove_player", player="ann")
    with refused("already_seated"):
        room.do("ann", "sit")


def test_a_lower_limit_frees_the_highest_seats():
    room = Room("ann", "ann", "ann", rules=THREE)
    room.do("host", "change_table", rules={"seats_per_player": 2})
    assert holders(room)[:3] == ["ann", "ann", None]


def test_a_bankroll_goes_back_only_with_the_last_seat():
    table = HouseTable("ann", preset="party")
    table.do("ann", "sit")
    table.do("ann", "sit")
    table.do("ann", "leave_seat", seat=0)
    assert table.state.outbox == ()
    table.do("ann", "leave_seat")
    assert table.state.outbox == (Payout("ann", 1, 100_000),)


def test_the_one_seat_that_a_player_is_not_leaving_is_no_extra_seat():
    room = Room("ann", "bob", "ann", rules=THREE, seats=3)
    room.deal("TS TS 9H 7D 7D 9C", "ann", "bob")
    room.do("ann", "leave_seat", seat=0)
    with refused("table_full"):
        room.do("cat", "sit")
