"""What a connection can get without joining a table."""

from typing import Literal

from pydantic import Field

from holecard_protocol.base import Output
from holecard_protocol.messages.base import Reply, Shareable
from holecard_protocol.odds import Odds
from holecard_protocol.rules import Rules
from holecard_protocol.site import AnnouncementView
from holecard_protocol.standings import (
    VisitedTournament,
)
from holecard_protocol.units import Millis, TableId
from holecard_protocol.views import (
    TableSummary,
    VisitedRoom,
)


class Pong(Reply):
    """Answers `ping`."""

    type: Literal["pong"] = "pong"
    now: Millis
    seq: int | None
    """Of the table that the connection watches."""


class Rooms(Reply):
    """Answers `get_rooms`."""

    type: Literal["rooms"] = "rooms"
    rooms: list[VisitedRoom]
    """The latest visit first. Rooms that have expired or have banned the player are left out."""
    tournaments: list[VisitedTournament] = Field(default_factory=list)
    """The last 20 that the player created or entered, the latest first."""


class Tables(Reply):
    """One page of the lobby, house tables first."""

    type: Literal["tables"] = "tables"
    tables: list[TableSummary]
    cursor: str | None
    """For the next page; null on the last."""


class TableCreated(Reply):
    """Answers `create_table`."""

    type: Literal["table_created"] = "table_created"
    table: TableId


class TableFound(Reply):
    """Answers `find_table`."""

    type: Literal["table_found"] = "table_found"
    table: TableId


class Invite(Shareable):
    """Answers `get_invite` and `get_tournament_invite`."""

    type: Literal["invite"] = "invite"


class OddsReply(Reply, Odds):
    """Answers `get_odds`."""

    type: Literal["odds"] = "odds"
    rules: Rules


class Announcement(Output):
    """From the site's operator, to every connection. It replaces the one before."""

    type: Literal["announcement"] = "announcement"
    announcement: AnnouncementView | None
    """Null when it is taken down."""


class StoreStatus(Output):
    """The server lost its store, or has it again. Meanwhile commands get `unavailable`."""

    type: Literal["store_status"] = "store_status"
    available: bool
