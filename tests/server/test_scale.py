"""A room of 1,000 people, and a lobby whose watchers are all on different pages."""

import asyncio
import resource

import pytest

from holecard.node.lobby.listing import PAGE_SIZE
from tests.support.process import ServerProcess
from tests.support.raw_client import RawClients

PEOPLE = 1000


@pytest.fixture
def enough_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * PEOPLE), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@pytest.mark.no_cover
async def test_a_host_reaches_the_last_of_a_thousand(redis_url, guest, enough_files):
    with (
        ServerProcess("--store", redis_url, "--no-limits") as first,
        ServerProcess("--store", redis_url, "--no-limits") as second,
    ):
        async with RawClients() as clients:
            host, crowd = await guest(first), []
            table = await host.host()

            async def arrive(node):
                crowd.append(fan := await clients.guest(node))
                await fan.join(table)

            for _ in range(PEOPLE // 50):
                await asyncio.gather(*map(arrive, [first, second] * 25))
            await arrive(second)
            last, player = crowd[-1], crowd[-1].welcome["player"]["id"]
            await host.until(lambda: host.audience.count == PEOPLE + 2)

            await host.do("lock_table")
            assert await (await guest(first)).refused("join", table=table) == "locked"

            async def reload(fan):
                await fan.do("leave")
                await fan.join(table)

            for start in range(0, PEOPLE, 50):
                await asyncio.gather(*map(reload, crowd[start : start + 50]))
            await host.do("mute_player", player=player)
            assert await last.result("say", text="boo") == "muted"
            await last.do("sit")
            await last.do("leave_seat")
            await host.do("mute_player", player=player, muted=False)
            await host.do("remove_player", player=player)
            assert (await last.receive(type="detached"))["reason"] == "removed"
            assert await last.result("join", table=table) == "locked"

            (row,) = (await crowd[0].do("get_ledger"))["rows"]
            await host.do("close_table")
            for fan in crowd[:-1]:
                assert (await fan.receive(type="detached"))["ledger"]["rows"] == [row]


async def test_sixty_watchers_on_different_pages_all_hear_of_a_change(server, guest):
    ann = await guest(server)
    rooms = []
    for _ in range(60):
        rooms.append((await ann.do("create_table", settings={"listed": True})).table)
        server.clock.advance(0.001)
    page = await ann.do("list_tables")
    assert page.tables[2].id == rooms[-1]

    # A cursor is a place in the lobby's order, so each of these is another page with the same rows.
    score, _, member = page.cursor.partition(".")
    watchers = [await guest(server) for _ in range(60)]
    for number, watcher in enumerate(watchers):
        await watcher.do("list_tables", watch=True, cursor=f"{score}.{member}{number}")
    room = watchers[0].received("tables")[0].tables[PAGE_SIZE // 2].id
    await ann.sit_at(room)

    def has_heard(watcher):
        return any(row.id == room and row.seated for row in watcher.received("tables")[-1].tables)

    for watcher in watchers:
        await watcher.until(lambda watcher=watcher: has_heard(watcher))
