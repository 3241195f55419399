"""What a load test has seen, in memory that does not grow with its length."""

import math
from collections import Counter
from dataclasses import dataclass, field

_STEP = 1.01
_SHORTEST_MS = 0.001


class Delays:
    """A histogram whose percentiles are at most 1% too high."""

    def __init__(self) -> None:
        self.count = 0
        self._longest = 0.0
        self._buckets: Counter[int] = Counter()

    def add(self, seconds: float) -> None:
        milliseconds = max(seconds * 1000, _SHORTEST_MS)
        self.count += 1
        self._longest = max(self._longest, milliseconds)
        self._buckets[math.ceil(math.log(milliseconds, _STEP))] += 1

    def percentile(self, rank: float) -> float:
        """In milliseconds. 0 while it is empty."""
        left = math.ceil(self.count * rank / 100)
        for bucket, count in sorted(self._buckets.items()):
            if (left := left - count) <= 0:
                return round(min(_STEP**bucket, self._longest), 2)
        return 0


@dataclass
class Tally:
    seats: Delays = field(default_factory=Delays)
    """From each action to the last seat's update."""
    spectators: Delays = field(default_factory=Delays)
    """From an action to each spectator's update."""
    own_lag: Delays = field(default_factory=Delays)
    rounds: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    losses: Counter[str] = field(default_factory=Counter)
    """Connections, by what ended them."""
    seconds: float = 0
    own_cpu_seconds: float = 0
