"""What a client may send."""

from typing import Annotated, TypeAlias

from pydantic import Field

from holecard_protocol.commands.hosting import (
    AddBot,
    BanPlayer,
    ChangeTable,
    CloseTable,
    DealNow,
    GrantChips,
    HandOver,
    LockTable,
    MutePlayer,
    Pause,
    RemovePlayer,
    Resume,
    Shuffle,
    SitPlayerOut,
    TakeBackChips,
)
from holecard_protocol.commands.lobby import (
    CreateTable,
    CreateTransferCode,
    FindTable,
    GetOdds,
    GetProfile,
    GetRooms,
    Hello,
    Join,
    ListTables,
    Ping,
    SetName,
)
from holecard_protocol.commands.playing import (
    Act,
    AnswerOffer,
    BetBehind,
    ComeBack,
    Deal,
    JoinQueue,
    LeaveQueue,
    LeaveSeat,
    PlaceBet,
    Rebuy,
    Sit,
    SitOut,
)
from holecard_protocol.commands.watching import (
    GetAdvice,
    GetCount,
    GetHistory,
    GetHostLog,
    GetInvite,
    GetLedger,
    GetRound,
    Leave,
    Say,
)

__all__ = [
    "Act",
    "AddBot",
    "AnswerOffer",
    "BanPlayer",
    "BetBehind",
    "ChangeTable",
    "CloseTable",
    "ComeBack",
    "Command",
    "CreateTable",
    "CreateTransferCode",
    "Deal",
    "DealNow",
    "FindTable",
    "GetAdvice",
    "GetCount",
    "GetHistory",
    "GetHostLog",
    "GetInvite",
    "GetLedger",
    "GetOdds",
    "GetProfile",
    "GetRooms",
    "GetRound",
    "GrantChips",
    "HandOver",
    "Hello",
    "Join",
    "JoinQueue",
    "Leave",
    "LeaveQueue",
    "LeaveSeat",
    "ListTables",
    "LockTable",
    "MutePlayer",
    "Pause",
    "Ping",
    "PlaceBet",
    "Rebuy",
    "RemovePlayer",
    "Resume",
    "Say",
    "SetName",
    "Shuffle",
    "Sit",
    "SitOut",
    "SitPlayerOut",
    "TakeBackChips",
]

Command: TypeAlias = Annotated[
    Hello
    | Ping
    | GetProfile
    | GetRooms
    | SetName
    | CreateTransferCode
    | ListTables
    | FindTable
    | CreateTable
    | GetOdds
    | Join
    | Leave
    | Say
    | GetInvite
    | GetLedger
    | GetHistory
    | GetHostLog
    | GetRound
    | GetAdvice
    | GetCount
    | Sit
    | LeaveSeat
    | JoinQueue
    | LeaveQueue
    | SitOut
    | ComeBack
    | Rebuy
    | PlaceBet
    | BetBehind
    | Deal
    | AnswerOffer
    | Act
    | Pause
    | Resume
    | ChangeTable
    | GrantChips
    | TakeBackChips
    | DealNow
    | SitPlayerOut
    | Shuffle
    | RemovePlayer
    | BanPlayer
    | MutePlayer
    | LockTable
    | HandOver
    | AddBot
    | CloseTable,
    Field(discriminator="type"),
]
