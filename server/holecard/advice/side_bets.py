"""The exact odds of the side bets, off the top of the shoe. Counted, so they need no worker."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from holecard_protocol.cards import DECK, RANKS, SUITS
from holecard_protocol.odds import Odds, PayLine
from holecard_protocol.rules import Rules
from holecard_protocol.side_bets import PAY_TABLES, SideBet, SideResult

_RUNS = len(RANKS) - 1
"""A-2-3 up to Q-K-A."""


def with_side_bets(odds: Odds, rules: Rules) -> Odds:
    """The main game's odds, with the edge and the pay table of each side bet of the rules."""
    if not rules.side_bets:
        return odds
    edges = {kind: float(100 * house_edge(kind, rules.decks)) for kind in rules.side_bets}
    tables = {kind: _pay_table(kind, rules.decks) for kind in rules.side_bets}
    return odds.model_copy(update={"side_bets": edges, "pay_tables": tables})


def chances(kind: SideBet, decks: int) -> dict[SideResult, Fraction]:
    """How often each result is the best that the cards make."""
    return _CHANCES[kind](decks)


def house_edge(kind: SideBet, decks: int) -> Fraction:
    pays = PAY_TABLES[kind]
    returned = sum((pays[result] + 1) * chance for result, chance in chances(kind, decks).items())
    return Fraction(1) - returned


def _pay_table(kind: SideBet, decks: int) -> list[PayLine]:
    chance = chances(kind, decks)
    return [
        PayLine(result=result, pays=pays, chance=float(chance[result]))
        for result, pays in PAY_TABLES[kind].items()
    ]


def _perfect_pairs(decks: int) -> dict[SideResult, Fraction]:
    """Whatever the first card is, so many of the others pair it."""
    others = decks * len(DECK) - 1
    return {
        "perfect": Fraction(decks - 1, others),
        "coloured": Fraction(decks, others),
        "mixed": Fraction(2 * decks, others),
    }


def _twenty_one_plus_three(decks: int) -> dict[SideResult, Fraction]:
    ranks, suits = len(RANKS), len(SUITS)
    suited_trips = len(DECK) * comb(decks, 3)
    straight_flush = _RUNS * suits * decks**3
    hands: dict[SideResult, int] = {
        "suited_trips": suited_trips,
        "straight_flush": straight_flush,
        "trips": ranks * comb(suits * decks, 3) - suited_trips,
        "straight": _RUNS * (suits * decks) ** 3 - straight_flush,
        "flush": suits * comb(ranks * decks, 3) - suited_trips - straight_flush,
    }
    every_hand = comb(decks * len(DECK), 3)
    return {result: Fraction(count, every_hand) for result, count in hands.items()}


_CHANCES: dict[SideBet, Callable[[int], dict[SideResult, Fraction]]] = {
    "perfect_pairs": _perfect_pairs,
    "21+3": _twenty_one_plus_three,
}
