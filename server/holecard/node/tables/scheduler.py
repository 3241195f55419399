"""Runs the writers of many tables together, which costs less than running each by itself.

The same code then runs several times in a row, and their commits share one round trip to the store.
Waking with cold caches costs more than a command does, so a busy node sleeps between its runs, for
about as long as three changes take to arrive. Tables that play at a person's pace can wait a little
longer than that unnoticed, and share larger runs. On a quiet node, nobody waits.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from holecard.node.tables.batch import Batch

CHANGES_A_RUN = 3
SHORTEST_GATHERING_SECONDS = 0.003
LONGEST_GATHERING_SECONDS = 0.015
"""Under one frame of a screen. A node that would need longer counts as quiet."""
SHARE_OF_A_GAP = 0.005
"""What a change may wait, of the time between two changes at its table."""
LONGEST_COUNTED_GAP_SECONDS = 1.0
SAMPLE_SECONDS = 0.2
_AT_ONCE = 12
"""More tables than this would push each other out of the processor's cache."""
_PING = 0.1
"""The work of one, as a share of a change's."""


class Scheduled(Protocol):
    """Neither method raises."""

    added_at: float
    """The scheduler's own, and 0 at first."""

    def decide(self) -> Batch | None: ...

    def commit(self, batch: Batch | None) -> bool:
        """True if it went to the store. The writer then calls `on_stored`."""


@dataclass(slots=True)
class _Sample:
    began_at: float
    changes: int = 0
    pings: int = 0
    gaps: float = 0
    """The sum of the seconds from each change back to the one before it at its table."""

    def gathering(self, now: float) -> float:
        changes_a_second = (self.changes + _PING * self.pings) / (now - self.began_at)
        if changes_a_second * LONGEST_GATHERING_SECONDS < CHANGES_A_RUN:
            return 0
        unnoticed = SHARE_OF_A_GAP * self.gaps / (self.changes or 1)
        return max(CHANGES_A_RUN / changes_a_second, unnoticed, SHORTEST_GATHERING_SECONDS)


class Scheduler:
    def __init__(self, sleep: Callable[[float], None] | None = None) -> None:
        """`sleep` blocks the process. Without it, the event loop stays awake while it gathers."""
        self._loop = asyncio.get_running_loop()
        self.time = self._loop.time
        self._sleep = sleep
        self._waiting: list[Scheduled] = []
        self._last_added: Scheduled | None = None
        self._is_run_planned = False
        self._next_run_at = self._gathering = 0.0
        self._sample = _Sample(self.time())
        self._under_way = 0
        """Commits that the store has not answered, and other work that sleep would hold up."""

    def add(self, writer: Scheduled) -> None:
        # However fast one table plays, its changes have nothing to share a run with.
        if writer is not self._last_added:
            now, sample = self.time(), self._sample
            sample.changes += 1
            sample.gaps += min(now - writer.added_at, LONGEST_COUNTED_GAP_SECONDS)
            self._last_added, writer.added_at = writer, now
        self._waiting.append(writer)
        if not self._is_run_planned:
            self._plan_run()

    def count_ping(self) -> None:
        self._sample.pings += 1
        if not self._is_run_planned:
            self._plan_run()

    def on_stored(self) -> None:
        self._under_way -= 1
        if not self._under_way and self._gathering:
            self._loop.call_soon(self._sleep_until_next_run)

    @contextmanager
    def awake(self) -> Iterator[None]:
        self._under_way += 1
        try:
            yield
        finally:
            self._under_way -= 1

    def _plan_run(self) -> None:
        self._is_run_planned = True
        if self._next_run_at > self.time():
            self._loop.call_at(self._next_run_at, self._run)
        else:
            self._loop.call_soon(self._run)

    def _sleep_until_next_run(self) -> None:
        if not self._under_way and self._sleep and (rest := self._next_run_at - self.time()) > 0:
            self._sleep(rest)

    def _run(self) -> None:
        waiting, self._waiting, self._is_run_planned = self._waiting, [], False
        if (now := self.time()) - self._sample.began_at >= SAMPLE_SECONDS:
            self._gathering, self._sample = self._sample.gathering(now), _Sample(now)
        self._next_run_at = now + self._gathering
        for start in range(0, len(waiting), _AT_ONCE):
            some = waiting[start : start + _AT_ONCE]
            for writer, batch in [(writer, writer.decide()) for writer in some]:
                self._under_way += writer.commit(batch)
        if not self._under_way and self._gathering:
            self._loop.call_soon(self._sleep_until_next_run)
