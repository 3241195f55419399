"""Calls that wait for the next trip to a store, so that one trip serves them all."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from holecard.store.interface import Document, StoreUnavailable

CommitT = TypeVar("CommitT")
QueryT = TypeVar("QueryT")
RequestT = TypeVar("RequestT")
Calls: TypeAlias = list[tuple[RequestT, asyncio.Future[Any]]]

_MOST_CALLS_OF_A_KIND = 256
"""Bounds how long one trip keeps the store from everyone else."""


def answer(future: asyncio.Future[Any], result: object) -> None:
    """Return or raise `result` to a caller, unless that caller was cancelled."""
    if future.done():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)


def fail(futures: Iterable[asyncio.Future[Any]], reason: str) -> None:
    for future in futures:
        answer(future, StoreUnavailable(reason))


class Batch(Generic[CommitT, QueryT]):
    """Reads of documents have their own list because they merge into one look-up."""

    def __init__(self) -> None:
        self.commits: Calls[CommitT] = []
        self.reads: Calls[tuple[str, ...]] = []
        self.queries: Calls[QueryT] = []

    def futures(self) -> Iterator[asyncio.Future[Any]]:
        for calls in (self.commits, self.reads, self.queries):
            for _, future in calls:
                yield future

    def keys_to_read(self) -> list[str]:
        return [key for keys, _ in self.reads for key in keys]

    def answer_reads(self, documents: Sequence[Document | None]) -> None:
        """`documents` is in the order of `keys_to_read`."""
        start = 0
        for keys, future in self.reads:
            answer(future, documents[start : start + len(keys)])
            start += len(keys)


class Backlog(Generic[CommitT, QueryT]):
    """Many callers add, and one task takes. Each call has its own future, to cancel alone."""

    def __init__(self, refusal: str | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self._batches: list[Batch[CommitT, QueryT]] = []
        self._has_calls = asyncio.Event()
        self._refusal = refusal

    def commit(self, commit: CommitT) -> asyncio.Future[bool]:
        return self._add(self._open_batch().commits, commit)

    def read(self, keys: tuple[str, ...]) -> asyncio.Future[list[Document | None]]:
        "".join(keys).encode()  # A key that is not text fails here, and not in a shared look-up.
        return self._add(self._open_batch().reads, keys)

    def query(self, query: QueryT) -> asyncio.Future[Any]:
        return self._add(self._open_batch().queries, query)

    async def take(self) -> Batch[CommitT, QueryT]:
        while not self._batches:
            self._has_calls.clear()
            await self._has_calls.wait()
        return self._batches.pop(0)

    def refuse(self, reason: str) -> None:
        """Fail the calls that wait, and new ones at once, until `accept`."""
        self._refusal = reason
        for batch in self._batches:
            fail(batch.futures(), reason)
        self._batches.clear()

    def accept(self) -> None:
        self._refusal = None

    def _open_batch(self) -> Batch[CommitT, QueryT]:
        if self._refusal is not None:
            raise StoreUnavailable(self._refusal)
        if self._batches:
            last = self._batches[-1]
            if max(len(last.commits), len(last.reads), len(last.queries)) < _MOST_CALLS_OF_A_KIND:
                return last
        self._batches.append(Batch())
        self._has_calls.set()
        return self._batches[-1]

    def _add(self, calls: Calls[RequestT], request: RequestT) -> asyncio.Future[Any]:
        future = self._loop.create_future()
        calls.append((request, future))
        return future
