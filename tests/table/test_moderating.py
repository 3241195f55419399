"""The chat's controls, co-hosts, and the operator's powers over a table."""

import pytest

from holecard.table import signals
from holecard.table.chat import MAX_SLOWED
from holecard.table.moderation import MAX_CO_HOSTS
from holecard.table.state import Person
from tests.table.room import HouseTable, Room, person, refused


def with_co_host(*others, **settings):
    room = Room("ann", *others, **settings)
    room.do("host", "name_co_host", player="ann")
    return room


def co_hosts(room):
    return [each.name for each in room.view.hosting.co_hosts]


def test_a_host_deletes_a_line_once():
    room = Room("ann")
    room.do("ann", "say", text="rude")
    room.do("host", "say", text="oops")
    rude, own = (line.id for line in room.chat)
    with refused("forbidden"):
        room.do("ann", "delete_line", line=own)
    room.do("host", "delete_line", line=rude)
    assert (room.event("host_acted").player.id, len(room.chat)) == ("ann", 1)
    with refused("stale", "no longer in the chat"):
        room.do("host", "delete_line", line=rude)
    room.do("host", "delete_line", line=own)
    assert room.chat == []


def test_slow_chat_tells_each_guest_how_long_to_wait():
    room = Room("ann", "bob")
    room.do("host", "slow_chat", seconds=10)
    assert room.view.hosting.slow_chat == 10
    for who in ("ann", "bob", "host", "host"):
        room.do(who, "say", text="hi")
    room.now += 4000
    with refused("rate_limited", "every 10 seconds") as caught:
        room.do("ann", "say", text="again")
    assert caught.value.retry_after == 6000
    room.now += 6000
    room.do("ann", "say", text="again")
    room.do("host", "slow_chat", seconds=0)
    assert room.event("host_acted").action == "fast_chat"
    room.do("ann", "say", text="and again")


def test_slow_chat_keeps_the_state_small():
    room = Room()
    room.do("host", "slow_chat", seconds=300)
    for number in range(MAX_SLOWED + 5):
        room.do(f"guest{number}", "say", text="hi")
    assert len(room.state.spoke_at) == MAX_SLOWED


def test_a_co_host_moderates_while_the_owner_is_there():
    room = with_co_host("bob")
    room.do("ann", "mute_player", player="bob")
    room.do("ann", "pause")
    assert (room.view.host, co_hosts(room), room.view.paused) == ("host", ["Ann"], True)
    room.do("host", "name_co_host", player="ann", co_host=False)
    with refused("forbidden", "Only the host"):
        room.do("ann", "resume")


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("close_table", {}),
        ("hand_over", {"player": "cat"}),
        ("name_co_host", {"player": "cat"}),
        ("grant_chips", {"player": "ann", "amount": 100}),
        ("ban_player", {"player": "host"}),
        ("ban_player", {"player": "bob"}),
        ("mute_player", {"player": "bob"}),
    ],
)
def test_a_co_host_cannot_take_the_room_or_turn_on_another_host(command, fields):
    room = with_co_host("bob", "cat", stand_in="limited")
    room.do("host", "name_co_host", player="bob")
    with refused("forbidden"):
        room.do("ann", command, **fields)


def test_a_co_host_cannot_delete_the_owners_line():
    room = with_co_host()
    room.do("host", "say", text="welcome")
    with refused("forbidden"):
        room.do("ann", "delete_line", line=room.chat[0].id)


def test_a_co_host_is_a_person_who_is_there_and_there_are_only_so_many():
    room = Room(bots=1)
    with refused("no_such_player", "Choose a person"):
        room.do("host", "name_co_host", player=next(iter(room.state.players)))
    room.present |= {f"p{number}": "P" for number in range(MAX_CO_HOSTS + 1)}
    for number in range(MAX_CO_HOSTS):
        room.do("host", "name_co_host", player=f"p{number}")
    with refused("forbidden", "20 co-hosts at most"):
        room.do("host", "name_co_host", player=f"p{MAX_CO_HOSTS}")


def test_a_co_host_stands_in_before_any_guest():
    room = Room("bob", "ann")
    room.do("host", "name_co_host", player="ann")
    del room.present["host"]
    room.signal(signals.Absences(frozenset({"host"})))
    assert room.view.host == "ann"


@pytest.mark.parametrize("command", ["remove_player", "ban_player", "hand_over"])
def test_a_co_host_who_is_sent_away_or_made_owner_is_none_any_more(command):
    room = with_co_host()
    room.do("host", command, player="ann")
    assert co_hosts(room) == []


def test_a_co_hosts_new_name_shows():
    room = with_co_host()
    room.signal(signals.Arrival(Person("ann", "Annie")))
    assert co_hosts(room) == ["Annie"]


def test_a_room_that_the_operator_unlists_stays_unlisted_until_that_is_lifted():
    room = Room(listed=True)
    room.signal(signals.OperatorUnlists(True))
    assert not room.view.settings.listed
    with refused("forbidden", "out of the lobby"):
        room.do("host", "change_table", settings={"listed": True})
    room.do("host", "change_table", name="Still ours")
    room.signal(signals.OperatorUnlists(False))
    room.do("host", "change_table", settings={"listed": True})
    assert room.view.settings.listed


def test_the_operator_gives_a_room_even_to_someone_it_had_banned():
    room = Room("ann")
    room.do("host", "ban_player", player="ann")
    room.signal(signals.OperatorGives(person("ann")))
    assert (room.view.host, room.view.hosting.banned) == ("ann", [])
    assert room.signal(signals.OperatorGives(person("ann"))) == []
    with refused("forbidden"):
        room.do("host", "pause")
    room.do("ann", "close_table")


def test_the_operator_frees_a_house_seat_and_its_bankroll_goes_home():
    table = HouseTable("ann")
    table.do("ann", "sit")
    table.bet("ann")
    table.signal(signals.OperatorRemoves(person("ann")))
    assert (table.seat("ann"), table.wallets) == (None, {"ann": 100_000})


def test_the_operator_leaves_no_notice_for_an_update_that_never_was():
    room = Room("bob", "ann")
    room.deal("TS TH 9H 7D 7C 8C", "bob", "ann")
    room.do("ann", "leave_seat")
    room.signal(signals.OperatorRemoves(person("ann")))
    assert (room.state.seats[1].leaving, room.told) == ("removed", {})


def test_the_operator_renames_a_room_and_deletes_a_line():
    room = Room("ann")
    room.do("ann", "say", text="rude")
    room.signal(signals.OperatorDeletesLine(room.chat[0].id))
    room.signal(signals.OperatorRenames("Friday"))
    assert (room.chat, room.view.name) == ([], "Friday")
