import pytest

from holecard.table.admission import check_may_join
from holecard.table.signals import Absences, Arrival
from tests.table.room import Room, person, refused

POWERS = {
    "pause": {},
    "change_table": {"name": "Friday"},
    "grant_chips": {"player": "bob", "amount": 500},
    "remove_player": {"player": "bob"},
    "ban_player": {"player": "bob"},
    "mute_player": {"player": "bob"},
    "lock_table": {},
    "hand_over": {"player": "bob"},
    "add_bot": {},
    "sit_player_out": {"player": "bob"},
    "close_table": {},
}


@pytest.mark.parametrize("power", POWERS)
def test_each_power_is_the_hosts_alone_and_shows_in_the_log(power):
    room = Room("ann", "bob")
    with refused("forbidden"):
        room.do("ann", power, **POWERS[power])
    room.do("host", power, **POWERS[power])
    assert room.event("host_acted").host.id == "host"


def test_a_pause_stops_the_clock_and_resuming_gives_a_full_one():
    room = Room("ann")
    room.deal("TS 9H KD 9C", "ann")
    room.do("host", "pause")
    assert (room.view.paused, room.view.deadline) == (True, None)
    with refused("paused"):
        room.act("ann", "stand")
    room.now += 30 * 60_000
    room.do("host", "resume")
    assert room.view.deadline == room.now + 20_000


def test_a_pause_lapses_after_an_hour():
    room = Room("ann")
    room.do("host", "pause")
    room.wait()
    assert (room.view.paused, room.seat("ann") is not None) == (False, True)


def test_new_rules_during_betting_return_the_bets_and_open_a_round_on_a_new_shoe():
    room = Room("ann", "bob")
    room.bet("ann", entropy="aa" * 16)
    room.ready("ann")
    kinds = room.do("host", "change_table", rules={"decks": 2})
    assert kinds[1:5] == ["bet_placed", "shoe_retired", "table_changed", "betting_opened"]
    assert (room.view.round, room.view.rules.decks, room.seat("ann").stack) == (2, 2, 100_000)
    room.ready("ann")
    room.ready("bob")
    assert room.event("round_started").entropy == ""


def test_new_rules_wait_for_the_round_in_play():
    room = Room("ann", "bob", rules={"preset": "casino", "peek": False})
    room.deal("AS TH 9H KD 9C 9S", "ann", "bob")
    room.do("host", "change_table", rules={"blackjack_pays": "6:5"})
    room.act("bob", "stand")
    assert room.seat("ann").stack == 101_500
    assert "shoe_retired" in room.wait()
    assert (room.view.rules.blackjack_pays, room.view.rules.peek) == ("6:5", False)


def test_a_change_with_one_bad_part_changes_nothing():
    room = Room("ann")
    with refused("bad_message", '"early"'):
        room.do("host", "change_table", name="Friday", rules={"peek": False})
    with refused("bad_message", "does not cover"):
        room.do("host", "change_table", rules={"min_bet": 5000}, settings={"starting_stack": 100})


def test_seats_are_taken_away_only_while_empty():
    room = Room("ann", "bob")
    with refused("seat_taken"):
        room.do("host", "change_table", settings={"seats": 1})
    room.do("host", "change_table", settings={"seats": 2})
    assert len(room.view.seats) == 2


def test_a_grant_during_a_hand_arrives_when_the_round_ends():
    room = Room("ann", starting_stack=1000)
    room.deal("5S 9H 6D 9C", "ann")
    room.do("host", "grant_chips", player="ann", amount=5000)
    assert "double" not in room.view.turn.actions
    room.act("ann", "stand")
    assert room.seat("ann").stack == 5000


@pytest.mark.parametrize("power", ["remove_player", "ban_player"])
def test_removing_a_player_never_cancels_their_hand(power):
    room = Room("ann")
    room.deal("TS 9H KD 9C", "ann")
    room.do("host", power, player="ann")
    assert room.event("hand_settled").outcome == "win"
    assert (room.holdings["ann"].stack, list(dict(room.draft.evicted))) == (101_000, ["ann"])


