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
from holecard.advice.drawing import returns_of_hands, worth_of_hands
from holecard.advice.questions import VALUES, Dealer, Shoe, Splitting, may_double
from holecard.advice.showdown import chance_of_play, standing_returns

_POWERS = np.arange(5)
"""With four hands, up to four second cards are drawn while a resplit is still possible."""


def worth_of_split(
    shoe: Shoe, dealer: Dealer, card: int, splitting: Splitting, unlike: int = 0
) -> float:
    """The expected net of all the hands, in bets, given that the round got past the peek.

    `shoe` still holds the pair. `unlike` of its cards of that value would not make a new pair.
    """
    unseen = np.array(shoe) - 2 * _one(card)
    pairing = max(int(unseen[card - 1]) - unlike, 0)
    all_paired = share(ways(pairing, _POWERS), ways(int(unseen.sum()), _POWERS))
    by_second = _one_hand(shoe, dealer, card, splitting)
    any_second = by_second.sum(axis=1)
    paired = by_second[:, card - 1] * share(pairing - _POWERS, unseen[card - 1] - _POWERS)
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


def _one_hand(shoe: Shoe, dealer: Dealer, card: int, splitting: Splitting) -> Floats:
    """A split hand's expected net, in parts by its second card, for each power's shoe.

    A round that ends at the peek counts as 0.
    """
    starts = _starts(card)
    worth = worth_of_hands(shoe, dealer)
    allowed = [may_double(splitting.double_on, (card, second)) for second in VALUES]
    doubles = (worth.double > np.maximum(worth.hit, worth.stand))[starts] & np.array(allowed)
    stood, played, one_card = split_returns(shoe, dealer.upcard, dealer.hits_soft_17, card)
    chances, unseen = _draw(shoe, card, starts)
    at_risk = chances * chance_of_play(unseen, dealer).reshape(chances.shape)
    undoubled = played if splitting.may_hit else stood
    nets: Floats = np.where(doubles, 2 * (one_card - at_risk), undoubled - at_risk)
    return nets


# Large enough for each number of decks, upcard, soft 17 rule and pair.
@lru_cache(maxsize=8 * 10 * 2 * 10)
def split_returns(shoe: Shoe, upcard: int, hits_soft_17: bool, card: int) -> Floats:
    """Of standing, of playing on and of taking one card: by power, in parts by second card."""
    stand, hit, _ = returns_of_hands(shoe, upcard, hits_soft_17)
    hits = (hit > stand) & (hands.TOTALS < 21)
    starts = _starts(card)
    orders = np.zeros((3, hands.BUST + 1, len(starts)))
    orders[0, starts, np.arange(len(starts))] = 1
    orders[1, : hands.BUST] = hands.ways_to_reach(starts, hits) * ~hits[:, None]
    orders[2, hands.AFTER[starts].T, np.arange(len(starts))] = 1

    standing = np.flatnonzero(orders[:, : hands.BUST].any(axis=(0, 2)))
    chances, unseen = _draw(shoe, card, standing)
    totals = np.tile(hands.TOTALS[standing], len(_POWERS))
    returns = standing_returns(unseen, totals, upcard, hits_soft_17).reshape(chances.shape)
    parts: Floats = (chances * returns) @ orders[:, standing]
    return parts


def _draw(shoe: Shoe, card: int, numbers: Counts) -> tuple[Floats, Counts]:
    """By power and hand: the chance of one order of its draws, and in one list, what is left."""
    shoes = (np.array(shoe) - (2 + _POWERS[:, None]) * _one(card)).clip(min=0)
    drawn = hands.CARDS[numbers] - _one(card)
    chances = share(
        ways(shoes[:, None], drawn).prod(axis=2),
        ways(shoes.sum(axis=1)[:, None], drawn.sum(axis=1)),
    )
    return chances, (shoes[:, None] - drawn).clip(min=0).reshape(-1, len(VALUES))


def _starts(card: int) -> Counts:
    starts: Counts = hands.AFTER[hands.number_of([card])]
    return starts


def _one(card: int) -> Counts:
    return np.array([value == card for value in VALUES], dtype=np.int64)
