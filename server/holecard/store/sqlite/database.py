"""The SQL. Everything here blocks, and runs on the store's one thread.

After each statement that thread must win the GIL back from a busy event loop, which can take
milliseconds. So a batch is decided in Python and written with a few statements of many rows.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from msgspec.json import Decoder
from msgspec.structs import asdict

from holecard.store.interface import Append, Commit, Document, IndexEntry, LogEdit, Version

_ItemT = TypeVar("_ItemT")
_ROWS_A_STATEMENT = 64
# Unlike a REPLACE, this leaves the row and its index entries where they are.
_IN_PLACE = (
    "ON CONFLICT DO UPDATE SET"
    " version = excluded.version, expires_at = excluded.expires_at, value = excluded.value"
)
_ALIVE = "(expires_at IS NULL OR expires_at > ?)"
_read_versions = Decoder(dict[int, Version]).decode


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


def _chunks(items: Sequence[_ItemT]) -> Iterator[Sequence[_ItemT]]:
    for start in range(0, len(items), _ROWS_A_STATEMENT):
        yield items[start : start + _ROWS_A_STATEMENT]


def _marks(count: int, mark: str = "?") -> str:
    return ",".join([mark] * count)


@cache
def _select_versions(count: int) -> str:
    wanted = ",".join(f"('{place}', ?)" for place in range(count))
    return (
        f"SELECT json_group_object(column1, version) FROM (VALUES {wanted})"
        f" CROSS JOIN documents ON key = column2 WHERE {_ALIVE}"
    )


@dataclass
class _Changes:
    """The net effect of a batch's commits. A row of None is a removal."""

    now: int
    versions: dict[str, Version]
    stored_score: Callable[[str, str], int | None]
    documents: dict[str, tuple[str, Version, int | None, bytes] | None] = field(
        default_factory=dict
    )
    expiries: dict[str, int] = field(default_factory=dict)
    deleted_logs: list[str] = field(default_factory=list)
    appends: list[Append] = field(default_factory=list)
    edits: list[LogEdit] = field(default_factory=list)
    scores: dict[tuple[str, str], int | None] = field(default_factory=dict)

    def add(self, commit: Commit) -> bool:
        for key, version in commit.expect:
            if self.versions.get(key) != version:
                return False
        for each in commit.expect_scores:
            entry = each.key, each.member
            if self.scores.get(entry, self.stored_score(*entry)) != each.score:
                return False
        for put in commit.puts:
            expires_at = None if put.ttl_ms is None else self.now + put.ttl_ms
            self.versions[put.key] = put.version
            self.documents[put.key] = (put.key, put.version, expires_at, put.value)
            self.expiries.pop(put.key, None)
        for key, ttl_ms in commit.touches:
            if key in self.versions:
                self.expiries[key] = self.now + ttl_ms
        for key in commit.deletes:
            self.versions.pop(key, None)
            self.documents[key] = None
            self.deleted_logs.append(key)
            self.appends = [append for append in self.appends if append.key != key]
        self.appends += commit.appends
        self.edits += commit.edits
        for each in commit.scores:
            self.scores[each.key, each.member] = each.score
        return True


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._execute = connection.execute

    def commit_all(self, commits: Sequence[Commit]) -> list[bool]:
        """One transaction, in which each commit sees those before it."""
        # A deferred transaction that reads first would not wait for another writer.
        self._execute("BEGIN IMMEDIATE")
        with self._connection:
            now = _now_ms()
            keys = [key for commit in commits for key, _ in (*commit.expect, *commit.touches)]
            changes = _Changes(now, self._versions(keys, now), self._score)
            outcomes = [changes.add(commit) for commit in commits]
            self._write(changes)
        return outcomes

    def read(self, keys: Sequence[str]) -> list[Document | None]:
        found: dict[str, Document] = {}
        for chunk in _chunks(keys):
            rows = self._execute(
                "SELECT key, version, value FROM documents"
                f" WHERE key IN ({_marks(len(chunk))}) AND {_ALIVE}",
                (*chunk, _now_ms()),
            )
            found.update((key, Document(version, value)) for key, version, value in rows)
        return [found.get(key) for key in keys]

    def read_log(self, log: str, before: int | None, limit: int) -> list[bytes]:
        rows = self._execute(
            "SELECT value FROM logs WHERE log = ? AND position < ?"
            " ORDER BY position DESC, value DESC LIMIT ?",
            (log, float("inf") if before is None else before, limit),
        )
        return [value for (value,) in rows]

    def read_index(self, key: str, lowest: int, highest: int, limit: int) -> list[IndexEntry]:
        rows = self._execute(
            "SELECT score, member FROM indexes WHERE key = ? AND score BETWEEN ? AND ?"
            " ORDER BY score, member LIMIT ?",
            (key, lowest, highest, limit),
        )
        return [IndexEntry(*row) for row in rows]

    def keys_from(self, start: str, prefix: str) -> list[str]:
        rows = self._execute(
            f"SELECT key FROM documents WHERE key >= ? AND key < ? AND {_ALIVE}"
            " ORDER BY key LIMIT 500",
            (start, prefix + "\U0010ffff", _now_ms()),
        )
        return [key for (key,) in rows]

    def remove_expired(self, limit: int) -> int:
        return self._execute(
            "DELETE FROM documents WHERE rowid IN"
            " (SELECT rowid FROM documents WHERE expires_at <= ? LIMIT ?)",
            (_now_ms(), limit),
        ).rowcount

    def _versions(self, keys: Sequence[str], now: int) -> dict[str, Version]:
        """As one row of JSON, since the GIL changes hands for each row too."""
        found: dict[str, Version] = {}
        for chunk in _chunks(keys):
            (versions,) = self._execute(_select_versions(len(chunk)), (*chunk, now)).fetchone()
            found.update((chunk[n], each) for n, each in _read_versions(versions).items())
        return found

    def _score(self, key: str, member: str) -> int | None:
        rows = self._execute(
            "SELECT score FROM indexes WHERE key = ? AND member = ?", (key, member)
        )
        return next((score for (score,) in rows), None)

    def _write(self, changes: _Changes) -> None:
        documents, scores = changes.documents.items(), changes.scores.items()
        self._delete("documents", "key", [key for key, row in documents if row is None])
        self._insert("documents", [row for _, row in documents if row], _IN_PLACE)
        for key, expires_at in changes.expiries.items():
            self._execute("UPDATE documents SET expires_at = ? WHERE key = ?", (expires_at, key))
        self._delete("logs", "log", changes.deleted_logs)
        self._insert("logs", [(each.key, each.position, each.value) for each in changes.appends])
        for edit in changes.edits:
            self._edit(edit)
        for log, cap in {each.key: each.cap for each in changes.appends}.items():
            self._trim(log, cap)
        kept = [(*entry, score) for entry, score in scores if score is not None]
        self._insert("indexes", kept, "ON CONFLICT DO UPDATE SET score = excluded.score")
        for entry in [entry for entry, score in scores if score is None]:
            self._execute("DELETE FROM indexes WHERE key = ? AND member = ?", entry)

    def _edit(self, edit: LogEdit) -> None:
        change = "UPDATE logs SET value = :new" if edit.new else "DELETE FROM logs"
        self._execute(f"{change} WHERE log = :key AND value = :old", asdict(edit))

    def _trim(self, log: str, cap: int) -> None:
        # Counting stays in the index, where an OFFSET would read every value to break ties.
        self._execute(
            "DELETE FROM logs WHERE rowid IN (SELECT rowid FROM logs WHERE log = :log"
            " ORDER BY position, value"
            " LIMIT max(0, (SELECT count(*) FROM logs WHERE log = :log) - :cap))",
            {"log": log, "cap": cap},
        )

    def _insert(self, table: str, rows: Sequence[tuple[Any, ...]], on_conflict: str = "") -> None:
        for chunk in _chunks(rows):
            values = _marks(len(chunk), f"({_marks(len(chunk[0]))})")
            cells = [cell for row in chunk for cell in row]
            self._execute(f"INSERT INTO {table} VALUES {values} {on_conflict}", cells)

    def _delete(self, table: str, column: str, keys: Sequence[str]) -> None:
        for chunk in _chunks(keys):
            self._execute(f"DELETE FROM {table} WHERE {column} IN ({_marks(len(chunk))})", chunk)
