"""Every set of cards that is not bust, numbered, with the hand that each further card makes."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from holecard.advice.counting import Counts, Floats
from holecard.advice.questions import TEN, VALUES, best_total


def _hands_adding_up_to(total: int, highest: int = TEN) -> Iterator[tuple[int, ...]]:
    if total == 0:
        yield ()
    for last in range(1, min(total, highest) + 1):
        for rest in _hands_adding_up_to(total - last, last):
            yield (*rest, last)


_HANDS = [hand for total in range(22) for hand in _hands_adding_up_to(total)]
_NUMBERS = {hand: number for number, hand in enumerate(_HANDS)}

BUST = len(_HANDS)
"""The number of any hand over 21: one past the last."""


def number_of(cards: Iterable[int]) -> int:
    return _NUMBERS.get(tuple(sorted(cards)), BUST)


CARDS: Counts = np.array([[hand.count(value) for value in VALUES] for hand in _HANDS])
TOTALS: Counts = np.array([best_total(hand) for hand in _HANDS])
AFTER: Counts = np.array([[number_of((*hand, value)) for value in VALUES] for hand in _HANDS])
"""By hand and by the card that it draws."""
LEVELS = [
    slice(start, end)
    for start, end in pairwise(np.searchsorted(CARDS @ np.array(VALUES), range(23)))
]
"""The hands of each total, with aces as 1. A card always takes a hand to a later level."""


def ways_to_reach(starts: Counts, draws: NDArray[np.bool]) -> Floats:
    """By hand and start, the orders of cards from one to the other, if the hands in `draws` hit."""
    reached = np.zeros((BUST + 1, len(starts)))
    reached[starts, np.arange(len(starts))] = 1
    for total, level in enumerate(LEVELS):
        drawing = level.start + np.flatnonzero(draws[level] & reached[level].any(axis=1))
        if len(drawing):
            orders = reached[drawing]
            for after in AFTER[drawing].T[: 21 - total]:
                reached[after] += orders
    return reached[:BUST]
