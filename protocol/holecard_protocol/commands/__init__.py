"""What a client may send."""

from typing import Annotated, TypeAlias

from pydantic import Field

from holecard_protocol.commands.hosting import (
    AddBot,
    BanPlayer,
    ChangeTable,
    CloseTable,
    GrantChips,
    HandOver,
    LockTable,
    MutePlayer,
    Pause,
    RemovePlayer,
    Resume,
)
from holecard_protocol.commands.lobby import (
    CreateTable,
    CreateTransferCode,
    FindTable,
    GetOdds,
    GetProfile,
    Hello,
    Join,
    ListTables,
    Ping,
    SetName,
)
from holecard_protocol.commands.playing import (
    Act,
    AnswerOffer,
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
    GetHistory,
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
    "ChangeTable",
    "CloseTable",
    "ComeBack",
    "Command",
    "CreateTable",
    "CreateTransferCode",
    "Deal",
    "FindTable",
    "GetAdvice",
    "GetHistory",
    "GetInvite",
    "GetLedger",
    "GetOdds",
    "GetProfile",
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
    "Sit",
    "SitOut",
]

Command: TypeAlias = Annotated[
    Hello
    | Ping
    | GetProfile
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
    | GetRound
    | GetAdvice
    | Sit
    | LeaveSeat
    | JoinQueue
    | LeaveQueue
    | SitOut
    | ComeBack
    | Rebuy
    | PlaceBet
    | Deal
    | AnswerOffer
    | Act
    | Pause
    | Resume
    | ChangeTable
    | GrantChips
    | RemovePlayer
    | BanPlayer
    | MutePlayer
    | LockTable
    | HandOver
    | AddBot
    | CloseTable,
    Field(discriminator="type"),
]
