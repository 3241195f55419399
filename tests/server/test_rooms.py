"""An evening over two nodes: the host is on one, and the guests are on the other."""

import asyncio

import pytest

from holecard.table.signals import Arrival
from holecard_protocol.commands import RemovePlayer
from tests.support.waiting import eventually

NEW_PASSWORD = {"type": "change_table", "settings": {"password": "new"}}


async def test_a_code_works_however_it_is_typed(nodes, guest, host):
    invite = await host.do("get_invite")
    assert invite.link == f"{nodes[0].url}/t/{invite.code}"
    assert invite.qr[0].startswith("1111111") and len(invite.qr) == len(invite.qr[0])
    typed = f" {invite.code[:3]}-{invite.code[3:]} ".lower()
    assert (await (await guest(nodes[1])).do("join", table=typed)).table.id == host.table.id


async def test_a_password_is_asked_of_strangers_and_is_never_sent_back(nodes, guest, host):
    table = host.table.id
    await host.do("change_table", settings={"password": "sésame"})
    stranger = await guest(nodes[1])
    assert await stranger.refused("join", table=table) == "wrong_password"
    assert await stranger.refused("join", table=table, password="sesame") == "wrong_password"
    assert await stranger.refused("get_history", table=table) == "not_joined"
    await stranger.sit_at(table, password="se\u0301same ")
    await (await guest(nodes[0], again=stranger)).do("join", table=table)
    assert not any("same" in f or "scrypt" in f for f in host.frames + stranger.frames)

    await host.do("change_table", settings={"password": ""})
    assert not (await (await guest(nodes[1])).do("join", table=table)).table.settings.protected


async def test_a_change_of_rules_is_followed_by_a_snapshot_everywhere(host, friend):
    await host.do("change_table", rules={"decks": 2})
    snapshot = await friend.until(lambda: friend.received("snapshot")[1:])
    assert (snapshot[0].reason, snapshot[0].table.rules.decks) == ("changed", 2)


@pytest.mark.parametrize(("power", "reason"), [("remove", "removed"), ("ban", "banned")])
async def test_someone_sent_away_sees_their_hand_settled_and_is_detached(
    nodes, host, friend, power, reason
):
    nodes[0].deck.stack("TS 9H KD 9C")
    await friend.ready()
    await host.do(f"{power}_player", player=friend.id)
    assert (await friend.until(lambda: friend.received("detached")))[0].reason == reason
    assert friend.events("hand_settled")[0].net == 1000
    assert await friend.refused("say", text="hello?") == "not_joined"
    answer = await friend.ask("join", table=host.table.id)
    assert getattr(answer, "code", answer.type) == ("banned" if power == "ban" else "snapshot")


async def test_a_spectator_on_another_node_can_be_muted_and_stays_in_a_locked_room(
    nodes, guest, host
):
    table, fan = host.table.id, await guest(nodes[1])
    await fan.do("join", table=table)
    await host.until(lambda: host.audience.count == 2)
    await host.do("mute_player", player=fan.id)
    assert await fan.refused("say", text="boo") == "muted"
    await host.do("lock_table")
    await (await guest(nodes[0], again=fan)).do("join", table=table)
    assert await (await guest(nodes[1])).refused("join", table=table) == "locked"


async def test_closing_sends_everyone_the_final_ledger_and_the_link_explains_itself(
    nodes, host, friend
):
    nodes[0].deck.stack("AS 9H KD 7C")
    await friend.ready()
    await host.do("close_table", id="close")
    (detached,) = await friend.until(lambda: friend.received("detached"))
    assert (detached.reason, [row.net for row in detached.ledger.rows]) == ("closed", [1500])
    await host.do("close_table", id="close")
    assert "closed" in (await friend.ask("join", table=detached.table)).message


async def test_the_ledger_includes_those_who_left(host, friend):
    await host.do("sit")
    await host.do("grant_chips", player=friend.id, amount=700)
    await friend.do("leave_seat")
    rows = (await friend.do("get_ledger")).rows
    assert {(row.player.name, row.seated, row.handed_out) for row in rows} == {
        ("Host", True, 100_000),
        ("Friend", False, 100_700),
    }


async def test_an_absent_hosts_role_passes_on_and_the_creator_gets_it_back(
    nodes, guest, host, friend
):
    await host.close()

    async def has_passed_on():
        nodes[0].clock.advance(10)
        await friend.do("ping")
        return friend.table.host == friend.id

    await eventually(has_passed_on)
    back = await guest(nodes[0], again=host)
    assert (await back.do("join", table=host.table.id)).table.host == host.id
    await friend.until(lambda: friend.table.host == host.id)
    assert [event.reason for event in friend.events("host_changed")] == ["absent", "returned"]


