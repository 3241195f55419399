"""What the person who runs the benchmark may choose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from benchmarks.speed.release import BEFORE_THE_FULL_TABLE

_Contender = TypeVar("_Contender")


@dataclass(frozen=True)
class Options:
    runs: int
    seconds: float
    """Of each measured window."""
    warm_up: float
    size: float
    """A share of each scenario's tables, spectators, connections and rounds."""
    fsync: str
    profile: str | None
    against: str = BEFORE_THE_FULL_TABLE
    """The commit that the `earlier` servers run."""

    @property
    def has_a_crowd(self) -> bool:
        """A few spectators delay nobody, and at idle priority a busy machine would starve them."""
        return self.size >= 0.1

    def sized(self, count: int) -> int:
        return max(1, round(count * self.size))

    def in_turn(self, contenders: Sequence[_Contender]) -> Iterator[_Contender]:
        """Each of them for each run, forwards and then backwards, so that drift favours none."""
        for run in range(self.runs):
            yield from reversed(contenders) if run % 2 else contenders
