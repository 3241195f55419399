import asyncio
import os
import resource
import sqlite3
import sys
import threading
from contextlib import asynccontextmanager, closing, contextmanager

import pytest

from holecard.store.interface import StoreUnavailable
from holecard.store.opening import describe_store
from holecard.store.sqlite import store as sqlite_store
from holecard.store.sqlite.database import Database
from holecard.store.sqlite.file import DatabaseFile
from tests.store.observing import (
    answers,
    fails_without_waiting,
    index_of,
    refusal,
    score,
    until,
    until_back,
    value_of,
    write,
)

COUNTING_PROCESS = """
import asyncio, itertools, sys
from holecard.store.interface import Commit, Put
from holecard.store.opening import open_store

async def main():
    store = await open_store(sys.argv[1])
    for n in itertools.count():
        await store.commit(Commit("t", puts=[Put(f"t:{key}", "v1", b"%d" % n) for key in "ab"]))
        print(n, flush=True)

asyncio.run(main())
"""


@pytest.fixture
def url(path):
    return f"sqlite:///{path}"


@pytest.fixture
async def store(opened, url):
    return await opened(url)


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


@asynccontextmanager
async def counting_process(url):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", COUNTING_PROCESS, url, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await process.stdout.readline() == b"0\n"
        yield process
    finally:
        process.kill()
        await process.wait()


@contextmanager
def files_limited_to(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


async def test_the_default_is_a_private_file_in_the_data_folder(opened, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    await opened(None)
    (file,) = tmp_path.rglob("holecard/holecard.db")
    assert describe_store(None) == f"sqlite:///{file}"
    assert {each.stat().st_mode & 0o777 for each in file.parent.iterdir()} == {0o600}


def test_every_commit_is_synced_to_a_write_ahead_log(path):
    with closing(DatabaseFile(path, as_tool=False)) as file:
        connection = file.connection
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


async def test_a_second_process_is_pointed_to_redis(url):
    async with counting_process(url):
        assert "--store redis://" in await refusal(url)


async def test_a_link_to_the_file_is_the_same_store(store, path, tmp_path):
    (tmp_path / "alias.db").symlink_to(path)
    assert "Another Holecard process" in await refusal(f"sqlite:///{tmp_path}/alias.db")
    await store.ping()


async def test_kill_9_frees_the_file_and_loses_nothing_acknowledged(opened, url):
    async with counting_process(url) as process:
        for _ in range(20):
            last = await process.stdout.readline()
    acknowledged = int((last + await process.stdout.read()).split()[-1])
    a, b = await (await opened(url)).read("t:a", "t:b")
    assert a == b
    assert int(a.value) >= acknowledged


async def test_a_file_that_is_not_sqlite_is_refused_untouched(path, url):
    path.write_text("A shopping list. " * 20)
    assert "not an SQLite database" in await refusal(url)
    assert path.read_text() == "A shopping list. " * 20


async def test_another_programs_database_is_refused_untouched(path, url):
    with connect(path) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert "another program's database" in await refusal(url)
    assert path.read_bytes() == before


async def test_a_folder_is_refused(tmp_path):
    assert "is a folder" in await refusal(f"sqlite:///{tmp_path}")


async def test_a_place_that_cannot_be_written_is_refused(path):
    path.touch()
    assert (await refusal(f"sqlite:///{path}/below/a.db")).startswith("Cannot write to")


async def test_a_file_that_takes_no_writes_is_refused(store, url):
    await store.close()
    with files_limited_to(0):
        line = await refusal(url)
    assert line.startswith("Cannot use")


async def test_there_are_no_replicas_to_wait_for(url):
    assert "needs a Redis store" in await refusal(url, wait_replicas=1)


async def test_the_commits_of_a_tick_share_a_transaction_off_the_loop(store, monkeypatch):
    transactions, commit_all = [], Database.commit_all

    def noting(database, commits):
        transactions.append((len(commits), threading.current_thread() is threading.main_thread()))
        return commit_all(database, commits)

    monkeypatch.setattr(Database, "commit_all", noting)
    await asyncio.gather(*(store.commit(write(str(n))) for n in range(100)))
    assert transactions == [(100, False)]


async def test_expired_documents_leave_the_file(store, path):
    await asyncio.gather(*(store.commit(write(str(n), ttl_ms=1)) for n in range(2500)))
    await store.commit(write("kept", ttl_ms=600_000))
    with connect(path) as reader:
        await until(lambda: reader.execute("SELECT key FROM documents").fetchall() == [("kept",)])


def test_a_commit_takes_the_write_lock_before_it_reads(path):
    statements = []
    with closing(DatabaseFile(path, as_tool=False)) as file:
        connection = file.connection
        connection.set_trace_callback(statements.append)
        Database(connection).commit_all([write(expect=[("table", None)])])
    assert statements[0] == "BEGIN IMMEDIATE"


async def test_a_stranger_holding_the_write_lock_is_an_outage(store, path):
    with connect(path) as stranger:
        stranger.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreUnavailable, match="locked"):
            await store.commit(write(expect=[("table", None)]))
    assert await store.commit(write(expect=[("table", None)]))


async def test_a_backup_can_be_taken_while_the_store_is_open(store, opened, path, tmp_path):
    await store.commit(write())
    with connect(path) as reader:
        reader.execute("VACUUM INTO ?", (f"{tmp_path}/backup.db",))
    assert await value_of(await opened(f"sqlite:///{tmp_path}/backup.db")) == b"state"


async def test_a_full_disk_stops_commits_whole_until_there_is_room(store, path):
    await store.commit(write())
    too_big = write(value=os.urandom(100_000), scores=[score("table", 1)])
    with files_limited_to(path.with_name(f"{path.name}-wal").stat().st_size + 50_000):
        commit, read = await asyncio.gather(
            store.commit(too_big), value_of(store), return_exceptions=True
        )
        healthy = await answers(store)
    assert isinstance(commit, StoreUnavailable)
    assert (read, healthy) == (b"state", False)
    assert await index_of(store) == []
    await store.ping()
    assert await store.commit(too_big)


async def test_a_hung_disk_is_an_outage_and_a_late_commit_still_lands(store, monkeypatch):
    disk_answers, commit_all = threading.Event(), Database.commit_all
    monkeypatch.setattr(sqlite_store, "_PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(
        Database, "commit_all", lambda *arguments: disk_answers.wait(30) and commit_all(*arguments)
    )
    with pytest.raises(StoreUnavailable, match="does not answer"):
        await store.commit(write(value=b"late"))
    assert await fails_without_waiting(store.read("table"))
    monkeypatch.undo()
    disk_answers.set()
    await until_back(store)
    assert await value_of(store) == b"late"


@pytest.mark.parametrize("ending", ["", "-wal"])
async def test_a_deleted_file_is_an_outage_that_lasts(store, path, ending):
    await store.commit(write())
    path.with_name(path.name + ending).unlink()
    for call in (store.ping, lambda: store.commit(write()), store.ping):
        with pytest.raises(StoreUnavailable, match="deleted or replaced"):
            await call()


async def test_a_visitor_creates_nothing_and_takes_no_lock(opened, path, url):
    assert "There is no store" in await refusal(url, as_tool=True)
    assert list(path.parent.iterdir()) == []
    store = await opened(url)
    await (await opened(url, as_tool=True)).commit(write())
    assert await value_of(store) == b"state"
