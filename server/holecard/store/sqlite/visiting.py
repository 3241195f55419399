"""Opening an SQLite store beside the process that may hold it, for the operator's commands."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from holecard.store.format import refuse_newer_format
from holecard.store.interface import StoreSetupError
from holecard.store.sqlite.database import Database
from holecard.store.sqlite.store import SqliteStore


def visit_store(path: Path) -> SqliteStore:
    """It takes no lock and creates no store. The holder does not hear what a visitor publishes."""
    with ExitStack() as held:
        try:
            if not path.is_file():
                raise StoreSetupError(f"There is no store at {path}. Name yours with --store.")
            connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            held.enter_context(closing(connection))
            found_format, is_ours = connection.execute(
                "SELECT user_version, application_id = ? FROM pragma_user_version,"
                " pragma_application_id",
                [int.from_bytes(b"Hole")],
            ).fetchone()
        except (OSError, sqlite3.Error) as error:
            raise StoreSetupError(f"Cannot use {path} as the store: {error}.") from None
        if not is_ours:
            raise StoreSetupError(f"{path} is not a Holecard store.")
        refuse_newer_format(found_format, str(path))
        return SqliteStore(Database(connection), ThreadPoolExecutor(1), held.pop_all())
