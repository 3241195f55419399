"""Ranks, as in sport: equals share one, and the next is skipped."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

_Row = TypeVar("_Row")


def ranked(rows: Iterable[_Row], key: Callable[[_Row], Any]) -> Iterator[tuple[int, _Row]]:
    """The lowest key first. Equals stay in the order given."""
    rank, previous = 0, None
    for place, row in enumerate(sorted(rows, key=key), 1):
        if (its := key(row)) != previous:
            rank, previous = place, its
        yield rank, row
