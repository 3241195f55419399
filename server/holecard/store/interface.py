"""What a node needs from a store.

A store holds four things: versioned documents, capped logs, the lobby's listings in key order,
and the times at which tables are due. One `Commit` changes any of them and publishes, atomically.
Keys, versions and channels are ASCII or UTF-8 text; values are opaque bytes.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeAlias

from msgspec import Struct

Version: TypeAlias = str
"""Unique to one commit. After a failover, a table's own counter could name a different history."""
VERSION_LENGTH = 16


class StoreUnavailable(Exception):
    """The store did not answer, or is full. A commit may or may not have happened."""


class StoreSetupError(Exception):
    """The store cannot be opened. The message is one line for the operator, with no password."""


class Document(NamedTuple):
    version: Version
    value: bytes


class Put(NamedTuple):
    key: str
    version: Version
    value: bytes
    ttl_ms: int | None = None
    """None keeps the document until it is deleted."""


class Append(NamedTuple):
    log: str
    position: int
    """Orders the log. Entries may share a position, but no two in a log have equal values."""
    value: bytes
    cap: int
    """The log keeps this many entries: those with the highest positions."""


class Commit(Struct, frozen=True, kw_only=True):
    expect: Sequence[tuple[str, Version | None]] = ()
    """Documents and the versions that they must have; None, that there is no such document."""
    puts: Sequence[Put] = ()
    touches: Sequence[tuple[str, int]] = ()
    """Documents that get a new time to live in milliseconds, if they exist."""
    deletes: Sequence[str] = ()
    """Documents or whole logs."""
    appends: Sequence[Append] = ()
    listings: Sequence[tuple[str, bytes | None]] = ()
    """Lobby entries to write, or with None to remove."""
    dues: Sequence[tuple[str, int | None]] = ()
    """Tables and when each is next due, or None to forget it."""
    publishes: Sequence[tuple[str, bytes]] = ()
    """Channels and messages."""
    echo: bool = True
    """Without it, this store's own listeners may be left out."""


class Listener(Protocol):
    """Called on the event loop. Neither method blocks or raises."""

    def on_message(self, message: bytes) -> None: ...

    def on_gap(self) -> None:
        """The subscription was cut and is back: messages may have been lost."""


class Store(Protocol):
    """Each call answers or raises `StoreUnavailable` within a few seconds, and is never retried.

    A read sees every commit that was acknowledged before it began. Where commits wait for
    replicas, nothing is acknowledged, published or read until the replicas have it.
    """

    async def read(self, *keys: str) -> list[Document | None]:
        """The documents as they stood at one instant."""

    async def commit(self, commit: Commit) -> bool:
        """Apply all of it; or, if an expectation fails, none of it and return False."""

    async def read_log(self, log: str, *, before: int | None, limit: int) -> list[bytes]:
        """Entries with a position under `before`, the highest first."""

    async def read_listings(self, *, after: str, limit: int) -> list[tuple[str, bytes]]:
        """Listings whose key sorts after `after`, in byte order."""

    async def read_due(self, *, until: int, limit: int, skip: int = 0) -> list[tuple[str, int]]:
        """Tables due at or before `until` with their times, the earliest first."""

    async def subscribe(self, channel: str, listener: Listener) -> None:
        """Returns once every later commit is sure to be heard. A channel has one listener."""

    def unsubscribe(self, channel: str) -> None:
        """The listener hears no more. The channel may be subscribed again at once."""

    async def ping(self) -> None:
        """Returns if the store would take a commit now."""

    async def close(self) -> None:
        """May be repeated."""
