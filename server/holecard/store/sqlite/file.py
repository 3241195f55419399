"""Claiming, checking, creating and upgrading the database file."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from holecard.store.interface import (
    FORMAT_1_DEADLINES,
    STORE_FORMAT,
    UNFINISHED,
    StoreSetupError,
    StoreUnavailable,
    refuse_newer_format,
)
from holecard.store.whole import HoldsData

_APPLICATION_ID = int.from_bytes(b"Hole")
_BUSY_SECONDS = 1.0
_DOCUMENTS_AND_LOGS = """
CREATE TABLE documents (
    key TEXT PRIMARY KEY, version TEXT NOT NULL, expires_at INTEGER, value BLOB NOT NULL
);
CREATE INDEX documents_by_expiry ON documents (expires_at) WHERE expires_at IS NOT NULL;
CREATE TABLE logs (log TEXT NOT NULL, position INTEGER NOT NULL, value BLOB NOT NULL);
CREATE INDEX logs_in_order ON logs (log, position);
"""
_INDEXES = """
CREATE TABLE indexes (
    key TEXT NOT NULL, member TEXT NOT NULL, score INTEGER NOT NULL, PRIMARY KEY (key, member)
) WITHOUT ROWID;
CREATE INDEX indexes_in_order ON indexes (key, score);
"""
_DUES = f"SELECT '{FORMAT_1_DEADLINES}', key, due_at FROM dues"
_UPGRADES = {
    0: _DOCUMENTS_AND_LOGS + _INDEXES,
    1: f"{_INDEXES} INSERT INTO indexes {_DUES}; DROP TABLE dues; DROP TABLE listings;",
    # SQLite opens a read-only file without complaint, so this too ends in a write.
    STORE_FORMAT: "",
    UNFINISHED: "DELETE FROM documents; DELETE FROM logs; DELETE FROM indexes;",
}


class FileInUse(StoreSetupError):
    pass


class DatabaseFile:
    """Everything here blocks. Opening raises `StoreSetupError`."""

    def __init__(self, path: Path, *, as_tool: bool, to_fill: bool = False) -> None:
        self._to_fill = to_fill
        self._inodes: dict[Path, int | None] = {}
        self._path = path = path.resolve()
        try:
            with ExitStack() as self._held:
                self.connection = self._open_as_tool() if as_tool else self._claim()
                self._held = self._held.pop_all()
        except OSError as error:
            raise StoreSetupError(f"Cannot write to {path}: {error.strerror}.") from None
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise StoreSetupError(f"{path} is not an SQLite database.") from None
            raise StoreSetupError(f"Cannot use {path} as the store: {error}.") from None

    def close(self) -> None:
        self._held.close()

    def hold_lock(self) -> None:
        """For a tool. Raises `FileInUse` if a server runs."""
        if Path(f"{self._path}.lock") not in self._inodes:
            try:
                self._lock()
            except (OSError, sqlite3.Error) as error:
                raise StoreSetupError(f"Cannot lock {self._path}: {error}.") from None

    def check_still_there(self) -> None:
        """SQLite goes on writing to a file that was deleted, and all of that is lost."""
        for path, inode in self._inodes.items():
            if _inode_of(path) == inode:
                continue
            if path.suffix != ".lock":
                raise StoreUnavailable(f"{path} was deleted or replaced. Restart the server.")
            try:
                self._lock()
            except (StoreSetupError, OSError) as error:
                raise StoreUnavailable(str(error)) from None

    def _claim(self) -> sqlite3.Connection:
        path = self._path
        if path.is_dir():
            raise StoreSetupError(f"{path} is a folder; the store needs a file's name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        self._inodes = dict.fromkeys((path, Path(f"{path}-wal")))
        self._lock()
        connection = self._connect(path, _BUSY_SECONDS)
        found = self._format_of(connection)
        if self._to_fill and found not in (0, UNFINISHED):
            raise HoldsData(path, "Name a new file, or move this one away.")
        upgrade, self.format = _UPGRADES[found], UNFINISHED if self._to_fill else STORE_FORMAT
        # With less than FULL, or on macOS without fullfsync, a power cut could take back commits.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 3000;"
            f"PRAGMA journal_size_limit = {16 * 2**20}; BEGIN IMMEDIATE; {upgrade}"
            f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {self.format};"
            "COMMIT;"
        )
        if self._to_fill:
            connection.execute("PRAGMA synchronous = NORMAL")  # Until the last commit.
        self._inodes = {file: _inode_of(file) for file in self._inodes}
        return connection

    def _open_as_tool(self) -> sqlite3.Connection:
        connection = self._connect(self._path, 5 * _BUSY_SECONDS)
        self.format = self._format_of(connection)
        if self.format == 0:
            raise StoreSetupError(f"{self._path} is not a Holecard store.")
        if self.format == 1:
            connection.execute(f"CREATE TEMP VIEW indexes (key, member, score) AS {_DUES}")
        return connection

    def _connect(self, path: Path, busy_seconds: float) -> sqlite3.Connection:
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)  # Whoever reads the store knows the next card.
        # A store that was never closed is finalised on the main thread.
        connection = sqlite3.connect(
            path,
            busy_seconds,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=512,  # Each size of batch has statements of its own.
        )
        return self._held.enter_context(closing(connection))

    def _lock(self) -> None:
        # SQLite's own lock works on every OS and dies with the process. It is taken on a second
        # file so that a backup can still read the first.
        lock = self._connect(path := Path(f"{self._path}.lock"), 0)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise FileInUse(
                f"Another Holecard process is using {self._path}. "
                "To run several, give them one Redis: --store redis://HOST:PORT."
            ) from None
        self._inodes[path] = _inode_of(path)

    def _format_of(self, connection: sqlite3.Connection) -> int:
        """0 for an empty file."""
        application, found, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application == 0 and tables == 0:
            return 0
        if application != _APPLICATION_ID:
            raise StoreSetupError(
                f"{self._path} is another program's database, not a Holecard store."
            )
        if not (self._to_fill and found == UNFINISHED):
            refuse_newer_format(found, str(self._path))
        return int(found)


def _inode_of(path: Path) -> int | None:
    return path.stat().st_ino if path.exists() else None
