"""A new name all over a table, and a deleted player's places there."""

import pytest

from holecard.node.storage import formats
from holecard.table.names import retitled
from holecard.table.signals import OperatorCloses, Rename
from holecard.table.state import Person
from tests.table.room import HouseTable, Room


def rename(room, who, **fields):
    return room.signal(Rename(Person(who, "Someone"), **fields))


def delete(room, who):
    room.present.pop(who, None)
    return rename(room, who, is_deleted=True)


def stored(room):
    pages = map(formats.HOLDINGS.encode, room.holdings.pages)
    return b"".join([formats.STATE.encode(room.state), *pages, repr(room.chat).encode()])


def test_a_new_name_reaches_seat_queue_lists_ledger_and_chat_and_does_so_once():
    room = Room("ann", seats=1)
    room.present |= {"bob": "Bob", "cat": "Cat"}
    room.do("ann", "leave_seat")
    room.do("bob", "sit")
    room.do("ann", "join_queue")
    for who in ("ann", "bob", "cat"):
        room.do(who, "say", text="hello")
    room.do("host", "name_co_host", player="ann")
    room.do("host", "mute_player", player="bob")
    room.do("host", "ban_player", player="cat")
    for who in ("ann", "bob", "cat", "host"):
        assert who.title().encode() in stored(room)
        rename(room, who)
        assert who.title().encode() not in stored(room)
        draft = room.draft
        rename(room, who)
        assert room.draft is draft
    assert (room.view.name, len(room.chat)) == ("Someone's table", 3)


@pytest.mark.parametrize(
    ("title", "old", "new", "expected"),
    [
        ("Annual party at ANN's", "Ann", "X", "Annual party at X's"),
        ("Anns Tisch", "Ann", "X", "Xs Tisch"),
        ("小明的桌子", "小明", "X", "X的桌子"),
        ("(.*) wins", "(.*)", r"\1", r"\1 wins"),
        ("Ann Lee at home", "Ann", "Ann Lee", "Ann Lee at home"),
        ("Ann Lee at home", "Ann Lee", "Ann", "Ann at home"),
        ("a fox and Ann", "Ann", "Fox", "a fox and Fox"),
        ("Al " + "x" * 45, "Al", "Someone", "Someone " + "x" * 40),
    ],
)
def test_a_title_changes_only_where_the_name_stands(title, old, new, expected):
    assert retitled(title, {old}, new) == expected


def test_only_a_hosts_name_changes_a_title():
    room = Room("ann")
    room.do("host", "change_table", name="Ann visits Host and Bea")
    rename(room, "ann", old_names=frozenset({"Ann"}))
    rename(room, "host")
    assert room.view.name == "Ann visits Someone and Bea"
    rename(room, "bea", old_names=frozenset({"Bea"}), has_hosted=True)
    assert room.view.name == "Ann visits Someone and Someone"


def test_a_room_that_was_handed_over_is_still_named_after_its_creator():
    room = Room("ann")
    room.do("host", "hand_over", player="ann")
    delete(room, "ann")
    assert room.view.name == "Host's table"
    rename(room, "host")
    assert room.view.name == "Someone's table"


def test_a_deleted_players_hand_stands_and_their_row_stays():
    room = Room("ann", "bob")
    room.do("ann", "say", text="hello")
    room.deal("TS TH 9H TD 9D 9C", "ann", "bob")
    delete(room, "ann")
    room.act("bob", "stand")
    assert [(seat.name, seat.net) for seat in room.records[0].seats] == [
        ("Someone", 1000),
        ("Bob", 1000),
    ]
    assert (room.seat("ann"), room.chat) == (None, [])
    assert room.holdings["ann"].stack == 101_000


def test_a_deleted_player_leaves_the_queue_and_the_lists_and_takes_back_a_bet_behind():
    room = Room("ann", seats=1, rules={"bet_behind": True})
    room.present["bob"] = "Bob"
    room.do("bob", "join_queue")
    room.do("bob", "bet_behind", round=1, seat=0, amount=1000)
    room.do("host", "mute_player", player="bob")
    delete(room, "bob")
    assert (room.view.queue, room.view.hosting.muted, room.state.backers) == ([], [], 0)


def test_a_deleted_players_bankroll_leaves_the_house_table():
    table = HouseTable("ann")
    table.do("ann", "sit")
    table.bet("ann")
    delete(table, "ann")
    assert (table.wallets, table.state.players) == ({"ann": 100_000}, {})


def test_a_deleted_owners_room_goes_to_the_first_co_host():
    room = Room("ann", "bob")
    for who in ("bob", "ann"):
        room.do("host", "name_co_host", player=who)
    delete(room, "host")
    assert (room.state.room.owner, room.view.host) == ("bob", "bob")


@pytest.mark.parametrize(("deleted", "owner"), [("ann", "host"), ("host", "ann")])
def test_a_room_that_is_on_its_way_to_someone_absent_ends_with_the_other(deleted, owner):
    room = Room("ann")
    del room.present["ann"]
    room.do("host", "hand_over", player="ann")
    delete(room, deleted)
    assert (room.state.room.owner, room.state.room.former_owner) == (owner, None)


@pytest.mark.parametrize(("guests", "closes"), [((), True), (("ann",), False)])
def test_with_no_heir_a_room_closes_unless_others_have_played_there(guests, closes):
    room = Room("host", *guests, bots=1)
    delete(room, "host")
    assert room.state.closed == closes


def test_a_closed_room_takes_the_new_name_and_expires_when_it_would_have():
    room = Room("host")
    room.signal(OperatorCloses())
    closed_at = room.state.used_at
    room.now += 1000
    delete(room, "host")
    assert b"Host" not in stored(room)
    assert room.state.used_at == closed_at
