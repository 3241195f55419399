"""The store on SQLite: batches go to one thread, and messages stay in the process."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias, TypeVar, cast

from holecard.store.backlog import Backlog, Batch, answer, fail
from holecard.store.interface import Commit, Document, Listener, Put, StoreUnavailable
from holecard.store.sqlite.database import Database
from holecard.store.sqlite.file import claim_database

logger = logging.getLogger(__name__)

_ResultT = TypeVar("_ResultT")
_Query: TypeAlias = Callable[[], object]

_PATIENCE_SECONDS = 4.0
_SWEEP_SECONDS = 1.0
_SWEEP_ROWS = 1000
_ROOM_TO_RECOVER = 256 * 1024
_CLOSED = "The store is closed."


class _Results(NamedTuple):
    commits: Sequence[bool | Exception]
    documents: list[Document | None] | Exception
    queries: list[object]


def _attempt(work: Callable[..., _ResultT], *arguments: object) -> _ResultT | Exception:
    try:
        return work(*arguments)
    except sqlite3.Error as error:
        return StoreUnavailable(f"SQLite failed: {error}.")
    except Exception as error:
        return error


class SqliteStore:
    @classmethod
    async def open(cls, path: Path) -> Self:
        thread, held = ThreadPoolExecutor(1, thread_name_prefix="sqlite"), ExitStack()
        try:
            claiming = thread.submit(held.enter_context, claim_database(path))
            connection = await asyncio.wrap_future(claiming)
        except BaseException:
            thread.submit(held.close)
            thread.shutdown(wait=False)
            raise
        return cls(Database(connection), thread, held)

    def __init__(self, database: Database, thread: ThreadPoolExecutor, held: ExitStack) -> None:
        self._database = database
        self._thread = thread
        self._held = held
        self._backlog: Backlog[Commit, _Query] = Backlog()
        self._listeners: dict[str, Listener] = {}
        self._writes_fail = False
        self._closing: asyncio.Future[None] | None = None
        self._tasks = [asyncio.create_task(self._serve()), asyncio.create_task(self._sweep())]

    async def read(self, *keys: str) -> list[Document | None]:
        return await self._backlog.read(keys)

    async def commit(self, commit: Commit) -> bool:
        return await self._backlog.commit(commit)

    async def read_log(self, log: str, *, before: int | None, limit: int) -> list[bytes]:
        return await self._query(lambda: self._database.read_log(log, before, limit))

    async def read_listings(self, *, after: str, limit: int) -> list[tuple[str, bytes]]:
        return await self._query(lambda: self._database.read_listings(after, limit))

    async def read_due(self, *, until: int, limit: int, skip: int = 0) -> list[tuple[str, int]]:
        return await self._query(lambda: self._database.read_due(until, limit, skip))

    async def subscribe(self, channel: str, listener: Listener) -> None:
        if self._closing is not None:
            raise StoreUnavailable(_CLOSED)
        self._listeners[channel] = listener

    def unsubscribe(self, channel: str) -> None:
        self._listeners.pop(channel, None)

    async def ping(self) -> None:
        # Only a write shows that writing works, and a full disk may still take a tiny one.
        filler = bytes(_ROOM_TO_RECOVER if self._writes_fail else 0)
        await self.commit(Commit(puts=[Put(":ping", "", filler, ttl_ms=0)]))
        if filler:
            self._writes_fail = False

    async def close(self) -> None:
        if self._closing is None:
            self._backlog.refuse(_CLOSED)
            self._listeners.clear()
            for task in self._tasks:
                task.cancel()
            self._closing = asyncio.wrap_future(self._thread.submit(self._held.close))
            self._thread.shutdown(wait=False)
        await asyncio.wait([self._closing, *self._tasks])

    async def _query(self, query: Callable[[], _ResultT]) -> _ResultT:
        return cast(_ResultT, await self._backlog.query(query))

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            batch = await self._backlog.take()
            alarm = loop.call_later(_PATIENCE_SECONDS, self._give_up, batch)
            try:
                results = await loop.run_in_executor(self._thread, self._run, batch)
            except asyncio.CancelledError:
                fail(batch.futures(), _CLOSED)
                raise
            finally:
                alarm.cancel()
            self._backlog.accept()
            self._deliver(batch, results)

    def _give_up(self, batch: Batch[Commit, _Query]) -> None:
        reason = "The disk under SQLite does not answer."
        logger.warning(reason)
        fail(batch.futures(), reason)
        self._backlog.refuse(reason)

    def _run(self, batch: Batch[Commit, _Query]) -> _Results:
        """On the thread. Reads go on when writes fail."""
        return _Results(
            self._commit_all([commit for commit, _ in batch.commits]) if batch.commits else [],
            _attempt(self._database.read, batch.keys_to_read()),
            [_attempt(query) for query, _ in batch.queries],
        )

    def _commit_all(self, commits: list[Commit]) -> Sequence[bool | Exception]:
        try:
            return self._database.commit_all(commits)
        except sqlite3.Error as error:
            if isinstance(error, sqlite3.OperationalError) or len(commits) == 1:
                return [StoreUnavailable(f"SQLite failed: {error}.") for _ in commits]
        except Exception as error:
            if len(commits) == 1:
                return [error]
        # One of them is at fault, and must not take the others with it.
        return [self._commit_all([commit])[0] for commit in commits]

    def _deliver(self, batch: Batch[Commit, _Query], results: _Results) -> None:
        for (commit, future), outcome in zip(batch.commits, results.commits, strict=True):
            if outcome is True and commit.echo:
                self._publish(commit)
            elif isinstance(outcome, StoreUnavailable) and not self._writes_fail:
                self._writes_fail = True
                logger.warning("The store takes no commits. %s", outcome)
            answer(future, outcome)
        if isinstance(results.documents, Exception):
            fail((future for _, future in batch.reads), str(results.documents))
        else:
            batch.answer_reads(results.documents)
        for (_, query_future), result in zip(batch.queries, results.queries, strict=True):
            answer(query_future, result)

    def _publish(self, commit: Commit) -> None:
        for channel, message in commit.publishes:
            if (listener := self._listeners.get(channel)) is not None:
                try:
                    listener.on_message(message)
                except Exception:
                    logger.exception("A listener failed.")

    async def _sweep(self) -> None:
        """Reads already skip what has expired; this gives its room back."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            with suppress(StoreUnavailable):
                while await self._query(self._remove_some_expired):
                    pass

    def _remove_some_expired(self) -> bool:
        return self._database.remove_expired(_SWEEP_ROWS) == _SWEEP_ROWS
