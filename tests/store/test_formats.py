"""Stores written in format 1 stay readable. Never edit the fixtures: add a format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from holecard.store.interface import (
    FORMAT_1_DEADLINES,
    STORE_FORMAT,
    Commit,
    Document,
    StoreUnavailable,
)
from tests.store.observing import refusal, until

NEWER = STORE_FORMAT + 1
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
    assert await store.read_index(FORMAT_1_DEADLINES, 0, 2**50, 9) == [(1798000000000, "t")]
    assert await store.commit(Commit("{t}", expect=[("{t}:state", "0123456789abcdef")]))


async def test_sqlite_format_1_is_upgraded_once(opened, path):
    run_sql(path, SQLITE_FORMAT_1)
    for _ in range(2):
        await assert_holds_the_fixture(store := await opened(f"sqlite:///{path}"))
        await store.close()
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (2,)


async def test_redis_format_1_is_upgraded_once(opened, server):
    for command in REDIS_FORMAT_1:
        server.command(*command)
    for _ in range(2):
        await assert_holds_the_fixture(await opened(server.url))
    assert server.command("GET", "holecard::format") == b"2"
    assert server.command("EXISTS", "holecard::listings", "holecard::listing-order") == 0


async def test_a_newer_sqlite_format_is_refused_untouched(path):
    run_sql(path, SQLITE_FORMAT_1 + f"PRAGMA user_version = {NEWER};")
    before = path.read_bytes()
    assert f"store format {NEWER}" in await refusal(f"sqlite:///{path}")
    assert path.read_bytes() == before


async def test_a_new_redis_gets_the_marker(opened, server):
    await opened(server.url)
    assert server.command("GET", "holecard::format") == b"%d" % STORE_FORMAT


@pytest.mark.parametrize(
    ("marker", "why"), [(b"%d" % NEWER, f"store format {NEWER}"), (b"x", "not a format")]
)
async def test_an_unknown_redis_format_is_refused_untouched(server, marker, why):
    server.command("SET", "holecard::format", marker)
    assert why in await refusal(server.url)
    assert server.command("GET", "holecard::format") == marker


async def test_a_running_node_does_not_reconnect_to_a_newer_format(opened, server, caplog):
    store = await opened(server.url)
    server.command("SET", "holecard::format", NEWER)
    server.command("CLIENT", "KILL", "TYPE", "normal")
    await until(lambda: f"store format {NEWER}" in caplog.text)
    with pytest.raises(StoreUnavailable, match="upgrade Holecard"):
        await store.ping()
