"""Taking chips back, shuffling, fewer seats, stand-ins, and the caps on a room's lists."""

import pytest
from msgspec.structs import replace

from holecard.table.moderation import MAX_ADMITTED, MAX_LISTED
from holecard.table.seating import MAX_QUEUE
from holecard.table.signals import Absences, Arrival
from holecard_protocol.units import MAX_STAKE
from tests.table.room import Room, person, refused

CASINO = {"preset": "casino"}
HOST_IS_ABSENT = Absences(frozenset({"host"}))


def room_with_a_gift(**settings):
    room = Room("ann", "bob", starting_stack=1000, **settings)
    room.do("host", "grant_chips", player="ann", amount=5000)
    assert room.told.pop("ann") == "granted"
    return room


def take_back(room, amount, player="ann"):
    return room.do("host", "take_back_chips", player=player, amount=amount)


@pytest.mark.parametrize("has_left", [False, True])
def test_a_gift_can_be_taken_back_in_parts_and_no_more_than_it(has_left):
    room = room_with_a_gift()
    if has_left:
        room.do("ann", "leave_seat")
    take_back(room, 3000)
    with refused("illegal_action", r"given \$20 in all"):
        take_back(room, 2001)
    take_back(room, 2000)
    assert {(row.stack, row.granted) for row in room.ledger.rows} == {(1000, 0)}
    assert room.told == {"ann": "taken_back"}


def test_chips_are_given_only_to_a_seat_and_taken_only_from_someone_who_sat():
    room = Room()
    for power in ("grant_chips", "take_back_chips"):
        with refused("no_such_player"):
            room.do("host", power, player="zed", amount=1)


def test_a_gift_in_the_circle_is_taken_back_from_there():
    room = room_with_a_gift()
    room.bet("ann", 6000)
    take_back(room, 5000)
    assert (room.seat("ann").bet, room.seat("ann").stack) == (0, 1000)


@pytest.mark.parametrize(("cards", "left"), [("TS 9H KD 9C", 7000), ("TS 9H 7D 9C", 0)])
@pytest.mark.parametrize("is_dealt", [False, True])
def test_a_gift_in_a_final_bet_is_played_first_and_no_stack_goes_under_zero(cards, left, is_dealt):
    room = room_with_a_gift()
    room.deck.stack(cards)
    room.ready("ann", 6000)
    steps = [lambda: take_back(room, 5000), lambda: room.do("bob", "sit_out")]
    for step in reversed(steps) if is_dealt else steps:
        step()
    room.act("ann", "stand")
    assert room.seat("ann").stack == left


def test_grants_have_a_ceiling():
    room = Room("ann", starting_stack=MAX_STAKE)
    for _ in range(999):
        room.do("host", "grant_chips", player="ann", amount=MAX_STAKE)
    with refused("illegal_action", "no further"):
        room.do("host", "grant_chips", player="ann", amount=1)


def test_a_shoe_that_has_dealt_nothing_is_not_shuffled():
    with refused("illegal_action", "no card"):
        Room("ann", rules=CASINO).do("host", "shuffle")


def test_a_shuffle_waits_for_the_round_in_play():
    room = Room("ann", rules=CASINO)
    room.deal("TS 9H KD 9C", "ann")
    assert "shoe_retired" not in room.do("host", "shuffle")
    assert room.view.hosting.shuffling
    assert "shoe_retired" in room.act("ann", "stand")
    assert room.records[0].shoe.seed
    room.wait()
    assert not room.view.hosting.shuffling


@pytest.mark.parametrize("phase", ["settled", "betting"])
def test_between_rounds_a_shuffle_is_at_once_and_no_bet_meets_a_new_commitment(phase):
    room = Room("ann", rules=CASINO)
    room.deal("AS 9H KD 7C", "ann")
    commitment = room.view.commitment
    if phase == "betting":
        room.wait()
        room.bet("ann")
    room.do("host", "shuffle")
    assert room.event("shoe_retired").commitment == commitment
    if phase == "settled":
        room.wait()
    assert (room.seat("ann").bet, room.seat("ann").stack) == (0, 101_500)
    assert room.view.commitment != commitment


def test_a_bot_gives_up_a_seat_that_goes():
    room = Room("ann", bots=2)
    room.ready(room.view.seats[6].player.id)
    room.do("host", "change_table", settings={"seats": 5})
    assert (room.event("seat_left").seat, len(room.view.seats)) == (6, 5)


@pytest.mark.parametrize(("someone_sits_at", "seats"), [(None, 5), (5, 6)])
def test_fewer_seats_wait_for_a_bots_hand_and_unseat_no_person(someone_sits_at, seats):
    room = Room(bots=2)
    first, last = (room.view.seats[index].player.id for index in (0, 6))
    room.deal("TS TH 9H 9D 9C 9S", first, last)
    room.do("host", "change_table", settings={"seats": 5})
    room.do("host", "change_table", name="Friday")
    assert len(room.view.seats) == room.view.settings.seats == 7
    if someone_sits_at:
        room.do("ann", "sit", seat=someone_sits_at)
    room.act(first, "stand")
    room.act(last, "stand")
    room.wait()
    assert len(room.view.seats) == room.view.settings.seats == seats
    assert room.holdings[last].stack == 101_000


