"""What standing, hitting and doubling are worth, for every hand against one upcard."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from holecard.advice import hands
from holecard.advice.counting import Floats, share
from holecard.advice.questions import Dealer, Shoe
from holecard.advice.showdown import chance_of_play, standing_returns


class Worth(NamedTuple):
    """Expected nets in bets, by the hand's number, given that the round got past the peek."""

    stand: Floats
    hit: Floats
    double: Floats


@lru_cache(maxsize=16)
def worth_of_hands(shoe: Shoe, dealer: Dealer) -> Worth:
    """`shoe` lacks the upcard, and still holds the hand's cards."""
    in_play = chance_of_play((np.array(shoe) - hands.CARDS).clip(min=0), dealer)
    returns = returns_of_hands(shoe, dealer.upcard, dealer.hits_soft_17)
    stand, hit, one_card = np.divide(returns, in_play, np.zeros_like(returns), where=in_play > 0)
    return Worth(stand - 1, hit - 1, 2 * (one_card - 1))


# Large enough for each number of decks, upcard and soft 17 rule: every other option shares these.
@lru_cache(maxsize=8 * 10 * 2)
def returns_of_hands(shoe: Shoe, upcard: int, hits_soft_17: bool) -> Floats:
    """Three rows: of standing, of hitting and then playing on at best, and of taking one card."""
    unseen = (np.array(shoe) - hands.CARDS).clip(min=0)
    chances = share(unseen, unseen.sum(axis=1, keepdims=True))
    stand = np.append(standing_returns(unseen, hands.TOTALS, upcard, hits_soft_17), 0)
    best, hit = stand.copy(), np.zeros(hands.BUST)
    for level in reversed(hands.LEVELS):
        hit[level] = (chances[level] * best[hands.AFTER[level]]).sum(axis=1)
        best[level] = np.maximum(stand[level], hit[level] * (hands.TOTALS[level] < 21))
    return np.array([stand[: hands.BUST], hit, (chances * stand[hands.AFTER]).sum(axis=1)])
