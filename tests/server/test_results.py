"""An evening's results last: a closed room, its last shoe, the host's log and the ledger."""

import asyncio
import json
import subprocess
from unittest.mock import patch

import pytest

from holecard.game.verification import check_round
from holecard.table.ledger import ledger_of
from tests.server.test_history import play_rounds
from tests.support.clock import ManualClock
from tests.support.process import COMMAND, clean_environment
from tests.support.raw_client import RawClients
from tests.support.served import served
from tests.support.waiting import eventually

DAY = 24 * 3600


async def review(player, table, **fields):
    return await player.do("join", table=table, review=True, **fields)


async def test_a_closed_room_shows_its_results_after_a_restart_and_for_ninety_days(
    store_url, guest
):
    clock = ManualClock()
    async with served(store_url, clock=clock) as server:
        ann = await guest(server)
        table = await ann.host({"preset": "casino"}, pause_seconds=0)
        await ann.do("sit")
        await play_rounds(ann, 3)
        assert not any(record.shoe.seed for record in (await ann.do("get_history")).rounds)
        await ann.do("close_table")
    (farewell,), closed_at = ann.received("detached"), clock.now()

    clock.advance(90 * DAY - 1)
    async with served(store_url, clock=clock) as server:
        stranger = await guest(server)
        assert (await review(stranger, table)).table.hosting.closed_at == closed_at
        assert (await stranger.do("get_ledger")).rows == farewell.ledger.rows
        rounds = (await stranger.do("get_history")).rounds
        assert [record.round for record in rounds] == [3, 2, 1]
        for record in rounds:
            assert record.shoe.seed
            check_round(record, record.shoe)
            assert (await stranger.do("get_round", round=record.round)).record == record
        assert [act.action for act in (await stranger.do("get_host_log")).acts] == ["close"]
        assert (await stranger.do("get_invite")).code == table

        clock.advance(1)
        await stranger.until(lambda: stranger.received("detached"))
        assert await stranger.reason("join", table=table, review=True) == "no_such_table"


async def test_a_closed_room_keeps_its_password_and_bans_and_ignores_its_lock(
    nodes, guest, host, friend
):
    table, pest, stranger = host.table.id, await guest(nodes[1]), await guest(nodes[1])
    await pest.do("join", table=table)
    await host.until(lambda: host.audience.count == 2)
    await host.do("ban_player", player=pest.id)
    await host.do("change_table", settings={"password": "sesame"})
    await host.do("lock_table")
    assert await stranger.reason("join", table=table, review=True, password="sesame") == "locked"
    await host.do("close_table")
    await friend.until(lambda: friend.received("detached"))

    for player in (friend, stranger):
        assert await player.reason("join", table=table, review=True) == "needs_password"
    assert await stranger.reason("join", table=table, review=True, password="x") == "wrong_password"
    assert await stranger.reason("get_ledger", table=table) == "not_joined"
    assert await pest.reason("join", table=table, review=True, password="sesame") == "banned"
    await review(stranger, table, password="sesame")
    await review(host, table)
    for player in (host, friend, stranger):
        refusal = await player.ask("join", table=table, password="sesame")
        assert (refusal.code, refusal.reason) == ("no_such_table", "table_closed")


async def test_a_closed_room_takes_no_change_and_keeps_those_who_read_it(nodes, guest, host):
    table = host.table.id
    await host.do("close_table")
    reader = await guest(nodes[1])
    closed = (await review(reader, table)).table
    await review(host, table)
    for command, fields in [("sit", {}), ("say", {"text": "hi"}), ("add_bot", {})]:
        assert await host.reason(command, **fields) == "table_closed"
    await host.do("set_name", name="Other")
    nodes[0].clock.advance(DAY + 1)
    assert (await review(reader, table)).table == closed
    assert not reader.received("detached")


