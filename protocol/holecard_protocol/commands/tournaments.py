"""Commands for a tournament. They need no table, and are answered with `ok` unless they say."""

from typing import Annotated, Literal

from pydantic import Field

from holecard_protocol.commands.base import BaseCommand, Id
from holecard_protocol.rules import RuleChoice
from holecard_protocol.settings import SettingsChoice
from holecard_protocol.text import Code, Password, PlayerName, TableName
from holecard_protocol.units import MAX_ENTRANTS, MAX_TOURNAMENT_ROUNDS


class CreateTournament(BaseCommand):
    """The sender is its organiser, and plays only by entering. Reply: `tournament_created`.

    Unless they are given, `turns` is `at_once` and the coach is off. `settings.seats` is the size
    of the qualifying tables. Several seats, bets behind, rebuys, a listing and taking turns at the
    seats are refused.
    """

    type: Literal["create_tournament"] = "create_tournament"
    name: TableName | None = None
    rules: RuleChoice | None = None
    settings: SettingsChoice | None = None
    rounds: Annotated[int, Field(ge=1, le=MAX_TOURNAMENT_ROUNDS)] = 20
    final_rounds: Annotated[int, Field(ge=0, le=50)] = 10
    """0 is no final."""
    minutes: Annotated[int, Field(ge=1, le=1440)] | None = None
    """No qualifying round starts after this much play. A pause does not count."""


class TournamentCommand(BaseCommand):
    tournament: Code
    """Its code, in any letter case."""


class _WithPassword(TournamentCommand):
    password: Password | None = Field(default=None, repr=False)
    """Not asked of entrants and organisers."""


class EnterTournament(_WithPassword):
    """Enters under the player's present name. A latecomer gets all of their rounds at a new table.

    It needs the feature `tournaments`, and those of the tournament's rules.
    """

    type: Literal["enter_tournament"] = "enter_tournament"


class LeaveTournament(TournamentCommand):
    """Takes the sender's entry back, before the start."""

    type: Literal["leave_tournament"] = "leave_tournament"


class GetTournament(_WithPassword):
    """Reads the stage and one page of the standings. Reply: `tournament`."""

    type: Literal["get_tournament"] = "get_tournament"
    cursor: Annotated[str, Field(pattern=r"^[0-9]{1,4}$")] | None = None
    watch: bool = False
    """Send the page again when it changes, about once a second at most. That goes on at any table,
    until the next `get_tournament`."""
    rows: Annotated[int, Field(ge=0, le=100)] = 100
    """A page's size. A phone that shows only its own rank can ask for none."""


class GetTournamentInvite(_WithPassword):
    """Reads the tournament's code, link and QR code. Reply: `invite`."""

    type: Literal["get_tournament_invite"] = "get_tournament_invite"


class GetTournamentResults(_WithPassword):
    """Once it is over, reads the CSV and the leaders' chips. Reply: `tournament_results`."""

    type: Literal["get_tournament_results"] = "get_tournament_results"


class StartTournament(TournamentCommand):
    """For an organiser: draws the entrants onto tables, where betting opens at once."""

    type: Literal["start_tournament"] = "start_tournament"


class PauseTournament(TournamentCommand):
    """For an organiser: pauses every table, for an hour at most, or lets them go on."""

    type: Literal["pause_tournament"] = "pause_tournament"
    paused: bool = True


class EndTournament(TournamentCommand):
    """For an organiser: the rounds in play are the last, and stacks count as they then stand."""

    type: Literal["end_tournament"] = "end_tournament"
    play_final: bool = False
    """End only the qualifying, and go on to the final."""


class RepeatTournament(TournamentCommand):
    """For an organiser, once it is over: opens the same again, with the same people entered.

    There is only one, which the first names as its `next`. Reply: `tournament_created`.
    """

    type: Literal["repeat_tournament"] = "repeat_tournament"


class EnterBots(TournamentCommand):
    """For an organiser: enters bots that play basic strategy."""

    type: Literal["enter_bots"] = "enter_bots"
    count: Annotated[int, Field(ge=1, le=MAX_ENTRANTS)] = 1


class _OnEntrant(TournamentCommand):
    player: Id
    """The entrant's id."""


class RenameEntrant(_OnEntrant):
    """For an organiser: changes the name that the standings and the tables show."""

    type: Literal["rename_entrant"] = "rename_entrant"
    name: PlayerName


class RemoveEntrant(_OnEntrant):
    """For an organiser: takes someone out of the standings and off their table, for good."""

    type: Literal["remove_entrant"] = "remove_entrant"


class NameOrganiser(_OnEntrant):
    """For whoever created the tournament: makes an entrant a co-organiser, or no longer one."""

    type: Literal["name_organiser"] = "name_organiser"
    organiser: bool = True
