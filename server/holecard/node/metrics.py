"""What a node counts and times, for Prometheus.

Each figure is a cell in one row of numbers, so counting is one addition and takes no lock. Workers
keep their rows side by side in shared memory, where any of them can add the rows up, and where a
worker's counts outlive it.
"""

import asyncio
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, product
from mmap import mmap
from typing import Literal, TypeAlias, get_args

from prometheus_client import CollectorRegistry, Metric

from holecard_protocol.commands import Command
from holecard_protocol.errors import ErrorCode
from holecard_protocol.parsing import models_by_type

CutOff: TypeAlias = Literal[
    "bad_origin", "node_full", "too_many", "no_hello", "not_reading", "long_request", "frame_flood"
]

ROW_BYTES = 16 * 1024

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5)
_LAG_NAP_SECONDS = 0.1


class _Row:
    def __init__(self, memory: memoryview) -> None:
        self.cells = memory.cast("d")
        self._taken = 0

    def take(self, count: int = 1) -> int:
        self._taken += count
        assert self._taken <= len(self.cells), "Raise ROW_BYTES"
        return self._taken - count


class _Number:
    __slots__ = ("_cells", "place")

    def __init__(self, row: _Row) -> None:
        self._cells, self.place = row.cells, row.take()

    def inc(self) -> None:
        self._cells[self.place] += 1

    def dec(self) -> None:
        self._cells[self.place] -= 1

    def set(self, value: float) -> None:
        self._cells[self.place] = value

    def samples(self, totals: Sequence[float]) -> Iterator[tuple[str, dict[str, str], float]]:
        yield "", {}, totals[self.place]


class _ByLabel:
    def __init__(self, row: _Row, **choices: Iterable[str]) -> None:
        self._names = list(choices)
        self._numbers = {values: _Number(row) for values in product(*choices.values())}

    def labels(self, *values: str) -> _Number:
        return self._numbers[values]

    def samples(self, totals: Sequence[float]) -> Iterator[tuple[str, dict[str, str], float]]:
        for values, number in self._numbers.items():
            if total := totals[number.place]:
                yield "", dict(zip(self._names, values, strict=True)), total


class _Timing:
    def __init__(self, row: _Row) -> None:
        self._cells, self._first, self._sum = row.cells, row.take(len(_SECONDS) + 1), row.take()

    def observe(self, seconds: float) -> None:
        self._cells[self._first + bisect_left(_SECONDS, seconds)] += 1
        self._cells[self._sum] += seconds

    def samples(self, totals: Sequence[float]) -> Iterator[tuple[str, dict[str, str], float]]:
        counts = list(accumulate(totals[self._first : self._sum]))
        for bound, count in zip((*_SECONDS, "+Inf"), counts, strict=True):
            yield "_bucket", {"le": str(bound)}, count
        yield "_count", {}, counts[-1]
        yield "_sum", {}, totals[self._sum]


class Metrics:
    def __init__(self, shared: mmap | None = None, worker: int = 0) -> None:
        """`shared` has `ROW_BYTES` for each worker. A successor counts on in the same row."""
        memory = memoryview(bytearray(ROW_BYTES) if shared is None else shared)
        self._rows = [_Row(memory[at : at + ROW_BYTES]) for at in range(0, len(memory), ROW_BYTES)]
        row = self._rows[worker]
        self.workers = _Number(row)
        self.connections = _Number(row)
        self.tables = _Number(row)
        self.commands = _ByLabel(
            row, type=(*models_by_type(Command), "unreadable"), result=("ok", *map(str, ErrorCode))
        )
        self.cut_offs = _ByLabel(row, reason=get_args(CutOff))
        self.conflicts = _Number(row)
        self.resyncs = _Number(row)
        self.commit_seconds = _Timing(row)
        self.broadcast_seconds = _Timing(row)
        self.loop_lag_seconds = _Timing(row)
        self.registry = CollectorRegistry()
        self.registry.register(self)

    def clear_gauges(self) -> None:
        """For the row of a worker that has died."""
        for gauge in (self.workers, self.connections, self.tables):
            gauge.set(0)

    async def watch_loop_lag(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + _LAG_NAP_SECONDS
            await asyncio.sleep(_LAG_NAP_SECONDS)
            self.loop_lag_seconds.observe(max(0, loop.time() - due))

    def collect(self) -> Iterator[Metric]:
        totals = list(map(sum, zip(*(row.cells for row in self._rows), strict=True)))
        for name, kind, text in _FAMILIES:
            family = Metric(f"holecard_{name}", text, kind)
            stem = f"{family.name}_total" if kind == "counter" else family.name
            for suffix, labels, value in getattr(self, name).samples(totals):
                family.add_sample(stem + suffix, labels, value)
            yield family


_FAMILIES = (
    ("workers", "gauge", "Processes that serve this port"),
    ("connections", "gauge", "Open WebSocket connections"),
    ("tables", "gauge", "Tables in memory, once for each worker that holds them"),
    ("commands", "counter", "Commands, by type and result"),
    ("cut_offs", "counter", "Connections that a limit or a guard turned away or ended"),
    ("conflicts", "counter", "Commits that lost a race and were redone"),
    ("resyncs", "counter", "Snapshots sent because a sequence broke"),
    ("commit_seconds", "histogram", "Time for the store to take a commit"),
    ("broadcast_seconds", "histogram", "Time to write an update out"),
    ("loop_lag_seconds", "histogram", "How late the event loop wakes"),
)
