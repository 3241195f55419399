"""Stores written in format 1 stay readable. Never edit the fixtures: add a format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from holecard.store.interface import Document, StoreUnavailable
from tests.store.observing import change, refusal, until

SQLITE_FORMAT_1 = Path(__file__).with_name("format_1.sql").read_text()
REDIS_FORMAT_1 = [
    ("SET", "holecard::format", "1"),
    ("SET", "holecard:{t}:state", b"0123456789abcdef\0state"),
    ("SET", "holecard:{t}:receipt", b"0123456789abcdef\0ok", "PXAT", 32503680000000),
    ("ZADD", "holecard::log:{t}:rounds", 1, "first", 2, "second"),
    ("HSET", "holecard::listings", "t", "open"),
    ("ZADD", "holecard::listing-order", 0, "t"),
    ("ZADD", "holecard::dues", 1798000000000, "t"),
]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def assert_holds_the_fixture(store):
    assert await store.read("{t}:state", "{t}:receipt") == [
        Document("0123456789abcdef", b"state"),
        Document("0123456789abcdef", b"ok"),
    ]
    assert await store.read_log("{t}:rounds", before=None, limit=9) == [b"second", b"first"]
    assert await store.read_listings(after="", limit=9) == [("t", b"open")]
    assert await store.read_due(until=2**50, limit=9) == [("t", 1798000000000)]
    assert await store.commit(change(expect=[("{t}:state", "0123456789abcdef")]))


async def test_sqlite_format_1_is_read(opened, path):
    run_sql(path, SQLITE_FORMAT_1)
    await assert_holds_the_fixture(await opened(f"sqlite:///{path}"))


async def test_redis_format_1_is_read(opened, server):
    for command in REDIS_FORMAT_1:
        server.command(*command)
    await assert_holds_the_fixture(await opened(server.url))


async def test_a_newer_sqlite_format_is_refused_untouched(path):
    run_sql(path, SQLITE_FORMAT_1 + "PRAGMA user_version = 2;")
    before = path.read_bytes()
    assert "store format 2" in await refusal(f"sqlite:///{path}")
    assert path.read_bytes() == before


async def test_a_new_redis_gets_the_marker(opened, server):
    await opened(server.url)
    assert server.command("GET", "holecard::format") == b"1"


@pytest.mark.parametrize(("marker", "why"), [(b"2", "store format 2"), (b"x", "not a format")])
async def test_an_unknown_redis_format_is_refused_untouched(server, marker, why):
    server.command("SET", "holecard::format", marker)
    assert why in await refusal(server.url)
    assert server.command("GET", "holecard::format") == marker


async def test_a_running_node_does_not_reconnect_to_a_newer_format(opened, server, caplog):
    store = await opened(server.url)
    server.command("SET", "holecard::format", 2)
    server.command("CLIENT", "KILL", "TYPE", "normal")
    await until(lambda: "store format 2" in caplog.text)
    with pytest.raises(StoreUnavailable, match="upgrade Holecard"):
        await store.ping()
