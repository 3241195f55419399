"""What splitting a pair is worth, resplitting whenever the rules allow.

Each hand is played as its own cards would be played unsplit. Cards that other hands draw under
such a strategy leave a hand's expectation as it was, so all that links the hands is which of the
earlier second cards made a new pair. With P for "that card paired", every such history is a
product of P and 1 - P: a polynomial, whose term in P^n stands for a single hand, dealt from a
shoe that lacks n more of the pair's cards. The sum is exact, with five shoes at most.
"""

from functools import cache, lru_cache

import numpy as np

from holecard.advice import hands
from holecard.advice.counting import Counts, Floats, share, ways
from holecard.advice.drawing import worth_of_hands
from holecard.advice.questions import VALUES, Dealer, Shoe, Splitting, may_double
from holecard.advice.showdown import chance_of_play, standing_returns
from holecard_protocol.rules import DoubleOn

_POWERS = np.arange(5)
"""With four hands, up to four second cards are drawn while a resplit is still possible."""


def worth_of_split(
    shoe: Shoe, dealer: Dealer, card: int, splitting: Splitting, unlike: int = 0
) -> float:
    """The expected net of all the hands, in bets, given that the round got past the peek.

    `shoe` still holds the pair. `unlike` of its cards of that value would not make a new pair.
    """
    unseen = np.array(shoe) - 2 * _one(card)
    pairing = int(unseen[card - 1]) - unlike
    all_paired = share(ways(pairing, _POWERS), ways(int(unseen.sum()), _POWERS))
    any_second, same_value = _one_hand(shoe, dealer, card, splitting.may_hit, splitting.double_on)
    paired = same_value * share(pairing - _POWERS, unseen[card - 1] - _POWERS)
    free, unpaired = _hands_played(waiting=2, resplits=splitting.most_hands - 2)
    net = all_paired @ (free * any_second + unpaired * (any_second - paired))
    return float(net / chance_of_play(unseen[None], dealer)[0])


@cache
def _hands_played(waiting: int, resplits: int) -> Floats:
    """Two polynomials in P: the hands that keep any second card, and those that keep no pair."""
    played = np.zeros((2, len(_POWERS)))
    if not (waiting and resplits):
        played[0, 0] = waiting
        return played
    played[1, 0] = 1
    no_pair, pair = _hands_played(waiting - 1, resplits), _hands_played(waiting + 1, resplits - 1)
    played += no_pair
    played[:, 1:] += (pair - no_pair)[:, :-1]
    return played


@lru_cache(maxsize=8192)
def _one_hand(
    shoe: Shoe, dealer: Dealer, card: int, may_hit: bool, double_on: DoubleOn | None
) -> Floats:
    """One split hand's expected net, by how many more of the pair's cards are gone.

    The second row is the part of the first that comes from a second card of the same value.
    A round that ends at the peek counts as 0.
    """
    starts, ends = _wagers(shoe, dealer, card, may_hit, double_on)
    shoes = (np.array(shoe) - (2 + _POWERS[:, None]) * _one(card)).clip(min=0)

    staked = np.flatnonzero(starts[0])
    chances, unseen = _draw(shoes, hands.CARDS[staked] - _one(card))
    at_risk = chances * chance_of_play(unseen, dealer).reshape(chances.shape)

    standing = np.flatnonzero(ends[0])
    chances, unseen = _draw(shoes, hands.CARDS[standing] - _one(card))
    totals = np.tile(hands.TOTALS[standing], len(shoes))
    returns = standing_returns(unseen, totals, dealer.upcard, dealer.hits_soft_17)
    returned = chances * returns.reshape(chances.shape)
    return ends[:, standing] @ returned.T - starts[:, staked] @ at_risk.T


def _wagers(
    shoe: Shoe, dealer: Dealer, card: int, may_hit: bool, double_on: DoubleOn | None
) -> tuple[Floats, Floats]:
    """The bets on each hand of two cards, and on each that stands, over all orders of drawing.

    Each has a row for any second card, and one for a second card of the same value.
    """
    worth = worth_of_hands(shoe, dealer)
    hits = (worth.hit > worth.stand) & (hands.TOTALS < 21) & may_hit
    single, doubled, starts = np.zeros((3, 2, hands.BUST + 1))
    for second in VALUES:
        hand = hands.number_of((card, second))
        rows = slice(2 if second == card else 1)
        gains = worth.double[hand] > max(worth.hit[hand], worth.stand[hand])
        if gains and may_double(double_on, (card, second)):
            starts[rows, hand] = 2
            doubled[rows, hands.AFTER[hand]] += 2
        else:
            starts[rows, hand] = single[rows, hand] = 1
    for level in hands.LEVELS:
        hitting = level.start + np.flatnonzero(hits[level] & (single[0, level] > 0))
        for row in single:
            np.add.at(row, hands.AFTER[hitting].ravel(), row[hitting].repeat(len(VALUES)))
        single[:, hitting] = 0
    return starts, (single + doubled)[:, : hands.BUST]


def _draw(shoes: Counts, drawn: Counts) -> tuple[Floats, Counts]:
    """By shoe and set of cards: the chance of one order of them, and in one list, what is left."""
    chances = share(
        ways(shoes[:, None], drawn).prod(axis=2),
        ways(shoes.sum(axis=1)[:, None], drawn.sum(axis=1)),
    )
    return chances, (shoes[:, None] - drawn).clip(min=0).reshape(-1, len(VALUES))


def _one(card: int) -> Counts:
    return np.array([value == card for value in VALUES], dtype=np.int64)
