"""A store as a whole, for copying all of it: rows come out, or go into an empty one."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from holecard.store.interface import StoreSetupError, Version


class DocumentRow(Struct, frozen=True, gc=False, array_like=True, tag=0):
    key: str
    version: Version
    expires_at: int | None
    """In milliseconds since 1970."""
    value: bytes


class LogRow(Struct, frozen=True, gc=False, array_like=True, tag=1):
    key: str
    position: int
    value: bytes


class IndexRow(Struct, frozen=True, gc=False, array_like=True, tag=2):
    key: str
    member: str
    score: int


Row: TypeAlias = DocumentRow | LogRow | IndexRow


class Chunk(NamedTuple):
    rows: Sequence[Row]
    share: float
    """How much of the whole has come so far, from 0 to 1."""


class LiveReading(NamedTuple):
    """What a store that cannot be read at one instant must know of its keys."""

    leader_of: Callable[[str], str]
    """For a partition, one that must not change while it is read. For most, itself."""
    may_be_missed: Callable[[str], bool]
    """Keys that come too often to read their partition again for each, and that nothing needs."""


class SiteIsRunning(StoreSetupError):
    def __init__(self, store: object) -> None:
        super().__init__(f"A Holecard server is running on {store}. Stop all its nodes first.")


class HoldsData(StoreSetupError):
    def __init__(self, store: object, advice: str) -> None:
        super().__init__(f"{store} already holds a site, which is left as it is. {advice}")


class WholeStore(ABC):
    """Calls raise `StoreSetupError` or `StoreUnavailable`.

    One that is opened to be filled is marked as unfinished: no node starts on it until `finish`.
    """

    format: int
    reads_one_instant = False

    @abstractmethod
    def read(self, live: LiveReading | None = None) -> AsyncGenerator[Chunk, None]:
        """Every row once, in any order. Without `live`, nobody else may be writing.

        With it, each partition comes as it was at one instant, and none is left out that exists
        when the reading ends. Only a very large index may be read over a stretch of time.
        """

    @abstractmethod
    async def check_stopped(self) -> None:
        """Raises `SiteIsRunning`."""

    @abstractmethod
    async def write(self, rows: Sequence[Row]) -> None:
        """A document, or an index's member, replaces an earlier one."""

    @abstractmethod
    async def finish(self) -> None: ...
