"""What exact analysis says about a set of rules."""

from typing import Literal

from holecard_protocol.base import Output


class ChartRow(Output):
    kind: Literal["hard", "soft", "pair"]
    hand: str
    """The total, or for a pair the card: `2` to `10`, `A`."""
    moves: list[str]
    """Against an upcard of 2 to 10, then an ace. `H` hit, `S` stand, `P` split, `D` double and
    `R` surrender; a second letter says what to do where that is not allowed, as in `Dh`."""


class Odds(Output):
    house_edge_percent: float
    """Of the first bet, off the top of the shoe, under best play and without insurance."""
    chart: list[ChartRow]
