"""The table never waits in silence, and tells people what it did to them or for them."""

import pytest

from holecard.table.signals import Absences, Arrival
from holecard.table.state import Person
from tests.table.room import Room, refused

TWO_NINETEENS = "TS TH 9H 9D 9C 9S"


def room_where_bob_is_broke(**settings):
    room = Room("ann", "bob", starting_stack=1000, turn_seconds=0, pause_seconds=0, **settings)
    room.deal("AS TH 9H KD 7C 9S", "ann", "bob")
    room.act("bob", "stand")
    assert room.seat("bob").stack == 0
    return room


def test_nobody_waits_for_a_seat_that_cannot_bet():
    room = room_where_bob_is_broke(rebuy=False)
    assert not room.seat("bob").sitting_out
    assert "round_started" in room.ready("ann")
    assert (room.event("seat_sat_out").reason, room.told) == ("no_chips", {"bob": "no_chips"})


def test_a_seat_that_can_rebuy_is_waited_for_until_rebuys_are_turned_off():
    room = room_where_bob_is_broke()
    assert "round_started" not in room.ready("ann")
    assert "round_started" in room.do("host", "change_table", settings={"rebuy": False})


def test_without_rebuys_a_seat_with_chips_is_still_waited_for():
    assert "round_started" not in Room("ann", "bob", rebuy=False).ready("ann")


def test_deal_now_plays_the_final_bets_and_returns_the_others():
    room = Room("ann", "bob", "cat")
    room.bet("bob")
    with refused("illegal_action", "Nobody"):
        room.do("host", "deal_now", round=1)
    room.ready("ann")
    with refused("stale"):
        room.do("host", "deal_now", round=2)
    with refused("forbidden"):
        room.do("ann", "deal_now", round=1)
    room.do("host", "deal_now", round=1)
    assert [bet.seat for bet in room.event("round_started").bets] == [0]
    assert (room.seat("bob").stack, room.told) == (100_000, {"bob": "bet_returned"})


def test_the_host_sits_out_the_one_who_is_awaited():
    room = Room("ann", "bob")
    room.ready("ann")
    assert "round_started" in room.do("host", "sit_player_out", player="bob")
    assert (room.event("seat_sat_out").reason, room.told["bob"]) == ("host", "sat_out_by_host")
    assert room.do("bob", "sit_out") == []


def test_only_a_seated_person_can_be_sat_out():
    room = Room(bots=1)
    for player in ("host", room.view.seats[0].player.id):
        with refused("no_such_player"):
            room.do("host", "sit_player_out", player=player)


@pytest.mark.parametrize(("before", "after"), [(0, 10), (600, 10), (10, 30)])
def test_a_new_pace_applies_to_the_decision_that_waits(before, after):
    room = Room("ann", turn_seconds=before)
    room.deal("TS 9H 9D 9C", "ann")
    room.now += 5000
    room.do("host", "change_table", settings={"turn_seconds": after})
    assert room.view.deadline == room.now + after * 1000
    assert "action_taken" in room.wait()


def test_a_change_that_is_not_of_this_clock_leaves_it_running():
    room = Room("ann")
    room.deal("TS 9H 9D 9C", "ann")
    room.now += 5000
    assert "deadline_changed" not in room.do("host", "change_table", settings={"bet_seconds": 5})


def test_someone_who_left_in_mid_hand_may_keep_the_seat_and_the_turn():
    room = Room("ann", "bob")
    room.deal(TWO_NINETEENS, "ann", "bob")
    room.do("bob", "leave_seat")
    assert room.do("bob", "leave_seat") == []
    assert room.do("bob", "come_back") == ["seat_came_back"]
    assert room.do("bob", "come_back") == []
    room.act("ann", "stand")
    assert "seat_left" not in room.act("bob", "stand")


@pytest.mark.parametrize("steps", ["remove", "leave remove", "remove leave"])
def test_coming_back_does_not_undo_a_removal(steps):
    room = Room("ann", "bob")
    room.deal(TWO_NINETEENS, "ann", "bob")
    for step in steps.split():
        if step == "leave":
            room.do("bob", "leave_seat")
        else:
            room.do("host", "remove_player", player="bob")
    assert room.do("bob", "come_back") == []
    room.act("ann", "stand")
    assert room.event("seat_left").reason == "removed"


def test_a_missed_clock_a_second_one_and_a_freed_seat_are_each_told():
    room, told = Room("ann", pause_seconds=0), []
    room.deal("TS AH 9D 7C", "ann")
    for _ in range(3):
        room.wait()
        told.append(room.told.pop("ann"))
    assert told == ["timed_out", "sat_out", "idle"]


def test_a_bot_is_told_nothing_and_is_never_sat_out_by_the_clock():
    room = Room(bots=1)
    bot = room.view.seats[0].player.id
    room.deal("TS AH 9D 7C", bot)
    room.wait()
    room.wait()
    assert not room.seat(bot).sitting_out
    room.do("host", "remove_player", player=bot)
    assert room.told == {}


def test_the_queue_is_told_of_a_seat_and_of_a_lost_place():
    room = Room("ann", seats=1)
    for who in ("bob", "cat", "bob", "dan"):
        room.do(who, "join_queue")
    room.signal(Arrival(Person("cat", "Kitty")))
    room.do("dan", "leave_queue")
    assert [person.name for person in room.view.queue] == ["Bob", "Kitty"]
    room.signal(Absences(frozenset({"cat"})))
    room.do("ann", "leave_seat")
    room.wait()
    assert room.told == {"bob": "seated", "cat": "lost_place"}


def test_a_bet_that_new_rules_return_is_told():
    room = Room("ann", "bob")
    room.bet("ann")
    room.do("host", "change_table", rules={"decks": 2})
    assert room.told == {"ann": "bet_returned"}