def test_bots_need_seats_that_nobody_waits_for():
    with refused("bad_message", "bots"):
        Room(bots=3, seats=2)
    with refused("table_full"):
        Room("ann", seats=1).do("host", "add_bot")


def room_with_a_stand_in(stand_in):
    room = Room("ann", "bob", stand_in=stand_in, password="hash")
    room.do("host", "grant_chips", player="bob", amount=100)
    del room.present["host"]
    room.signal(HOST_IS_ABSENT)
    return room


@pytest.mark.parametrize(
    ("power", "fields"),
    [
        ("grant_chips", {"player": "ann", "amount": 100}),
        ("take_back_chips", {"player": "bob", "amount": 100}),
        ("change_table", {"settings": {"password": "other"}}),
        ("change_table", {"settings": {"password": ""}}),
        ("change_table", {"settings": {"starting_stack": MAX_STAKE}}),
        ("change_table", {"settings": {"rebuy": False}}),
    ],
)
def test_a_limited_stand_in_moves_no_chips_and_changes_no_password(power, fields):
    assert "host_acted" in room_with_a_stand_in("full").do("ann", power, **fields)
    with refused("forbidden", "standing in"):
        room_with_a_stand_in("limited").do("ann", power, **fields)


def test_a_limited_stand_in_keeps_play_going_and_cannot_raise_their_own_powers():
    room = room_with_a_stand_in("limited")
    with refused("forbidden", "standing in"):
        room.do("ann", "change_table", settings={"stand_in": "full"})
    room.do("ann", "change_table", settings={"turn_seconds": 10})
    room.do("ann", "sit_player_out", player="bob")
    room.do("ann", "hand_over", player="bob")
    assert (room.view.host, room.view.hosting.stand_in) == ("bob", True)


def test_a_room_may_have_no_stand_in():
    assert room_with_a_stand_in("none").view.host == "host"


def test_nobody_stands_in_who_is_not_there():
    room = Room("ann")
    room.present.clear()
    assert room.signal(HOST_IS_ABSENT) == room.signal(Absences(frozenset({"ann"}))) == []


def test_the_hosts_screen_takes_the_role_back():
    room = room_with_a_stand_in("full")
    room.screens["host"] = "Host"
    room.signal(Absences(frozenset()))
    assert room.view.host == "host"


@pytest.mark.parametrize(("returns", "host"), [(False, "host"), (True, "ann")])
def test_handing_over_to_someone_away_is_undone_unless_they_return(returns, host):
    room = Room("ann", stand_in="none")
    del room.present["ann"]
    room.do("host", "hand_over", player="ann")
    if returns:
        room.signal(Arrival(person("ann")))
    room.signal(Absences(frozenset({"ann"})))
    room.do(host, "close_table")
    assert room.state.closed


def test_a_host_names_only_someone_else_who_is_here():
    room = Room("ann")
    with refused("illegal_action", "other than yourself"):
        room.do("host", "remove_player", player="host")
    with refused("no_such_player"):
        room.do("host", "remove_player", player="zed")


def test_a_power_that_changes_nothing_is_not_logged():
    room = Room()
    assert room.do("host", "resume") == room.do("host", "change_table") == []
    room.do("host", "pause")
    assert room.do("host", "pause") == []


def test_a_room_that_is_closing_cannot_be_paused():
    room = Room("ann")
    room.deal("TS 9H KD 9C", "ann")
    room.do("host", "close_table")
    with refused("illegal_action", "closes after"):
        room.do("host", "pause")


@pytest.mark.parametrize(("power", "listed"), [("ban_player", "banned"), ("mute_player", "muted")])
def test_a_full_list_refuses_and_lifts_nobody(power, listed):
    room = Room("ann", "bob")
    earlier = tuple(person(f"p{number}") for number in range(MAX_LISTED - 1))
    room.state = replace(room.state, room=replace(room.state.room, **{listed: earlier}))
    room.do("host", power, player="ann")
    with refused("illegal_action", "1,000 people at most"):
        room.do("host", power, player="bob")
    assert getattr(room.state.room, listed) == (*earlier, person("ann"))
    room.do("host", power, player="p0", **{listed: False})
    room.do("host", power, player="bob")


def test_a_lock_admits_everyone_present_or_refuses():
    room = Room()
    room.present |= {f"p{number}": "Fan" for number in range(MAX_ADMITTED - 1)}
    room.do("host", "lock_table")
    assert set(room.state.room.admitted) == room.present.keys()
    room.present["late"] = "Late"
    with refused("illegal_action", "5,000 people at most"):
        room.do("host", "lock_table")
    room.do("host", "lock_table", locked=False)
    assert not room.view.hosting.locked


def test_a_full_queue_refuses():
    room = Room("ann", seats=1)
    for number in range(MAX_QUEUE):
        room.do(f"p{number}", "join_queue")
    with refused("table_full", "50 people are waiting"):
        room.do("bob", "join_queue")
