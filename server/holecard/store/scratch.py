"""Room on disk for notes that grow with the data."""

import sqlite3


def scratch_database(schema: str) -> sqlite3.Connection:
    """Beyond a small cache it lives in a temporary file, which goes when the process does."""
    connection = sqlite3.connect("")
    connection.executescript(f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -1000; {schema}")
    return connection
