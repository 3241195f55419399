"""What an operator and the players see when the store fails under a real server."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from holecard.node.storage.indexes import RENEWAL
from tests.store.observing import refusal
from tests.support.process import ServerProcess
from tests.support.raw_client import RawClients, http
from tests.support.waiting import eventually


@pytest.fixture
async def clients():
    async with RawClients() as clients:
        yield clients


@pytest.fixture
def on_sqlite(path):
    with ServerProcess("--store", f"sqlite:///{path}", "--no-limits") as node:
        yield node


async def health_of(node):
    return (await http(node.port, "/healthz")).status


def statuses_heard_by(client):
    return [message["available"] for message in client.heard if message["type"] == "store_status"]


async def play_one_step(client):
    """`ok`, or the code of the refusal."""
    reply = await client.ask("join", table=client.table)
    if reply["type"] == "error":
        return reply["code"]
    view = reply["table"]
    if view["turn"]:
        return await client.result("act", turn=view["turn"]["turn"], action="stand")
    if view["offers"]:
        return await client.result("answer_offer", round=view["round"])
    if view["seats"][0]["bet"]:
        return await client.result("deal", round=view["round"])
    return await client.result("bet", round=view["round"], amount=view["rules"]["min_bet"])


async def test_a_redis_that_play_has_filled_is_one_outage_until_it_has_room(server, clients):
    with ServerProcess("--store", server.url, "--no-limits") as node:
        player, bystander = await clients.guest(node), await clients.guest(node)
        await player.host(starting_stack=10_000_000)
        await player.do("sit")
        room = server.command("INFO", "memory")["used_memory"] + 400_000
        server.command("CONFIG", "SET", "maxmemory", room)
        for _ in range(20_000):
            if await play_one_step(player) == "unavailable":
                break
        await bystander.receive(type="store_status", available=False)

        # Each look at /healthz asks Redis afresh, while the player keeps trying.
        for _ in range(50):
            await play_one_step(player)
            assert await health_of(node) == 503
        await bystander.do("ping")
        assert statuses_heard_by(bystander) == [False]
        (line,) = [line for line in node.log.splitlines() if "The store is" in line]
        assert "out of memory" in line

        server.command("CONFIG", "SET", "maxmemory", 0)
        await bystander.receive(type="store_status", available=True)
        assert await health_of(node) == 200
        assert await play_one_step(player) == "ok"
        assert node.log.count("The store is back") == 1


@pytest.mark.parametrize("ending", ["", "-wal"])
async def test_a_deleted_sqlite_file_is_noticed_and_nothing_more_is_acknowledged(
    on_sqlite, clients, path, ending
):
    player = await clients.guest(on_sqlite)
    await player.host()
    (file := path.with_name(path.name + ending)).unlink()
    await player.receive(type="store_status", available=False)
    for _ in range(3):
        assert await player.result("sit") == "unavailable"
        assert await health_of(on_sqlite) == 503
    assert on_sqlite.log.count(f"{file} was deleted") == 1


async def test_a_deleted_lock_file_is_taken_again(on_sqlite, path):
    (lock := path.with_name(f"{path.name}.lock")).unlink()
    await eventually(lock.exists)
    assert await health_of(on_sqlite) == 200
    assert "Another Holecard process" in await refusal(f"sqlite:///{path}")


async def test_an_idle_server_does_not_write_to_its_sqlite_file(on_sqlite, path):
    with closing(sqlite3.connect(path)) as reader:

        def tables_that_are_not_put_off():
            soon = "(strftime('%s') + 60) * 1000"
            query = f"SELECT count(*) FROM indexes WHERE key LIKE '%deadlines' AND score < {soon}"
            return reader.execute(query).fetchone()[0]

        def writes():
            log = path.with_name(f"{path.name}-wal").stat()
            return reader.execute("PRAGMA data_version").fetchone(), log.st_size, log.st_mtime_ns

        await eventually(tables_that_are_not_put_off, 0)
        before = writes()
        # Nothing is to happen, so there is nothing to wait for but each periodic job's turn.
        await asyncio.sleep(RENEWAL / 1000 + 0.5)
        assert await health_of(on_sqlite) == 200
        assert writes() == before
