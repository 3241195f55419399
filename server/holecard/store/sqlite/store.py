"""The store on SQLite: batches go to one thread. With one node, nobody needs its messages."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar, cast

from holecard.store.batching import ROOM_TO_RECOVER, Batch, BatchQueue, answer
from holecard.store.interface import (
    Callback,
    Commit,
    Document,
    IndexEntry,
    Listener,
    Put,
    Store,
    StoreUnavailable,
)
from holecard.store.sqlite.database import Database
from holecard.store.sqlite.file import DatabaseFile

_ResultT = TypeVar("_ResultT")
_Query: TypeAlias = Callable[[], object]

_PATIENCE_SECONDS = 4.0
_SWEEP_SECONDS = 1.0
_SWEEP_ROWS = 1000
_CLOSED = "The store is closed."


def _attempt(work: Callable[..., _ResultT], *arguments: object) -> _ResultT | Exception:
    try:
        return work(*arguments)
    except sqlite3.Error as error:
        return StoreUnavailable(f"SQLite failed: {error}.")
    except Exception as error:
        return error


class SqliteStore(Store):
    @classmethod
    async def open(cls, path: Path, *, as_tool: bool = False) -> Self:
        return cls(await asyncio.to_thread(DatabaseFile, path, as_tool=as_tool))

    def __init__(self, file: DatabaseFile) -> None:
        self._file = file
        self._database = Database(file.connection)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._calls: BatchQueue[Commit, _Query] = BatchQueue()
        self._writes_fail = False
        self._is_file_gone = False
        self._closing: asyncio.Future[None] | None = None
        self._tasks = [asyncio.create_task(self._serve()), asyncio.create_task(self._sweep())]

    def submit(self, commit: Commit, done: Callback) -> None:
        self._calls.commit(commit, done)

    async def read(self, *keys: str) -> list[Document | None]:
        return await self._calls.read(keys)

    async def read_log(self, key: str, *, before: int | None, limit: int) -> list[bytes]:
        return await self._query(lambda: self._database.read_log(key, before, limit))

    async def read_index(self, key: str, lowest: int, highest: int, limit: int) -> list[IndexEntry]:
        return await self._query(lambda: self._database.read_index(key, lowest, highest, limit))

    async def scan(self, prefix: str) -> AsyncIterator[list[str]]:
        start = prefix
        while found := await self._query(partial(self._database.keys_from, start, prefix)):
            start = found[-1] + "\0"
            yield found

    async def subscribe(self, partition: str, listener: Listener) -> None:
        pass

    def unsubscribe(self, partition: str) -> None:
        pass

    async def ping(self) -> None:
        await self._query(self._check_file)
        # An empty commit takes the write lock and writes nothing, so an idle disk may sleep.
        filler = [Put("ping", "", bytes(ROOM_TO_RECOVER), 0)] if self._writes_fail else []
        await self.commit(Commit("ping", puts=filler))
        if filler:
            self._writes_fail = False

    async def close(self) -> None:
        if self._closing is None:
            self._calls.refuse(_CLOSED)
            for task in self._tasks:
                task.cancel()
            self._closing = asyncio.wrap_future(self._thread.submit(self._file.close))
            self._thread.shutdown(wait=False)
        await asyncio.wait([self._closing, *self._tasks])

    async def _query(self, query: Callable[[], _ResultT]) -> _ResultT:
        return cast(_ResultT, await self._calls.query(query))

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            batch = await self._calls.take()
            commits, queries = [c for c, _ in batch.commits], [q for q, _ in batch.queries]
            alarm = loop.call_later(_PATIENCE_SECONDS, self._give_up, batch)
            try:
                outcomes, documents, results = await loop.run_in_executor(
                    self._thread, self._run, commits, batch.keys_to_read(), queries
                )
            except asyncio.CancelledError:
                batch.fail(_CLOSED)
                raise
            finally:
                alarm.cancel()
            self._calls.accept()
            self._writes_fail |= bool(outcomes) and isinstance(outcomes[0], StoreUnavailable)
            answer(batch.commits, outcomes)
            batch.answer_reads(documents)
            answer(batch.queries, results)

    def _give_up(self, batch: Batch[Commit, _Query]) -> None:
        reason = "The disk under SQLite does not answer."
        self._calls.refuse(reason)
        batch.fail(reason)

    def _run(self, commits: list[Commit], keys: list[str], queries: list[_Query]) -> Any:
        """On the thread. Reads go on when writes fail."""
        outcomes = self._commit_all(commits) if commits else []
        return outcomes, _attempt(self._database.read, keys), [*map(_attempt, queries)]

    def _commit_all(self, commits: list[Commit]) -> Sequence[bool | Exception]:
        try:
            if self._is_file_gone:
                self._check_file()
            return self._database.commit_all(commits)
        except StoreUnavailable as error:
            return [StoreUnavailable(str(error)) for _ in commits]
        except sqlite3.Error as error:
            if isinstance(error, sqlite3.OperationalError) or len(commits) == 1:
                return [StoreUnavailable(f"SQLite failed: {error}.") for _ in commits]
        except Exception as error:
            if len(commits) == 1:
                return [error]
        # One of them is at fault, and must not take the others with it.
        return [self._commit_all([commit])[0] for commit in commits]

    def _check_file(self) -> None:
        self._is_file_gone = True
        self._file.check_still_there()
        self._is_file_gone = False

    async def _sweep(self) -> None:
        """Reads already skip what has expired; this gives its room back."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            with suppress(StoreUnavailable):
                while await self._query(self._remove_some_expired):
                    pass

    def _remove_some_expired(self) -> bool:
        return self._database.remove_expired(_SWEEP_ROWS) == _SWEEP_ROWS
