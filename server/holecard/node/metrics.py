"""What a node counts and times, for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.connections = self._gauge("connections", "Open WebSocket connections")
        self.tables = self._gauge("tables", "Tables held in memory")
        self.commands = self._counter("commands", "Commands, by result", "type", "result")
        self.conflicts = self._counter("conflicts", "Commits that lost a race and were redone")
        self.resyncs = self._counter("resyncs", "Snapshots sent because a sequence broke")
        self.commit_seconds = self._histogram("commit", "Time for the store to take a commit")
        self.broadcast_seconds = self._histogram("broadcast", "Time to write an update out")
        self.loop_lag_seconds = self._histogram("loop_lag", "How late the event loop wakes")

    def _gauge(self, name: str, text: str) -> Gauge:
        return Gauge(f"holecard_{name}", text, registry=self.registry)

    def _counter(self, name: str, text: str, *labels: str) -> Counter:
        return Counter(f"holecard_{name}", text, labels, registry=self.registry)

    def _histogram(self, name: str, text: str) -> Histogram:
        return Histogram(f"holecard_{name}_seconds", text, buckets=_SECONDS, registry=self.registry)
