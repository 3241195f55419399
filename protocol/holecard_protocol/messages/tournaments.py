"""What a tournament sends."""

from typing import Literal

from holecard_protocol.messages.base import Reply
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.standings import (
    ChipHistory,
    Stage,
    Standing,
)
from holecard_protocol.units import Cents, Millis, TableId
from holecard_protocol.views import (
    Player,
)


class TournamentCreated(Reply):
    """Answers `create_tournament` and `repeat_tournament`."""

    type: Literal["tournament_created"] = "tournament_created"
    tournament: str
    """A code like a room's, and never the same as one. Its link is `/t/CODE` too."""


class Tournament(Reply):
    """Answers `get_tournament`, and comes unasked to those who watch."""

    type: Literal["tournament"] = "tournament"
    id: str
    name: str
    stage: Stage
    rules: Rules
    settings: Settings
    rounds: int
    final_rounds: int
    minutes: int | None
    ends_at: Millis | None
    """With `minutes`, during the qualifying. A pause puts it off when it is over."""
    paused_at: Millis | None
    ending: bool
    """An organiser has ended this stage early, and its last rounds are in play."""
    organisers: list[Player]
    """Whoever created it comes first."""
    entrants: int
    arrivals: list[Player]
    """The last twelve to enter, the latest first."""
    may_enter: bool
    """It is neither too late nor full."""
    tables: list[TableId]
    """Every table used so far, in the order that they opened."""
    tables_playing: int
    final_table: TableId | None
    final_line: Cents | None
    """During the qualifying: the stack of the last one who would be in the final."""
    next: str | None
    """The code of the tournament that repeats this one."""
    standings: list[Standing]
    """The best first. Equals, and so everyone before the start, are in the order of entry."""
    cursor: str | None
    """For the next page; null on the last."""
    me: Standing | None
    """Null unless the player has entered."""
    my_table: TableId | None
    """Where the player is seated now. Null once they are out, or that table is over."""


class TournamentResults(Reply):
    """Answers `get_tournament_results`."""

    type: Literal["tournament_results"] = "tournament_results"
    leaders: list[ChipHistory]
    """Of the first seven in the standings, worked out from the tables' records."""
    csv: str
    """All of the standings, as a file that is safe to open in a spreadsheet."""
