"""What a node counts and times, for Prometheus.

prometheus-client's own counters take locks, which would add several percent to every action. Here
each figure is a cell in a row of numbers. Workers keep their rows side by side in shared memory,
where any of them can add the rows up, and where a worker's counts outlive it.
"""

import asyncio
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, product
from mmap import mmap
from typing import Literal, TypeAlias, get_args

import prometheus_client

from holecard_protocol.commands import Command
from holecard_protocol.errors import ErrorCode
from holecard_protocol.parsing import models_by_type

CutOff: TypeAlias = Literal[
    "bad_origin", "node_full", "too_many", "no_hello", "not_reading", "long_request", "frame_flood"
]

_TYPES = (*models_by_type(Command), "unreadable")
_RESULTS = ("ok", *map(str, ErrorCode))
# An alert misses the first count of a series that was absent, so series start at 0. But a player's
# mistakes, for every command, would be well over a thousand series: those appear when counted.
_ABSENT_AT_ZERO = set(_RESULTS) - {"ok", "internal_error", "unavailable"}
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5)
_LAG_SAMPLE_SECONDS = 0.1

ROW_BYTES = 8 * (len(_TYPES) * len(_RESULTS) + 256)


class _Series:
    def __init__(self, cells: "memoryview[float]") -> None:
        self._cells = cells

    def inc(self) -> None:
        self._cells[0] += 1

    def dec(self) -> None:
        self._cells[0] -= 1

    def set(self, value: float) -> None:
        self._cells[0] = value

    def observe(self, seconds: float) -> None:
        """A histogram's cells are its sum, and then its buckets."""
        self._cells[0] += seconds
        self._cells[1 + bisect_left(_SECONDS, seconds)] += 1


class _Family(_Series):
    def __init__(self, cells: "memoryview[float]", series: list[tuple[str, ...]]) -> None:
        super().__init__(cells)
        self.labels = cache(lambda *values: _Series(cells[series.index(values) :]))


class Metrics:
    def __init__(self, shared: mmap | None = None, worker: int = 0) -> None:
        """`shared` has `ROW_BYTES` for each worker. A successor counts on in the same row."""
        memory = memoryview(bytearray(ROW_BYTES) if shared is None else shared)
        rows = [memory[at : at + ROW_BYTES].cast("d") for at in range(0, len(memory), ROW_BYTES)]
        self._rows, self._free = rows, rows[worker]
        self._families: list[tuple[str, str, str, dict[str, Iterable[str]]]] = []
        add = self._add
        self.workers = add("gauge", "workers", "Processes that serve this port")
        self.connections = add("gauge", "connections", "Open WebSocket connections")
        self.tables = add("gauge", "tables", "Tables in memory, once for each worker")
        self.commands = add("counter", "commands", "Commands", type=_TYPES, result=_RESULTS)
        self.cut_offs = add("counter", "cut_offs", "Connections cut off", reason=get_args(CutOff))
        self.conflicts = add("counter", "conflicts", "Commits that lost a race and were redone")
        self.resyncs = add("counter", "resyncs", "Snapshots sent because a sequence broke")
        self.commit_seconds = add("histogram", "commit_seconds", "Time to store a commit")
        self.broadcast_seconds = add("histogram", "broadcast_seconds", "Time to write out frames")
        self.loop_lag_seconds = add("histogram", "loop_lag_seconds", "How late the loop wakes")
        self.registry = prometheus_client.CollectorRegistry()
        self.registry.register(self)

    def clear_gauges(self) -> None:
        """For the row of a worker that has died."""
        for gauge in (self.workers, self.connections, self.tables):
            gauge.set(0)

    async def watch_loop_lag(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + _LAG_SAMPLE_SECONDS
            await asyncio.sleep(_LAG_SAMPLE_SECONDS)
            self.loop_lag_seconds.observe(max(0, loop.time() - due))

    def collect(self) -> Iterator[prometheus_client.Metric]:
        totals = map(sum, zip(*self._rows, strict=True))
        for kind, name, text, labels in self._families:
            family = prometheus_client.Metric(name, text, kind)
            if kind == "histogram":
                family.add_sample(f"{name}_sum", {}, next(totals))
                for bound, count in zip((*_SECONDS, "+Inf"), accumulate(totals), strict=False):
                    family.add_sample(f"{name}_bucket", {"le": str(bound)}, count)
                family.add_sample(f"{name}_count", {}, count)
            else:
                sample = f"{name}_total" if kind == "counter" else name
                for values, total in zip(product(*labels.values()), totals, strict=False):
                    if total or _ABSENT_AT_ZERO.isdisjoint(values):
                        family.add_sample(sample, dict(zip(labels, values, strict=True)), total)
            yield family

    def _add(self, kind: str, name: str, text: str, **labels: Iterable[str]) -> _Family:
        self._families.append((kind, f"holecard_{name}", text, labels))
        series = list(product(*labels.values()))
        size = 1 + len(_SECONDS) + 1 if kind == "histogram" else len(series)
        cells, self._free = self._free[:size], self._free[size:]
        return _Family(cells, series)
