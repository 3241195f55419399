"""An SQLite store as a whole. It blocks, since a copy has nothing else to do meanwhile."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec.structs import astuple

from holecard.store.interface import STORE_FORMAT, StoreUnavailable
from holecard.store.sqlite.file import DatabaseFile, FileInUse
from holecard.store.whole import (
    Chunk,
    DocumentRow,
    IndexRow,
    LiveReading,
    LogRow,
    Row,
    SiteIsRunning,
    WholeStore,
)

_ROWS_A_CHUNK = 200
_TABLES: dict[type[Row], tuple[str, str]] = {
    DocumentRow: ("documents", "key, version, expires_at, value"),
    LogRow: ("logs", "log, position, value"),
    IndexRow: ("indexes", "key, member, score"),
}


@contextmanager
def open_whole_sqlite(path: Path, *, to_fill: bool) -> Iterator[WholeStore]:
    try:
        with closing(DatabaseFile(path, as_tool=not to_fill, to_fill=to_fill)) as file:
            yield _WholeSqlite(file, path)
    except FileInUse:
        raise SiteIsRunning(path) from None


class _WholeSqlite(WholeStore):
    reads_one_instant = True

    def __init__(self, file: DatabaseFile, path: Path) -> None:
        self.format = file.format
        self._file = file
        self._path = path
        self._connection = file.connection

    async def read(self, live: LiveReading | None = None) -> AsyncGenerator[Chunk, None]:
        """One transaction, and so one instant. In WAL mode it holds up no writer."""
        execute, now = self._connection.execute, time.time_ns() // 1_000_000
        with self._transaction():
            counts = (execute(f"SELECT count(*) FROM {table}") for table, _ in _TABLES.values())
            total, done = sum(count.fetchone()[0] for count in counts), 0
            for kind, (table, columns) in _TABLES.items():
                alive = f"WHERE coalesce(expires_at > {now}, 1)" if kind is DocumentRow else ""
                cursor = execute(f"SELECT {columns} FROM {table} {alive}")
                while rows := cursor.fetchmany(_ROWS_A_CHUNK):
                    done += len(rows)
                    yield Chunk([kind(*row) for row in rows], done / total)
                    await asyncio.sleep(0)  # Lets Ctrl-C in.

    async def check_stopped(self) -> None:
        """Also keeps a server from starting, until this store is closed."""
        self._file.hold_lock()

    async def write(self, rows: Sequence[Row]) -> None:
        with self._transaction():
            for kind, (table, columns) in _TABLES.items():
                marks = ", ".join("?" * len(columns.split()))
                self._connection.executemany(
                    f"REPLACE INTO {table} ({columns}) VALUES ({marks})",
                    (astuple(row) for row in rows if type(row) is kind),
                )
        await asyncio.sleep(0)

    async def finish(self) -> None:
        self._file.check_still_there()
        self._connection.execute("PRAGMA synchronous = FULL")
        with self._transaction():
            self._connection.execute(f"PRAGMA user_version = {STORE_FORMAT}")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            self._connection.execute("BEGIN")
            with self._connection:
                yield
        except sqlite3.Error as error:
            raise StoreUnavailable(f"SQLite failed on {self._path}: {error}.") from None
