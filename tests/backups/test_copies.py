"""What goes into a copy, and what a copy refuses to go into."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from holecard.node.backups import archive, copying
from holecard.node.backups.archive import BadBackup
from holecard.node.backups.checksum import Checksum
from holecard.node.storage import indexes
from holecard.node.storage.keys import NODES, TableKeys
from holecard.store.interface import Commit, Put, Score, StoreSetupError, StoreUnavailable
from holecard.store.opening import open_whole_store
from holecard.store.redis.reading import INDEX_PAGE
from holecard.store.whole import DocumentRow, IndexRow, LogRow
from tests.backups.sites import (
    DAY,
    EVERY_BYTE,
    backup_of,
    by_way_of_a_file,
    fill_with_unknown_kinds,
    migrate,
    opened,
    restore,
    rows_of,
)
from tests.store.observing import refusal
from tests.support.redis import RedisServer, SentinelSetup
from tests.support.server import serving

KINDS = ["sqlite", "redis"]
each_way = pytest.mark.parametrize("copy", [migrate, by_way_of_a_file])
each_kind = pytest.mark.parametrize("kind", KINDS)


class PowerCut(Exception):
    pass


def at(wanted, act):
    """A listener to progress that acts when a step begins."""
    pending = [act]
    return lambda step, _: pending and step == wanted and pending.pop()()


def cut_the_power():
    raise PowerCut


@pytest.fixture
async def site(new_store):
    await fill_with_unknown_kinds(url := new_store("sqlite"))
    return url


@each_way
@each_kind
@pytest.mark.parametrize("target_kind", KINDS)
async def test_keys_of_any_kind_carry_over_with_their_times(new_store, copy, kind, target_kind):
    source, target = new_store(kind), new_store(target_kind)
    await fill_with_unknown_kinds(source)
    before = await rows_of(source)
    assert (await copy(source, target)).counts.rows == 19
    assert await rows_of(target) == before == await rows_of(source)

    (lone,) = (row for row in before if row.key == "lone:key")
    assert lone.expires_at == pytest.approx(time.time() * 1000 + DAY, abs=60_000)
    async with opened(target) as store:
        assert await store.read("novel:{2}:kept") == [("v1", EVERY_BYTE)]
        assert await store.read_log("novel:{2}:log", before=8, limit=9) == [b"a", b"\0b"]
        assert await store.read_index("novel:{2}:index", 0, 2**53, 9) == [(2**53, "z")]


async def test_what_has_expired_since_the_backup_is_not_restored(site, new_store, monkeypatch):
    backup = await backup_of(site)
    monkeypatch.setattr(copying, "_now", lambda: int(time.time() * 1000) + 2 * DAY)
    await restore(backup, target := new_store("sqlite"))
    assert {r.key for r in await rows_of(site)} - {r.key for r in await rows_of(target)} == {
        "lone:key"
    }


async def test_an_index_too_large_to_read_at_once_carries_over(new_store):
    source, target = new_store("redis"), new_store("sqlite")
    scores = [Score("big:{1}:index", f"m{n}", n % 7) for n in range(2 * INDEX_PAGE + 5)]
    async with opened(source) as store:
        await store.commit(Commit("big:{1}", scores=scores))
    await by_way_of_a_file(source, target)
    assert set(await rows_of(target)) == {IndexRow(s.key, s.member, s.score) for s in scores}


async def test_a_damaged_table_is_copied_as_it_is_and_counted(new_store):
    source, target, table = new_store("sqlite"), new_store("redis"), TableKeys("BROKEN")
    async with opened(source) as store:
        await store.commit(Commit(table.partition, puts=[Put(table.state, "v", b"\1junk")]))
    assert (await migrate(source, target)).unreadable == 1
    async with opened(target) as store:
        assert await store.read(table.state) == [("v", b"\1junk")]
        assert await indexes.read_all_tables(store) == ["BROKEN"]


@each_way
@each_kind
async def test_a_target_that_holds_data_is_left_as_it_is(site, new_store, copy, kind):
    await fill_with_unknown_kinds(target := new_store(kind), 1)
    before = await rows_of(target)
    with pytest.raises(StoreSetupError, match="already holds a site"):
        await copy(site, target)
    assert await rows_of(target) == before


async def test_another_program_s_keys_are_neither_in_the_way_nor_copied(site, redis, new_store):
    redis.command("SET", "shop:basket", "3")
    await migrate(site, redis.url)
    await migrate(redis.url, target := new_store("sqlite"))
    assert await rows_of(target) == await rows_of(site)
    assert redis.command("GET", "shop:basket") == b"3"


@each_kind
async def test_a_running_site_is_refused_as_either_end(site, new_store, kind):
    running, empty = new_store(kind), new_store("sqlite")
    with serving(running):
        for attempt in (migrate(running, empty), migrate(site, running)):
            with pytest.raises(StoreSetupError, match="server is running"):
                await attempt
        with pytest.raises(StoreSetupError, match="server is running"):
            await by_way_of_a_file(site, running)
    assert (await migrate(running, empty)).counts.tables == 3


async def test_a_migration_fails_if_a_node_starts_on_its_source_meanwhile(new_store):
    await fill_with_unknown_kinds(source := new_store("redis"))
    node, target = serving(source), new_store("sqlite")
    with pytest.raises(StoreSetupError, match="server is running"):
        await migrate(source, target, at("Checking the store", node.__enter__))
    node.__exit__(None, None, None)
    assert "only part of a site" in await refusal(target)


@each_kind
async def test_a_store_is_not_migrated_to_itself_nor_from_nothing(new_store, kind):
    url = new_store(kind)
    with pytest.raises(StoreSetupError, match="the same store"):
        await migrate(url, url)
    with pytest.raises(StoreSetupError, match=r"There is no (site|store) at"):
        await migrate(url, new_store("redis"))


@each_kind
@pytest.mark.parametrize("step", ["Writing", "Checking the store"])
async def test_an_interrupted_copy_is_no_site_until_it_is_run_again(site, new_store, kind, step):
    await fill_with_unknown_kinds(larger := new_store("sqlite"), 5)
    with pytest.raises(PowerCut):
        await migrate(larger, target := new_store(kind), at(step, cut_the_power))
    assert "only part of a site" in await refusal(target)
    assert "only part of a site" in await refusal(target, as_tool=True)
    with pytest.raises(StoreSetupError, match="only part of a site"):
        await backup_of(target)
    await migrate(site, target)
    assert await rows_of(target) == await rows_of(site)


@each_kind
async def test_two_copies_cannot_fill_one_store(site, new_store, kind):
    async with open_whole_store(target := new_store(kind), NODES, to_fill=True):
        with pytest.raises(StoreSetupError, match=r"Another restore|is running"):
            await migrate(site, target)


@pytest.mark.parametrize(
    "mishap",
    [
        ("DEL", "holecard:lone:key"),
        ("PERSIST", "holecard:lone:key"),
        ("APPEND", "holecard:novel:{0}:kept", "!"),
        ("SET", "holecard:stray", "v\0"),
    ],
)
async def test_a_store_that_did_not_keep_what_was_written_is_no_site(site, redis, mishap):
    with pytest.raises(StoreUnavailable, match="does not hold what was written"):
        await migrate(site, redis.url, at("Writing", lambda: redis.command(*mishap)))
    assert "only part of a site" in await refusal(redis.url)


def test_the_check_passes_over_only_what_may_have_expired():
    def is_missed(row, seconds):
        (written := Checksum(0)).add([row])
        return not written.matches(Checksum(0), seconds * 1000)

    receipt = DocumentRow("receipt", "v", 150_000, b"")
    assert is_missed(receipt, 10)
    assert not is_missed(receipt, 150)
    assert is_missed(LogRow("log", 1, b""), 10**6)


async def test_a_full_redis_says_so(site):
    with RedisServer("maxmemory 1") as full, pytest.raises(StoreUnavailable, match="out of memory"):
        await migrate(site, full.url)


async def test_a_confined_user_can_copy_both_ways(site, new_store):
    user = "user holecard on >pw ~holecard:* &holecard:* +@all -@dangerous +info"
    with RedisServer(user) as server:
        await migrate(site, url := server.url.replace("//", "//holecard:pw@"))
        await by_way_of_a_file(url, target := new_store("sqlite"))
    assert await rows_of(target) == await rows_of(site)


async def test_under_sentinel_a_copy_ends_once_the_replica_has_it(site):
    with SentinelSetup(sentinels=1) as setup:
        await copying.migrate(site, setup.url, 1, lambda *_: None)
        assert setup.replicas[0].command("GET", "holecard::format") == b"2"
        assert await rows_of(setup.url) == await rows_of(site)


async def test_sqlite_is_backed_up_as_of_one_instant_while_it_is_written(site, new_store):
    def delete_the_logs():
        with closing(sqlite3.connect(site.removeprefix("sqlite:///"))) as other, other:
            other.execute("DELETE FROM logs")

    before, backup = await rows_of(site), await backup_of(site, at("Reading", delete_the_logs))
    await restore(backup, target := new_store("sqlite"))
    assert await rows_of(target) == before != await rows_of(site)


async def why_refused(content, target):
    with pytest.raises(BadBackup) as caught:
        await restore(content, target)
    assert not await asyncio.to_thread(Path(target.removeprefix("sqlite:///")).exists)
    return str(caught.value)


async def test_a_file_cut_short_anywhere_is_refused_before_anything_is_written(site, new_store):
    backup, target = await backup_of(site), new_store("sqlite")
    for length in range(1, len(backup)):
        assert "cut short" in await why_refused(backup[:length], target) or length == 19


async def test_a_changed_byte_anywhere_is_refused_or_changes_nothing(site, new_store):
    backup, target = await backup_of(site), new_store("sqlite")
    gzip_s_time_and_system = range(22, 28)
    for place in {*range(len(backup))} - {*gzip_s_time_and_system}:
        await why_refused(
            backup[:place] + bytes([backup[place] ^ 255]) + backup[place + 1 :], target
        )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "is empty"),
        (lambda _: b"Dear diary", "is not a Holecard backup."),
        (lambda _: b"SQLite format 3\0\x10\0\2\2", "use `holecard migrate`"),
        (lambda _: b"REDIS0010", "a snapshot of Redis"),
        (lambda backup: backup.partition(b"\n")[2], "unpack it first"),
        (lambda backup: backup.replace(b"\n", b"\r\n"), "through a terminal"),
        (lambda backup: backup + backup, "is damaged"),
        (lambda backup: backup.replace(b"backup 1", b"backup 2", 1), "later release"),
    ],
)
async def test_a_foreign_file_is_refused_with_its_cause(site, new_store, spoil, cause):
    assert cause in await why_refused(spoil(await backup_of(site)), new_store("sqlite"))


async def test_a_backup_by_a_later_release_is_refused(site, new_store, monkeypatch):
    backup = await backup_of(site)
    monkeypatch.setattr(archive, "__version__", "0.1.9")
    assert "later release" in await why_refused(backup, new_store("sqlite"))
