"""What a standing hand gets back from the dealer.

A *return* is what comes back of one chip wagered: 2 for a win, 1 for a push, and 0 for a loss,
which a dealer's blackjack always is here. The hole card is treated as drawn after the player's
cards, which changes no probability.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from holecard.advice.counting import Counts, Floats, share, ways
from holecard.advice.questions import ACE, TEN, VALUES, Dealer, best_total

_LOW_CARDS, _HIGH_CARDS = slice(0, 3), slice(3, 10)


class _Endings(NamedTuple):
    """The sets of cards that a dealer can add to an upcard, blackjack aside."""

    cards: Counts
    returns: Floats
    """By the player's total and the set, added up over the orders in which it can be drawn."""


def standing_returns(unseen: Counts, totals: Counts, upcard: int, hits_soft_17: bool) -> Floats:
    """The expected return of each total, where the dealer draws from its row of `unseen`."""
    endings = _endings(upcard, hits_soft_17)
    low, low_row = _ways_to_draw(unseen[:, _LOW_CARDS], endings.cards[:, _LOW_CARDS])
    high, high_row = _ways_to_draw(unseen[:, _HIGH_CARDS], endings.cards[:, _HIGH_CARDS])
    sizes, lengths = unseen.sum(axis=1), endings.cards.sum(axis=1)
    returns = np.empty(len(unseen))
    for size in np.unique(sizes):
        rows = np.flatnonzero(sizes == size)
        favourable = low[low_row[rows]]
        favourable *= high[high_row[rows]]
        by_total = favourable @ share(endings.returns, ways(size, lengths)).T
        returns[rows] = by_total[np.arange(len(rows)), (totals[rows] - 16).clip(min=0)]
    return returns


def blackjack_chance(unseen: Counts, upcard: int) -> Floats:
    if upcard not in (ACE, TEN):
        return np.zeros(len(unseen))
    return share(unseen[:, ACE + TEN - upcard - 1], unseen.sum(axis=1))


def chance_of_play(unseen: Counts, dealer: Dealer) -> Floats:
    """That the round gets past the peek, so that a wager made in a turn is really at risk."""
    return 1 - dealer.peek * blackjack_chance(unseen, dealer.upcard)


def _ways_to_draw(unseen: Counts, drawn: Counts) -> tuple[Floats, Counts]:
    """A table by distinct shoe and ending, and each shoe's row in it.

    Over a few values, thousands of shoes have only a few hundred distinct rows.
    """
    digits = unseen - unseen.min(axis=0)
    keys = np.ravel_multi_index(tuple(digits.T), tuple(digits.max(axis=0) + 1))
    _, firsts, rows = np.unique(keys, return_index=True, return_inverse=True)
    table = np.ones((len(firsts), len(drawn)))
    for have, need in zip(unseen[firsts].T, drawn.T, strict=True):
        fewest = have.min()
        table *= ways(np.arange(fewest, have.max() + 1)[:, None], need)[have - fewest]
    return table, rows


@cache
def _endings(upcard: int, hits_soft_17: bool) -> _Endings:
    orders: Counter[tuple[int, ...]] = Counter()
    drawing: Counter[tuple[int, ...]] = Counter([()])
    while drawing:
        shorter, drawing = drawing, Counter()
        for drawn, count in shorter.items():
            for value in VALUES:
                longer = tuple(sorted((*drawn, value)))
                hand = (upcard, *longer)
                total = best_total(hand)
                if total < 17 or (hits_soft_17 and total == 17 != sum(hand)):
                    drawing[longer] += count
                elif total != 21 or len(hand) > 2:
                    orders[longer] += count
    theirs = np.array([best_total((upcard, *drawn)) for drawn in orders])
    # Every total under 17 fares alike, so 16 stands for them all.
    mine = np.arange(16, 22)[:, None]
    returns = np.where(theirs > 21, 2.0, 1.0 + np.sign(mine - theirs))
    return _Endings(
        cards=np.array([[drawn.count(value) for value in VALUES] for drawn in orders]),
        returns=returns * np.array(list(orders.values())),
    )
