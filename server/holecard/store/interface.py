"""What a node needs from a store.

A store holds versioned documents, capped logs and sorted indexes, all as opaque bytes and text.
Each belongs to a partition, such as one table or one player, whose name its key starts with. One
`Commit` changes one partition atomically, so partitions could live on different servers.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from itertools import repeat
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, Protocol, TypeAlias

from msgspec import Struct

STORE_FORMAT = 2
"""How the store lays out its data. The values have formats of their own."""
UNFINISHED = 2**31 - 1
"""Stands in for the format while a store is being filled. Every release refuses so high a one."""
FORMAT_1_DEADLINES = "dues"
"""The index in which a store of format 1 presents its tables, until a node has moved them."""

Version: TypeAlias = str
"""Unique to one commit. After a failover, a table's own counter could name a different history."""
VERSION_LENGTH = 16

Callback: TypeAlias = Callable[[Any], None]
"""Gets a call's result, or its exception."""


class StoreUnavailable(Exception):
    """The store did not answer, or is full. A commit may or may not have happened."""


class StoreSetupError(Exception):
    """The store cannot be opened. The message is one line for the operator, with no password."""


class Document(NamedTuple):
    version: Version
    value: bytes


class IndexEntry(NamedTuple):
    score: int
    member: str


class Put(Struct, frozen=True, gc=False):
    key: str
    version: Version
    value: bytes
    ttl_ms: int | None = None
    """None keeps the document until it is deleted."""


class Append(Struct, frozen=True, gc=False):
    key: str
    position: int
    """Orders the log. Entries may share a position, but no two in a log have equal values."""
    value: bytes
    cap: int
    """The log keeps this many entries: those with the highest positions. Appends to one log that
    are under way together give the same cap."""


class LogEdit(Struct, frozen=True, gc=False):
    """Changes an entry in its place, if the log still has it."""

    key: str
    old: bytes
    new: bytes
    """Empty, to remove the entry."""


class Score(Struct, frozen=True, gc=False):
    key: str
    member: str
    score: int | None
    """None: the member is not in the index."""


_first, _key_of = itemgetter(0), attrgetter("key")


class Commit(Struct, frozen=True, gc=False):
    partition: str
    expect: Sequence[tuple[str, Version | None]] = ()
    """Documents and the versions that they must have; None, that there is no such document."""
    puts: Sequence[Put] = ()
    appends: Sequence[Append] = ()
    message: bytes = b""
    """For the partition's subscribers on other nodes. This node's own may hear it too."""
    touches: Sequence[tuple[str, int]] = ()
    """Documents that get a new time to live in milliseconds, if they exist."""
    deletes: Sequence[str] = ()
    """Documents or whole logs."""
    expect_scores: Sequence[Score] = ()
    scores: Sequence[Score] = ()
    edits: Sequence[LogEdit] = ()

    def __post_init__(self) -> None:
        keys = [*map(_first, self.expect), *map(_key_of, self.puts)]
        if self.appends or self.touches or self.deletes or self.expect_scores or self.scores:
            keys += map(_key_of, (*self.appends, *self.expect_scores, *self.scores))
            keys += *map(_first, self.touches), *self.deletes
        if self.edits:
            keys += map(_key_of, self.edits)
        if not all(map(str.startswith, keys, repeat(self.partition))):
            raise ValueError(f"One of {keys} is outside the partition {self.partition}")


class Listener(Protocol):
    """Called on the event loop. Neither method blocks or raises."""

    def on_message(self, message: bytes) -> None: ...

    def on_gap(self) -> None:
        """The subscription was cut and is back: messages may have been lost."""


class Store(ABC):
    """Each call answers or raises `StoreUnavailable` within a few seconds, and is never retried.

    A read sees every commit that was acknowledged before it began. Where commits wait for
    replicas, nothing is acknowledged, published or read until the replicas have it.
    """

    @abstractmethod
    def submit(self, commit: Commit, done: Callback) -> None:
        """Applies all of it, or none if an expectation fails. Later, `done` gets True or False."""

    async def commit(self, commit: Commit) -> bool:
        """`submit`, for a caller that can wait."""
        applied: bool = await as_future(partial(self.submit, commit))
        return applied

    @abstractmethod
    async def read(self, *keys: str) -> list[Document | None]:
        """Those of one partition are read at one instant."""

    @abstractmethod
    async def read_log(self, key: str, *, before: int | None, limit: int) -> list[bytes]:
        """Entries with a position under `before`, the highest first."""

    @abstractmethod
    async def read_index(self, key: str, lowest: int, highest: int, limit: int) -> list[IndexEntry]:
        """In order of score, then member. Both bounds are included."""

    @abstractmethod
    def scan(self, prefix: str) -> AsyncIterator[list[str]]:
        """The keys of the documents that start so, a few at a time and in no order.

        One that exists throughout comes at least once. Nothing is held open between two batches.
        """

    @abstractmethod
    async def subscribe(self, partition: str, listener: Listener) -> None:
        """Returns once every later commit is sure to be heard. A partition has one listener."""

    @abstractmethod
    def unsubscribe(self, partition: str) -> None:
        """The listener hears no more. The partition may be subscribed again at once."""

    @abstractmethod
    async def ping(self) -> None:
        """Returns if the store would take a commit now."""

    @abstractmethod
    async def close(self) -> None:
        """May be repeated."""


def as_future(call: Callable[[Callback], None]) -> asyncio.Future[Any]:
    future = asyncio.get_running_loop().create_future()
    call(partial(settle, future))
    return future


def settle(future: asyncio.Future[Any], result: object) -> None:
    """Returns or raises `result` to a caller, unless that caller was cancelled."""
    if future.done():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)


def partition_of(key: str) -> str:
    """A partition's name ends with a hash tag in braces, unless it is that of its only key."""
    return key[: key.find("}") + 1] or key


def refuse_newer_format(found: int, store: str) -> None:
    if found == UNFINISHED:
        raise StoreSetupError(
            f"{store} is only part of a site: a restore or migration into it has not finished. "
            "If that was interrupted, run it again."
        )
    if found > STORE_FORMAT:
        raise StoreSetupError(
            f"{store} has store format {found}, and this Holecard reads up to {STORE_FORMAT}: "
            "upgrade Holecard."
        )
