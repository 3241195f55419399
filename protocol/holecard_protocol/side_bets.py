"""The side bets, and what each of their results pays."""

from typing import Literal, TypeAlias

SideBet: TypeAlias = Literal["perfect_pairs", "21+3"]
SideResult: TypeAlias = Literal[
    "perfect", "coloured", "mixed", "suited_trips", "straight_flush", "trips", "straight", "flush"
]

PAY_TABLES: dict[SideBet, dict[SideResult, int]] = {
    "perfect_pairs": {"perfect": 25, "coloured": 12, "mixed": 6},
    "21+3": {"suited_trips": 100, "straight_flush": 40, "trips": 30, "straight": 10, "flush": 5},
}
"""Odds to 1, the best result first. Side bets are settled in this order."""
