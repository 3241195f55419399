"""What exact analysis says about a set of rules."""

from typing import Literal

from pydantic import Field

from holecard_protocol.base import Output
from holecard_protocol.side_bets import SideBet, SideResult


class ChartRow(Output):
    kind: Literal["hard", "soft", "pair"]
    hand: str
    """The total, or for a pair the card: `2` to `10`, `A`."""
    moves: list[str]
    """Against an upcard of 2 to 10, then an ace. `H` hit, `S` stand, `P` split, `D` double and
    `R` surrender; a second letter says what to do where that is not allowed, as in `Dh`."""


class OfferOdds(Output):
    """What insurance, even money and early surrender are weighed against, before the peek."""

    upcard: int
    """1 for an ace, or 10."""
    hand: list[int]
    """The two cards' values, the lower first. An ace is 1."""
    play_on: float
    """The expected net of declining and then playing best, as a multiple of the bet."""
    insurance: float
    """The expected net of insurance, as a multiple of its stake. 0 against a ten."""


class PayLine(Output):
    result: SideResult
    pays: int
    """To 1."""
    chance: float


class Odds(Output):
    house_edge_percent: float
    """Of the first bet, off the top of the shoe, under best play and without insurance."""
    chart: list[ChartRow]
    offers: list[OfferOdds] = Field(default_factory=list)
    """For each hand against an ace, and with early surrender against a ten too."""
    side_bets: dict[SideBet, float] = Field(default_factory=dict)
    """The house edge of each side bet of the rules, in percent, off the top of the shoe."""
    pay_tables: dict[SideBet, list[PayLine]] = Field(default_factory=dict)
    """Of those side bets, the best result first. Only the best pays."""
