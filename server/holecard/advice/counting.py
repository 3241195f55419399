"""Counting the ways to draw cards without putting them back."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Counts: TypeAlias = NDArray[np.int64]
"""Where it stands for sets of cards: a row a set, and a column a value, aces first."""
Floats: TypeAlias = NDArray[np.float64]

_LARGEST_SHOE = 8 * 52
_LONGEST_HAND = 21


def ways(available: Counts | int, drawn: Counts | int) -> Floats:
    """The ordered ways to draw so many cards from so many: 0 where there are too few."""
    counted: Floats = _falling_factorials()[available, drawn]
    return counted


def share(part: Floats | Counts, whole: Floats | Counts) -> Floats:
    """A ratio of counts, which is 0 and not undefined for a draw that cannot happen."""
    return part / np.maximum(whole, 1.0)


@cache
def _falling_factorials() -> Floats:
    factors = np.arange(_LARGEST_SHOE + 1.0)[:, None] - np.arange(-1, _LONGEST_HAND)
    factors[:, 0] = 1
    return np.cumprod(factors.clip(min=0), axis=1)