def test_a_ban_keeps_someone_out_until_it_is_lifted():
    room = Room("ann")
    room.do("host", "ban_player", player="ann")
    with refused("banned"):
        check_may_join(room.state, "ann")
    with refused("banned"):
        room.do("ann", "sit")
    room.do("host", "ban_player", player="ann", banned=False)
    assert room.do("ann", "sit") == ["seat_taken"]


def test_muting_stops_chat_and_not_play():
    room = Room("ann")
    room.do("host", "mute_player", player="ann")
    with refused("muted"):
        room.do("ann", "say", text="boo")
    assert room.bet("ann") == ["bet_placed"]


def test_a_locked_room_lets_back_only_those_who_were_in_it():
    room = Room("ann", "bob")
    room.present["fan"] = "Fan"
    room.do("host", "lock_table")
    room.do("host", "remove_player", player="bob")
    check_may_join(room.state, "fan")
    for outsider in ("zed", "bob"):
        with refused("locked"):
            check_may_join(room.state, outsider)


@pytest.mark.parametrize("locked_first", [True, False])
def test_a_hand_in_play_does_not_open_the_lock_to_someone_removed(locked_first):
    room = Room("ann", "bob")
    room.deal("TS TH 9H 9D 9C 9S", "ann", "bob")
    if locked_first:
        room.do("host", "lock_table")
    room.do("host", "remove_player", player="bob")
    if not locked_first:
        del room.present["bob"]
        room.do("host", "lock_table")
    assert room.seat("bob").leaving
    with refused("locked"):
        check_may_join(room.state, "bob")


@pytest.mark.parametrize("command", ["sit", "join_queue"])
def test_a_command_that_a_removal_overtook_wins_no_place_in_a_locked_room(command):
    room = Room("bob")
    room.do("host", "lock_table")
    room.do("host", "remove_player", player="bob")
    with refused("locked"):
        room.do("bob", command)


def test_a_seat_that_sits_out_still_does_when_new_rules_return_its_final_bet():
    room = Room("ann", "bob")
    room.ready("ann")
    room.do("ann", "sit_out")
    room.do("host", "change_table", rules={"decks": 2})
    assert (room.seat("ann").bet, room.seat("ann").sitting_out) == (0, True)


def test_an_absent_hosts_role_passes_on_and_comes_back():
    room = Room("ann", "bob")
    del room.present["host"], room.present["ann"]
    room.signal(Absences(frozenset({"host"})))
    assert (room.view.host, room.view.hosting.stand_in) == ("bob", True)
    with refused("forbidden"):
        room.do("bob", "ban_player", player="host")
    with refused("forbidden", "standing in"):
        room.do("bob", "close_table")
    room.signal(Arrival(person("host")))
    assert (room.view.host, room.event("host_changed").reason) == ("host", "returned")
    assert not room.view.hosting.stand_in


def test_a_room_that_was_handed_over_stays_handed_over():
    room = Room("ann")
    room.do("host", "hand_over", player="ann")
    room.signal(Arrival(person("host")))
    assert room.view.host == "ann"


def test_a_bot_cannot_host():
    room = Room(bots=1)
    with refused("no_such_player"):
        room.do("host", "hand_over", player=room.view.seats[0].player.id)


def test_closing_waits_for_the_round_even_when_paused_and_publishes_the_seed():
    room = Room("ann", rules={"preset": "casino"})
    room.deal("TS 9H KD 9C", "ann")
    room.do("host", "pause")
    room.do("host", "close_table")
    assert "shoe_retired" not in room.act("ann", "stand")
    assert "shoe_retired" in room.wait()
    assert (room.state.closed, room.holdings["ann"].stack) == (True, 101_000)
    with refused("no_such_table", "closed"):
        room.do("ann", "sit")
