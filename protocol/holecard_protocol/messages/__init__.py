"""What the server sends: one reply to each command, and what a table broadcasts."""

from typing import Annotated, TypeAlias

from pydantic import Field

from holecard_protocol.messages.base import Error, Ok, Reply
from holecard_protocol.messages.identity import (
    Devices,
    MyData,
    Profile,
    ProfileChanged,
    RecoveryKey,
    TransferCode,
    Welcome,
)
from holecard_protocol.messages.lobby import (
    Announcement,
    Invite,
    OddsReply,
    Pong,
    Rooms,
    StoreStatus,
    TableCreated,
    TableFound,
    Tables,
)
from holecard_protocol.messages.reading import (
    Advice,
    Count,
    History,
    HostLog,
    Ledger,
    LedgerReply,
    PastNight,
    PastRound,
    Season,
)
from holecard_protocol.messages.tournaments import Tournament, TournamentCreated, TournamentResults
from holecard_protocol.messages.watching import (
    Audience,
    Backers,
    Backing,
    Chat,
    ChatDeleted,
    Detached,
    Snapshot,
    Update,
)

__all__ = [
    "Advice",
    "Announcement",
    "Audience",
    "Backers",
    "Backing",
    "Chat",
    "ChatDeleted",
    "Count",
    "Detached",
    "Devices",
    "Error",
    "History",
    "HostLog",
    "Invite",
    "Ledger",
    "LedgerReply",
    "MyData",
    "OddsReply",
    "Ok",
    "PastNight",
    "PastRound",
    "Pong",
    "Profile",
    "ProfileChanged",
    "RecoveryKey",
    "Reply",
    "Rooms",
    "Season",
    "ServerMessage",
    "Snapshot",
    "StoreStatus",
    "TableCreated",
    "TableFound",
    "Tables",
    "Tournament",
    "TournamentCreated",
    "TournamentResults",
    "TransferCode",
    "Update",
    "Welcome",
]

ServerMessage: TypeAlias = Annotated[
    Ok
    | Error
    | Welcome
    | Profile
    | ProfileChanged
    | RecoveryKey
    | Devices
    | MyData
    | Announcement
    | Rooms
    | Pong
    | Tables
    | TableCreated
    | TableFound
    | Invite
    | TransferCode
    | LedgerReply
    | Season
    | PastNight
    | TournamentCreated
    | Tournament
    | TournamentResults
    | History
    | HostLog
    | PastRound
    | OddsReply
    | Advice
    | Count
    | Snapshot
    | Update
    | Detached
    | Chat
    | ChatDeleted
    | Audience
    | Backers
    | Backing
    | StoreStatus,
    Field(discriminator="type"),
]
