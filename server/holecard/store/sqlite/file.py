"""Claiming, checking and creating the database file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from holecard.store.format import STORE_FORMAT, refuse_newer_format
from holecard.store.interface import StoreSetupError

_APPLICATION_ID = int.from_bytes(b"Hole")
_BUSY_SECONDS = 1.0
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE documents (
    key TEXT PRIMARY KEY, version TEXT NOT NULL, expires_at INTEGER, value BLOB NOT NULL
);
CREATE INDEX documents_by_expiry ON documents (expires_at) WHERE expires_at IS NOT NULL;
CREATE TABLE logs (log TEXT NOT NULL, position INTEGER NOT NULL, value BLOB NOT NULL);
CREATE INDEX logs_in_order ON logs (log, position);
CREATE TABLE listings (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE dues (key TEXT PRIMARY KEY, due_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX dues_in_order ON dues (due_at);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {STORE_FORMAT};
COMMIT;
"""


@contextmanager
def claim_database(path: Path) -> Iterator[sqlite3.Connection]:
    """Hold the file for this process alone. Raises `StoreSetupError`."""
    with ExitStack() as held:
        try:
            path = path.resolve()
            if path.is_dir():
                raise StoreSetupError(f"{path} is a folder; the store needs a file's name.")
            path.parent.mkdir(parents=True, exist_ok=True)
            _lock(held.enter_context(_connect(Path(f"{path}.lock"), busy_seconds=0)), path)
            connection = held.enter_context(_connect(path, busy_seconds=_BUSY_SECONDS))
            _prepare(connection, path)
        except OSError as error:
            raise StoreSetupError(f"Cannot write to {path}: {error.strerror}.") from None
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise StoreSetupError(f"{path} is not an SQLite database.") from None
            raise StoreSetupError(f"Cannot use {path} as the store: {error}.") from None
        yield connection


def _connect(path: Path, *, busy_seconds: float) -> closing[sqlite3.Connection]:
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)  # Whoever reads the store knows the next card.
    # A store that was never closed is finalised on the main thread.
    return closing(
        sqlite3.connect(path, timeout=busy_seconds, isolation_level=None, check_same_thread=False)
    )


def _lock(lock_file: sqlite3.Connection, path: Path) -> None:
    # SQLite's own lock works on every OS and dies with the process. It is taken on a second
    # file so that a backup can still read the first.
    try:
        lock_file.execute("PRAGMA journal_mode = OFF")
        lock_file.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreSetupError(
            f"Another Holecard process is using {path}. "
            "To run several, give them one Redis: --store redis://HOST:PORT."
        ) from None


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    application, found_format, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    is_new = application == 0 and tables == 0
    if not is_new and application != _APPLICATION_ID:
        raise StoreSetupError(f"{path} is another program's database, not a Holecard store.")
    refuse_newer_format(found_format, str(path))

    connection.execute("PRAGMA journal_mode = WAL")
    # NORMAL would let a power cut take back commits that players have seen.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute(f"PRAGMA journal_size_limit = {16 * 2**20}")
    if is_new:
        connection.executescript(_SCHEMA)
    else:
        # SQLite opens a read-only file without complaint, so try a write.
        connection.execute(f"PRAGMA user_version = {STORE_FORMAT}")
