"""Chi-squared tests of the shuffle, and biased shuffles to show that they can fail."""

import hashlib
import math
import random
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from holecard.game.shoe import draw_card, new_shoe
from holecard_protocol.cards import DECK

SHUFFLES = 3000
LIMIT = 4.5
"""In standard deviations: a fair shuffle passes for all but a few seeds in 100,000."""


def real_shuffle(seed, entropy=b""):
    shoe, order = new_shoe(1, seed, entropy), []
    while shoe.left:
        card, shoe = draw_card(shoe, ())
        order.append(card)
    return order


def with_only_the_entropy_changing(seed):
    return real_shuffle(bytes(32), seed[:16])


def swapping_with_any_place(seed):
    rng, order = random.Random(seed), list(DECK)
    for place in range(52):
        other = rng.randrange(52)
        order[place], order[other] = order[other], order[place]
    return order


def with_one_byte_for_each_card(seed):
    left = list(DECK)
    return [left.pop(byte % len(left)) for byte in random.Random(seed).randbytes(52)]


def only_cut(seed):
    cut = random.Random(seed).randrange(52)
    return DECK[cut:] + DECK[:cut]


@cache
def orders(shuffle):
    return [shuffle(hashlib.sha256(b"uniformity %d" % n).digest()) for n in range(SHUFFLES)]


def deviations(counts, cells, mean):
    expected = counts.total() / cells
    seen = sum((count - expected) ** 2 / expected for count in counts.values())
    return abs(seen + (cells - len(counts)) * expected - mean) / math.sqrt(2 * mean)


def cards_by_place(shuffle):
    counts = Counter(cell for order in orders(shuffle) for cell in enumerate(order))
    return deviations(counts, cells=52 * 52, mean=52 * 51)


def cards_by_neighbour(shuffle):
    counts = Counter(pair for order in orders(shuffle) for pair in pairwise(order))
    return deviations(counts, cells=52 * 51, mean=51 * 51)


@pytest.mark.parametrize("measure", [cards_by_place, cards_by_neighbour])
@pytest.mark.parametrize("shuffle", [real_shuffle, with_only_the_entropy_changing])
def test_the_shuffle_is_uniform(shuffle, measure):
    assert measure(shuffle) < LIMIT


@pytest.mark.parametrize(
    ("shuffle", "measure"),
    [
        (swapping_with_any_place, cards_by_place),
        (with_one_byte_for_each_card, cards_by_place),
        (only_cut, cards_by_neighbour),
    ],
)
def test_a_biased_shuffle_is_caught(shuffle, measure):
    assert measure(shuffle) > LIMIT
