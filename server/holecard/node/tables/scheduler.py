"""Runs the writers of many tables together, which costs less than running each by itself.

The same code then runs many times in a row, and their commits share one round trip to the store.
Waking for each command would cost more than the command, so a busy node sleeps between its runs.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from holecard.node.tables.batch import Batch

GATHERING_SECONDS = 0.003


class Scheduled(Protocol):
    """Neither method raises."""

    def decide(self) -> Batch | None: ...

    def commit(self, batch: Batch | None) -> bool:
        """True if it went to the store. The writer then calls `on_stored`."""


class Scheduler:
    def __init__(self, sleep: Callable[[float], None] | None = None) -> None:
        """`sleep` blocks the process. Without it, the event loop stays awake while it gathers."""
        self._loop = asyncio.get_running_loop()
        self.time = self._loop.time
        self._sleep = sleep
        self._waiting: list[Scheduled] = []
        self._arrivals = 0
        """Since the last run."""
        self._next_run_at = 0.0
        self._under_way = 0
        """Commits that the store has not answered, and other work that sleep would hold up."""

    def add(self, writer: Scheduled) -> None:
        self._waiting.append(writer)
        self.count_arrival()

    def count_arrival(self) -> None:
        """Pings need no run, but they too make a node busy."""
        if not self._arrivals:
            if self._next_run_at > self.time():
                self._loop.call_at(self._next_run_at, self._run)
            else:
                self._loop.call_soon(self._run)
        self._arrivals += 1

    def on_stored(self) -> None:
        self._under_way -= 1
        if not self._under_way and self._sleep:
            self._loop.call_soon(self._sleep_until_next_run)

    @contextmanager
    def awake(self) -> Iterator[None]:
        self._under_way += 1
        try:
            yield
        finally:
            self._under_way -= 1

    def _sleep_until_next_run(self) -> None:
        if not self._under_way and self._sleep and (rest := self._next_run_at - self.time()) > 0:
            self._sleep(rest)

    def _run(self) -> None:
        waiting, self._waiting = self._waiting, []
        # Only a busy node gathers changes. On a quiet one, nobody waits.
        is_busy, self._arrivals = self._arrivals > 1, 0
        if is_busy:
            self._next_run_at = self.time() + GATHERING_SECONDS
        for writer, batch in [(writer, writer.decide()) for writer in waiting]:
            self._under_way += writer.commit(batch)
        if is_busy and not self._under_way:
            self._loop.call_soon(self._sleep_until_next_run)
