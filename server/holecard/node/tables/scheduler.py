"""Runs the writers of many tables together, which costs less than running each by itself.

The same code then runs many times in a row, and their commits share one round trip to the store.
"""

import asyncio
from typing import Protocol

from holecard.node.tables.batch import Batch

GATHERING_SECONDS = 0.004


class Scheduled(Protocol):
    """Neither method raises."""

    def decide(self) -> Batch | None: ...

    def commit(self, batch: Batch | None) -> None: ...


class Scheduler:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Scheduled] = []
        self._next_run_at = 0.0

    def add(self, writer: Scheduled) -> None:
        if not self._waiting:
            if self._next_run_at > self._loop.time():
                self._loop.call_at(self._next_run_at, self._run)
            else:
                self._loop.call_soon(self._run)
        self._waiting.append(writer)

    def _run(self) -> None:
        waiting, self._waiting = self._waiting, []
        # Only a busy node gathers changes. On a quiet one, nobody waits.
        if len(waiting) > 1:
            self._next_run_at = self._loop.time() + GATHERING_SECONDS
        for writer, batch in [(writer, writer.decide()) for writer in waiting]:
            writer.commit(batch)
