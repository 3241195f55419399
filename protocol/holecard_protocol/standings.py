"""Who is ahead: in a tournament, and over the nights of a room's season."""

from typing import Literal, TypeAlias

from holecard_protocol.base import Output
from holecard_protocol.units import Cents, Millis, TableId
from holecard_protocol.views import Player

Stage: TypeAlias = Literal["open", "qualifying", "final", "over"]


class Standing(Output):
    rank: int
    """From 1. Equals share a rank, and the next one is then skipped."""
    player: Player
    stack: Cents
    """After their last finished round. A finalist's is the final's, as are their `rounds`."""
    rounds: int
    bot: bool
    out: bool
    """Their stack is under the minimum bet."""
    finalist: bool
    """During the qualifying: they would be, if it ended now."""
    table: TableId | None
    """The last at which they were seated."""


class ChipHistory(Output):
    player: Player
    qualifying: list[Cents]
    """The starting stack, and then the stack after each round."""
    final: list[Cents]
    """The same. Empty for someone who was not in the final."""


class NightRow(Output):
    rank: int
    player: Player
    bot: bool
    net: Cents
    rounds: int


class Night(Output):
    """A room's ledger, as it stood when its host ended the night."""

    season: int
    number: int
    """Within the season, from 1."""
    at: Millis
    winners: list[Player]
    """The people with the best net, 20 at most. A bot is ranked, but wins no night."""
    players: int
    """How many played a round."""
    rows: list[NightRow]
    """The best first. In a list of nights, and in an event, only the first ten."""


class SeasonRow(Output):
    rank: int
    """By `net`."""
    player: Player
    net: Cents
    nights: int
    wins: int
    rounds: int


class VisitedTournament(Output):
    id: str
    name: str
    stage: Stage
    own: bool
    """The player is one of its organisers."""
    entered: bool
