"""Cards and what they count."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Card: TypeAlias = str
"""Rank then suit: `AS`, `TD`."""
Action: TypeAlias = Literal["hit", "stand", "double", "split", "surrender"]
Outcome: TypeAlias = Literal["blackjack", "win", "push", "lose", "bust", "surrender", "even_money"]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
"""In the order that the shuffle sorts by."""

_POINTS = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}


class Total(NamedTuple):
    points: int
    soft: bool


# Made once, since every card dealt asks for several.
_HARD = [Total(hard, False) for hard in range(32)]
_SOFT = [Total(hard + 10, True) for hard in range(12)]


def points(card: Card) -> int:
    """1 for an ace, 10 for a court card."""
    return _POINTS[card]


def total(cards: Iterable[Card]) -> Total:
    """The best total: one ace counts 11 unless that busts the hand."""
    values = [*map(_POINTS.__getitem__, cards)]
    hard = sum(values)
    if hard <= 11 and 1 in values:
        return _SOFT[hard]
    return _HARD[hard] if hard < len(_HARD) else Total(hard, False)
