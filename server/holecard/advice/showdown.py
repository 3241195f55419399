"""What a standing hand gets back from the dealer.

A *return* is what comes back of one chip wagered: 2 for a win, 1 for a push, and 0 for a loss,
which a dealer's blackjack always is here. The hole card is treated as drawn after the player's
cards, which changes no probability.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from holecard.advice import hands
from holecard.advice.counting import Counts, Floats, share, ways
from holecard.advice.questions import ACE, TEN, VALUES, Dealer

_LOW_CARDS, _HIGH_CARDS = slice(0, 3), slice(3, 10)
_TOTALS = np.arange(16, 22)
"""Every total under 17 fares alike, so 16 stands for them all."""
_ROWS_THAT_FIT_THE_CACHE = 128


class _Draws(NamedTuple):
    """The sets of cards, the empty one too, that a dealer can add to an upcard and still draw."""

    cards: Counts
    returns: Floats
    """By the player's total, the set and a last card, added up over the orders of the set.

    It is 0 for a card that is not the last. An eleventh entry holds what to take off because the
    set's own cards cannot come again.
    """


def standing_returns(unseen: Counts, totals: Counts, upcard: int, hits_soft_17: bool) -> Floats:
    """The expected return of each total, where the dealer draws from its row of `unseen`."""
    draws = _draws(upcard, hits_soft_17)
    low, low_row = _ways_to_draw(unseen[:, _LOW_CARDS], draws.cards[:, _LOW_CARDS])
    high, high_row = _ways_to_draw(unseen[:, _HIGH_CARDS], draws.cards[:, _HIGH_CARDS])
    sizes, size_row = np.unique(unseen.sum(axis=1), return_inverse=True)
    per_order = share(np.ones(1), ways(sizes[:, None], draws.cards.sum(axis=1) + 1))
    by_last_card = np.empty((len(unseen), len(VALUES) + 1))
    for total, paid in zip(_TOTALS, draws.returns, strict=True):
        alike = np.flatnonzero(totals.clip(min=_TOTALS[0]) == total)
        for start in range(0, len(alike), _ROWS_THAT_FIT_THE_CACHE):
            rows = alike[start : start + _ROWS_THAT_FIT_THE_CACHE]
            chances = low[low_row[rows]]
            chances *= high[high_row[rows]]
            chances *= per_order[size_row[rows]]
            by_last_card[rows] = chances @ paid
    returns: Floats = (by_last_card[:, :-1] * unseen).sum(axis=1) - by_last_card[:, -1]
    return returns


def blackjack_chance(unseen: Counts, upcard: int) -> Floats:
    if upcard not in (ACE, TEN):
        return np.zeros(len(unseen))
    return share(unseen[:, ACE + TEN - upcard - 1], unseen.sum(axis=1))


def chance_of_play(unseen: Counts, dealer: Dealer) -> Floats:
    """That the round gets past the peek, so that a wager made in a turn is really at risk."""
    return 1 - dealer.peek * blackjack_chance(unseen, dealer.upcard)


def _ways_to_draw(unseen: Counts, drawn: Counts) -> tuple[Floats, Counts]:
    """A table by distinct shoe and set of cards, and each shoe's row in it.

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
def _draws(upcard: int, hits_soft_17: bool) -> _Draws:
    soft = hands.CARDS @ np.array(VALUES) != hands.TOTALS
    must_draw = np.append((hands.TOTALS < 17) | ((hands.TOTALS == 17) & soft & hits_soft_17), False)
    start = hands.number_of([upcard])
    orders = hands.ways_to_reach(np.array([start]), must_draw)[:, 0]
    drawing = np.flatnonzero(must_draw[: hands.BUST] * orders)

    after = hands.AFTER[drawing]
    theirs = np.append(hands.TOTALS, 0)[after]
    is_compared = ~must_draw[after] & (after != hands.number_of([ACE, TEN]))
    returns = (1 + np.sign(_TOTALS[:, None, None] - theirs)) * is_compared * orders[drawing, None]
    cards = hands.CARDS[drawing] - hands.CARDS[start]
    return _Draws(cards, np.dstack([returns, (returns * cards).sum(axis=2)]))
