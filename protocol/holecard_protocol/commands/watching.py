"""Commands for anyone who has joined a table."""

from typing import Annotated, Literal

from pydantic import Field

from holecard_protocol.commands.base import Id, Serial, TableCommand
from holecard_protocol.text import ChatText, Code


class Leave(TableCommand):
    """Stops watching. A seat is kept. Reply: `ok`."""

    type: Literal["leave"] = "leave"


class Say(TableCommand):
    """Sends a line of chat. Reply: `ok`."""

    type: Literal["say"] = "say"
    text: ChatText


class ReportPlayer(TableCommand):
    """Tells the site's operator about someone here, with the chat around `line`. Reply: `ok`."""

    type: Literal["report_player"] = "report_player"
    player: Id
    line: Id | None = None
    note: ChatText | None = None
    tournament: Code | None = None
    """For one of its entrants. The connection then need not watch a table."""


class GetInvite(TableCommand):
    """Reads the table's code, link and QR code. Reply: `invite`."""

    type: Literal["get_invite"] = "get_invite"


class GetLedger(TableCommand):
    """Reads a hosted room's ledger. Reply: `ledger`."""

    type: Literal["get_ledger"] = "get_ledger"


class GetSeason(TableCommand):
    """Reads a room's past nights in one season, and their totals. Reply: `season`."""

    type: Literal["get_season"] = "get_season"
    season: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    """Left out: the one that is running."""


class GetNight(TableCommand):
    """Reads all of one past night. Reply: `past_night`."""

    type: Literal["get_night"] = "get_night"
    season: Annotated[int, Field(ge=1, lt=2**31)]
    number: Annotated[int, Field(ge=1, lt=1000)]


class GetHistory(TableCommand):
    """Reads past rounds, newest first. Reply: `history`."""

    type: Literal["get_history"] = "get_history"
    before: Serial | None = None
    """Only rounds with a lower number."""
    limit: Annotated[int, Field(ge=1, le=50)] = 20


class GetHostLog(TableCommand):
    """Reads what the room's hosts have done, newest first. Reply: `host_log`."""

    type: Literal["get_host_log"] = "get_host_log"
    before: Serial | None = None
    """Only acts with a lower `seq`."""


class GetRound(TableCommand):
    """Reads one past round, with the events that play it again. Reply: `past_round`."""

    type: Literal["get_round"] = "get_round"
    round: Serial


class GetAdvice(TableCommand):
    """Asks the coach about the sender's own turn. Nobody else is told. Reply: `advice`."""

    type: Literal["get_advice"] = "get_advice"
    turn: Serial


class GetCount(TableCommand):
    """Asks the coach for the count of the shoe. Nobody else is told. Reply: `count`."""

    type: Literal["get_count"] = "get_count"
