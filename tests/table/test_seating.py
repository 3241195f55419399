from holecard.table.signals import Absences, Arrival
from holecard.table.state import Person
from tests.table.room import Room, refused


def test_refusals_of_a_seat_name_their_cause():
    room = Room("ann", seats=2)
    with refused("already_seated"):
        room.do("ann", "sit")
    with refused("seat_taken"):
        room.do("bob", "sit", seat=0)
    with refused("bad_message"):
        room.do("bob", "sit", seat=2)
    room.do("bob", "sit", seat=1)
    with refused("table_full"):
        room.do("cat", "sit")


def test_a_room_remembers_the_stack_of_someone_who_left():
    room = Room("ann")
    room.deal("AS 9H KD 7C", "ann")
    room.do("ann", "leave_seat")
    room.do("ann", "sit", seat=3)
    assert (room.seat("ann").stack, room.seat("ann").hands) == (101_500, [])


def test_leaving_within_a_round_declines_stands_and_frees_the_seat_once_settled():
    room = Room("ann", "bob")
    room.deal("TS TH AH KD 9C 7C", "ann", "bob")
    assert room.do("ann", "leave_seat") == ["seat_leaving", "offer_answered"]
    room.answer("bob")
    assert room.view.turn.seat == 1
    assert room.act("bob", "stand").count("seat_left") == 1
    assert room.holdings["ann"].stack == 101_000


def test_someone_who_sits_down_within_a_round_waits_for_the_next():
    room = Room("ann")
    room.deal("TS 9H KD 9C", "ann")
    room.do("bob", "sit")
    with refused("stale"):
        room.bet("bob")
    room.act("ann", "stand")
    assert [result.seat for result in room.event("round_ended").results] == [0]


def test_sitting_out_returns_the_bet_and_lets_the_others_start():
    room = Room("ann", "bob")
    room.bet("bob")
    room.ready("ann")
    assert room.do("bob", "sit_out")[:3] == ["bet_placed", "seat_sat_out", "round_started"]
    room.do("bob", "come_back")
    assert (room.seat("bob").stack, room.seat("bob").sitting_out) == (100_000, False)


def test_sitting_out_within_a_round_keeps_the_turn():
    room = Room("ann")
    room.deal("TS 9H KD 9C", "ann")
    room.do("ann", "sit_out")
    assert room.view.turn.seat == 0


def test_the_queue_is_seated_in_order_and_cannot_be_jumped():
    room = Room("ann", seats=1)
    room.do("bob", "join_queue")
    room.do("cat", "join_queue")
    room.do("ann", "leave_seat")
    for latecomer in ("cat", "dan"):
        with refused("table_full"):
            room.do(latecomer, "sit")
    room.wait()
    assert (room.view.seats[0].player.id, [p.id for p in room.view.queue]) == ("bob", ["cat"])


def test_someone_who_has_gone_is_dropped_from_the_queue():
    room = Room("ann", seats=1)
    room.do("bob", "join_queue")
    room.signal(Absences(frozenset({"bob"})))
    assert room.view.queue == []


def test_a_bot_gives_up_its_seat_to_a_person():
    room = Room(bots=2, seats=2)
    assert room.do("ann", "sit") == ["seat_left", "seat_taken"]
    assert room.event("seat_left").reason == "made_room"


def test_a_bot_in_a_hand_gives_up_its_seat_when_the_round_ends():
    room = Room(bots=1, seats=1, pause_seconds=0)
    bot = room.view.seats[0].player.id
    room.deal("TS 9H KD 9C", bot)
    with refused("table_full", "bot gives up"):
        room.do("ann", "sit")
    room.do("ann", "join_queue")
    room.act(bot, "stand")
    assert "round_started" not in room.ready(bot)
    room.wait()
    assert room.view.seats[0].player.id == "ann"
    assert room.holdings[bot].stack == 101_000


def test_a_new_name_reaches_the_seat():
    room = Room("ann")
    assert room.signal(Arrival(Person("ann", "Annie"))) == ["seat_renamed"]
    assert room.signal(Arrival(Person("ann", "Annie"))) == []


def test_a_player_with_a_seat_cannot_queue():
    with refused("already_seated"):
        Room("ann").do("ann", "join_queue")