async def test_the_audience_counts_people_once_and_no_screens_and_commits_nothing(
    nodes, guest, host, friend
):
    table, seq = host.table.id, friend.table.seq
    await (await guest(nodes[1], again=host)).do("join", table=table)
    await (await guest(nodes[1])).do("join", table=table, display=True)
    await (await guest(nodes[1], "Fan")).do("join", table=table)
    await host.until(lambda: sorted(p.name for p in host.audience.watchers) == ["Fan", "Host"])
    assert host.audience.count == 2
    await friend.close()
    await host.until(lambda: host.audience.away == [friend.id])
    assert host.table.seq == seq


async def test_chat_reaches_everyone_once_and_newcomers_get_recent_lines(
    nodes, guest, host, friend
):
    lines = ["<b>hi</b>", "مرحبا 👩‍👩‍👧", "third"]
    for speaker, text in zip([friend, host, friend], lines, strict=True):
        await speaker.do("say", id=text, text=text)
        for listener in (host, friend):
            await listener.until(lambda p=listener, t=text: t in "".join(p.frames))
    await friend.do("say", id="third", text="third")
    assert await friend.refused("say", text="x" * 281) == "bad_message"
    for listener in (host, friend):
        assert [chat.line.text for chat in listener.received("chat")] == lines
    snapshot = await (await guest(nodes[0])).do("join", table=host.table.id)
    assert [line.text for line in snapshot.chat] == lines


async def test_the_queue_at_a_house_table_seats_people_in_order_with_their_bankrolls(nodes, guest):
    players = [await guest(nodes[n % 2]) for n in range(10)]
    for player in players[:7]:
        await player.sit_at("ONLINE1")
    wanderer, first, second = players[7:]
    for player in (wanderer, first, second):
        await player.do("join", table="ONLINE1")
        await player.do("join_queue")
    await wanderer.sit_at("CASINO1")

    await players[3].do("leave_seat")
    await first.until(lambda: first.seat)
    assert (first.table.seats[3].player.id, first.seat.stack) == (first.id, 100_000)
    assert [person.id for person in first.table.queue] == [second.id]
    assert (await first.do("get_profile")).seated_at == "ONLINE1"


@pytest.mark.parametrize(
    ("barrier", "code"),
    [({"type": "lock_table"}, "locked"), (NEW_PASSWORD, "wrong_password")],
    ids=["lock", "password"],
)
@pytest.mark.parametrize("other_tab", [False, True])
async def test_a_join_that_waits_behind_a_removal_meets_the_door(
    server, guest, barrier, code, other_tab
):
    host, pest = await guest(server), await guest(server)
    table = await host.host()
    await pest.sit_at(table)
    await host.do(**barrier)
    if other_tab:
        pest = await guest(server, again=pest)

    async def hold_the_writer():
        async with server.node.tables.hold(table) as live:
            live.writer.is_busy = True
            return live.writer

    writer = server.call(hold_the_writer())

    def is_waiting(kind):
        return any(isinstance(change.what, kind) for change in list(writer._waiting))

    async def release():
        writer._go_on()

    removal = asyncio.create_task(host.do("remove_player", player=pest.id))
    await eventually(lambda: is_waiting(RemovePlayer))
    joining = asyncio.create_task(pest.refused("join", table=table))
    await eventually(lambda: is_waiting(Arrival))
    server.call(release())
    await removal
    assert await joining == code


async def test_a_screen_is_seen_survives_a_lock_cannot_chat_and_can_be_removed(nodes, guest, host):
    table, tv = host.table.id, await guest(nodes[1], "Lounge")
    await tv.do("join", table=table, display=True)
    await host.until(lambda: [screen.name for screen in host.audience.screens] == ["Lounge"])
    assert await tv.refused("say", text="boo") == "forbidden"
    await host.do("lock_table")
    await (await guest(nodes[0], again=tv)).do("join", table=table, display=True)
    await host.do("remove_player", player=tv.id)
    assert (await tv.until(lambda: tv.received("detached")))[0].reason == "removed"


async def test_a_rename_does_not_send_everyone_the_chat_again(host, friend):
    await friend.do("say", text="hello")
    await friend.do("set_name", name="Other")
    (snapshot,) = await host.until(lambda: host.received("snapshot")[1:])
    assert (snapshot.reason, snapshot.chat) == ("changed", [])
