"""Calls wait in a batch while the store works on the one before, so a round trip serves many."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from holecard.store.interface import Callback, Document, StoreUnavailable, as_future

logger = logging.getLogger(__name__)

CommitT = TypeVar("CommitT")
QueryT = TypeVar("QueryT")
RequestT = TypeVar("RequestT")
Calls: TypeAlias = list[tuple[RequestT, Callback]]

ROOM_TO_RECOVER = 256 * 1024
"""A store that was full counts as back once it takes this many bytes. It may take a few sooner."""

_MOST_CALLS = 256
"""Bounds how long one batch keeps the store from everyone else."""


def answer(calls: Calls[Any], results: Iterable[object] | Exception) -> None:
    """Empties `calls`, so that none is answered twice. One exception answers them all."""
    answered = calls[:]
    calls.clear()
    if isinstance(results, Exception):
        results = [StoreUnavailable(str(results)) for _ in answered]
    for (_, done), result in zip(answered, results, strict=False):
        try:
            done(result)
        except Exception:
            logger.exception("The store's answer could not be handled.")


class Batch(Generic[CommitT, QueryT]):
    """Reads of documents have their own list because they merge into one look-up."""

    def __init__(self) -> None:
        self.size = 0
        self.commits: Calls[CommitT] = []
        self.reads: Calls[tuple[str, ...]] = []
        self.queries: Calls[QueryT] = []

    def keys_to_read(self) -> list[str]:
        return [key for keys, _ in self.reads for key in keys]

    def answer_reads(self, documents: Sequence[Document | None] | Exception) -> None:
        """`documents` is in the order of `keys_to_read`."""
        if isinstance(documents, Exception):
            answer(self.reads, documents)
        else:
            each = iter(documents)
            answer(self.reads, [[next(each) for _ in keys] for keys, _ in self.reads])

    def fail(self, reason: str) -> None:
        for calls in (self.commits, self.reads, self.queries):
            answer(calls, StoreUnavailable(reason))


class BatchQueue(Generic[CommitT, QueryT]):
    """Many callers add, and one task takes."""

    def __init__(self, refusal: str | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self._batches: deque[Batch[CommitT, QueryT]] = deque()
        self._taker: asyncio.Future[None] | None = None
        self._refusal = refusal

    def commit(self, commit: CommitT, done: Callback) -> None:
        self._open_batch().commits.append((commit, done))

    def read(self, keys: tuple[str, ...]) -> asyncio.Future[list[Document | None]]:
        "".join(keys).encode()  # A key that is not text fails here, and not in a shared look-up.
        return as_future(lambda done: self._open_batch().reads.append((keys, done)))

    def ask(self, query: QueryT, done: Callback) -> None:
        self._open_batch().queries.append((query, done))

    def query(self, query: QueryT) -> asyncio.Future[Any]:
        return as_future(partial(self.ask, query))

    async def take(self) -> Batch[CommitT, QueryT]:
        while not self._batches:
            self._taker = self._loop.create_future()
            await self._taker
        return self._batches.popleft()

    def refuse(self, reason: str) -> None:
        """Fails the calls that wait, and new ones at once, until `accept`."""
        self._refusal = reason
        while self._batches:
            self._batches.popleft().fail(reason)

    def accept(self) -> None:
        self._refusal = None

    def _open_batch(self) -> Batch[CommitT, QueryT]:
        if self._batches and self._batches[-1].size < _MOST_CALLS:
            batch = self._batches[-1]
        elif self._refusal is None:
            self._batches.append(batch := Batch())
            if self._taker and not self._taker.done():
                self._taker.set_result(None)
        else:
            self._loop.call_soon(partial((batch := Batch()).fail, self._refusal))
        batch.size += 1
        return batch
