"""The Hi-Lo count of the cards that a shoe has shown."""

from typing import NamedTuple

from holecard.game.shoe import Shoe
from holecard_protocol.cards import DECK, Card, points


class Count(NamedTuple):
    running: int
    true: float
    unseen: int


def count_of(shoe: Shoe, hole_card: Card | None) -> Count:
    """A full shoe counts to 0, so the cards shown count to the opposite of those unseen."""
    unseen = [DECK[place] for place in shoe.left] + ([hole_card] if hole_card else [])
    running = -sum(map(_hi_lo, unseen))
    return Count(running, running * len(DECK) / max(1, len(unseen)), len(unseen))


def _hi_lo(card: Card) -> int:
    value = points(card)
    return (2 <= value <= 6) - (value in (1, 10))
