"""A node of the first release damages nothing that today's code wrote."""

import asyncio
import contextlib
import sqlite3

from tests.compatibility.evening import look_at_everything, play_an_evening
from tests.compatibility.release import TODAY


def redis_contents(redis):
    """Each string, and each member of a collection, as a fact of its own."""
    facts = set()
    for key in redis.command("KEYS", "*"):
        kind = redis.command("TYPE", key)
        if kind == b"string":
            facts.add((key, redis.command("GET", key)))
        elif kind == b"hash":
            facts.update((key, *pair) for pair in redis.command("HGETALL", key).items())
        elif kind != b"none":
            flat = redis.command("ZRANGE", key, 0, -1, "WITHSCORES")
            facts.update((key, *pair) for pair in zip(flat[::2], flat[1::2], strict=True))
    return facts


def sqlite_contents(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return {database.execute("PRAGMA user_version").fetchone(), *database.iterdump()}


async def test_one_that_starts_afterwards_refuses_the_store(release, store_url, clients, request):
    def contents():
        if store_url.startswith("redis"):
            return redis_contents(request.getfixturevalue("_shared_redis"))
        return sqlite_contents(store_url.removeprefix("sqlite:///"))

    with TODAY.server(store_url) as server:
        ada = await clients.guest(server, name="Ada")
        room = await ada.host()
        await ada.do("sit")
        await ada.deal_until_my_turn()
    before = contents()
    for command in (["serve", "--port", "0"], ["tables", "close", room]):
        ended = release.run("-m", "holecard", *command, "--store", store_url)
        assert ended.returncode == 1
        assert "upgrade Holecard" in ended.stderr
    assert contents() <= before
    assert len(contents()) > 3


async def test_one_that_is_still_running_changes_nothing(
    release, redis_url, _shared_redis, clients
):
    with release.server(redis_url) as old:
        evening = await play_an_evening(old, clients)
        places = {"Ada": "open", "Bo": None, "Cy": "CASINO1", "Di": "CASINO1", "Flo": "locked"}
        stale = {name: await evening.player(name, old, clients, at) for name, at in places.items()}
        turn = (await stale["Ada"].view())["turn"]["turn"]
        older = redis_contents(_shared_redis)

        with TODAY.server(redis_url) as server:
            ada, bo, cy, di, _ = [
                await evening.player(name, server, clients, at) for name, at in places.items()
            ]
            await ada.do("grant_chips", player=evening.ids["Ada"], amount=300)
            await bo.do("set_name", name="Bodil")
            await di.do("leave_seat")
            await cy.do("sit", seat=4)
            ivy = await clients.guest(server, name="Ivy")
            evening.tokens["Ivy"] = ivy.welcome["token"]
            new_room = await ivy.host("Sunday", listed=True)
            seen = await look_at_everything(evening, server, clients)
        written = redis_contents(_shared_redis) - older

        stranger, newcomer = await clients.guest(old), await clients.connect(old)
        replies = await asyncio.gather(
            stale["Ada"].ask("act", turn=turn, action="hit"),
            stale["Bo"].ask("set_name", name="Boris"),
            stale["Cy"].ask("sit", seat=5),
            stale["Di"].ask("leave_seat"),
            stale["Flo"].ask("grant_chips", player=evening.ids["Flo"], amount=100),
            stranger.ask("join", table=new_room),
            newcomer.ask("hello", protocol=1, token=evening.tokens["Ivy"]),
        )
        assert [reply for reply in replies if reply["type"] != "error"] == []
        # "Unknown token" would make a browser drop its player.
        assert "later release" in replies[-1]["message"]
        await asyncio.to_thread(old.stop)

    assert written
    assert written - redis_contents(_shared_redis) == set()
    with TODAY.server(redis_url) as server:
        assert await look_at_everything(evening, server, clients) == seen