@pytest.mark.parametrize("ending", ["close_table", "shuffle"])
async def test_the_last_shoe_verifies_from_the_command_line(server, guest, ending):
    ann = await guest(server)
    table = await ann.host({"preset": "casino"}, pause_seconds=0)
    await ann.do("sit")
    await play_rounds(ann, 3)
    await ann.do(ending)

    def run(*arguments, lines=None):
        options = {"input": lines, "env": clean_environment(), "text": True, "check": True}
        return subprocess.run([*COMMAND, *arguments], capture_output=True, **options).stdout

    lines = await asyncio.to_thread(run, "history", f"{server.url}/t/{table}")
    verdicts = await asyncio.to_thread(run, "verify", "-", "--json", lines=lines)
    assert [json.loads(line)["status"] for line in verdicts.splitlines()] == ["verified"] * 3


async def test_the_hosts_log_is_paged_and_keeps_the_acts_of_one_update_together(server, guest):
    ann = await guest(server, "Ann")
    await ann.host()
    await ann.do("sit")
    assert (await ann.do("get_host_log")).acts == []
    await ann.do("lock_table")
    await ann.do("change_table", name="Friday", rules={"decks": 2})
    for amount in range(1, 100):
        await ann.do("grant_chips", player=ann.id, amount=amount)

    first = await ann.do("get_host_log")
    second = await ann.do("get_host_log", before=first.before)
    assert [(act.host.name, act.player.id, act.amount) for act in first.acts] == [
        ("Ann", ann.id, amount) for amount in range(99, 0, -1)
    ]
    *changes, oldest = [act.action for act in second.acts]
    assert (sorted(changes), oldest) == (["change_rules", "change_settings"], "lock")
    assert second.before is None


async def test_a_full_hosts_log_drops_its_oldest_acts(server, guest, monkeypatch):
    monkeypatch.setattr("holecard.node.storage.tables.HOST_LOG_LENGTH", 3)
    ann = await guest(server)
    await ann.host()
    await ann.do("sit")
    for amount in range(1, 6):
        await ann.do("grant_chips", player=ann.id, amount=amount)
    assert [act.amount for act in (await ann.do("get_host_log")).acts] == [5, 4, 3]


async def test_fifty_who_ask_for_the_ledger_share_one_copy_until_it_changes(server, guest):
    ann, fans = await guest(server), [await guest(server) for _ in range(50)]
    table = await ann.host()
    await asyncio.gather(ann.do("sit"), *(fan.do("join", table=table) for fan in fans))

    async def stacks():
        ledgers = await asyncio.gather(*(fan.do("get_ledger") for fan in fans))
        return {ledger.rows[0].stack for ledger in ledgers}

    with patch("holecard.node.tables.table.ledger_of", wraps=ledger_of) as written_out:
        assert await stacks() == {100_000}
        await ann.do("grant_chips", player=ann.id, amount=500)
        assert await stacks() == {100_500}
    assert written_out.call_count == 2


async def test_a_ledger_forgets_nobody_after_five_hundred_have_left(redis_url, guest):
    async with served(redis_url) as server, RawClients() as clients:
        ann = await guest(server)
        table = await ann.host()
        await ann.do("sit")
        await ann.do("grant_chips", player=ann.id, amount=400_000)
        await ann.do("leave_seat")
        await ann.do("leave")

        async def sit_and_leave(times):
            client = await clients.connect(server)
            for _ in range(times):
                await client.hello()
                await client.join(table)
                await client.do("sit")
                await client.do("leave_seat")

        await asyncio.gather(*(sit_and_leave(167) for _ in range(3)))
        await ann.sit_at(table)
        assert (ann.seat.stack, len((await ann.do("get_ledger")).rows)) == (500_000, 502)


async def test_a_closed_room_leaves_the_lobby_and_its_players_rooms_say_so(server, guest):
    ann = await guest(server)
    table = await ann.host(listed=True)
    await ann.do("close_table")

    async def is_listed():
        return table in [row.id for row in (await ann.do("list_tables")).tables]

    await eventually(is_listed, False)
    assert [(room.id, room.closed) for room in (await ann.do("get_rooms")).rooms] == [(table, True)]
