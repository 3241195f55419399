"""What a client may send."""

from typing import Annotated, TypeAlias

from pydantic import Field

from holecard_protocol.commands.hosting import (
    AddBot,
    BanPlayer,
    ChangeTable,
    CloseTable,
    DealNow,
    DeleteLine,
    EndNight,
    GiveRow,
    GrantChips,
    HandOver,
    LockTable,
    MutePlayer,
    NameCoHost,
    NewSeason,
    Pause,
    RemovePlayer,
    Resume,
    Shuffle,
    SitPlayerOut,
    SlowChat,
    TakeBackChips,
)
from holecard_protocol.commands.identity import (
    CreateRecoveryKey,
    DeleteMe,
    GetDevices,
    GetMyData,
    SignOut,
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
from holecard_protocol.commands.tournaments import (
    CreateTournament,
    EndTournament,
    EnterBots,
    EnterTournament,
    GetTournament,
    GetTournamentInvite,
    GetTournamentResults,
    LeaveTournament,
    NameOrganiser,
    PauseTournament,
    RemoveEntrant,
    RenameEntrant,
    RepeatTournament,
    StartTournament,
)
from holecard_protocol.commands.watching import (
    GetAdvice,
    GetCount,
    GetHistory,
    GetHostLog,
    GetInvite,
    GetLedger,
    GetNight,
    GetRound,
    GetSeason,
    Leave,
    ReportPlayer,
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
    "CreateRecoveryKey",
    "CreateTable",
    "CreateTournament",
    "CreateTransferCode",
    "Deal",
    "DealNow",
    "DeleteLine",
    "DeleteMe",
    "EndNight",
    "EndTournament",
    "EnterBots",
    "EnterTournament",
    "FindTable",
    "GetAdvice",
    "GetCount",
    "GetDevices",
    "GetHistory",
    "GetHostLog",
    "GetInvite",
    "GetLedger",
    "GetMyData",
    "GetNight",
    "GetOdds",
    "GetProfile",
    "GetRooms",
    "GetRound",
    "GetSeason",
    "GetTournament",
    "GetTournamentInvite",
    "GetTournamentResults",
    "GiveRow",
    "GrantChips",
    "HandOver",
    "Hello",
    "Join",
    "JoinQueue",
    "Leave",
    "LeaveQueue",
    "LeaveSeat",
    "LeaveTournament",
    "ListTables",
    "LockTable",
    "MutePlayer",
    "NameCoHost",
    "NameOrganiser",
    "NewSeason",
    "Pause",
    "PauseTournament",
    "Ping",
    "PlaceBet",
    "Rebuy",
    "RemoveEntrant",
    "RemovePlayer",
    "RenameEntrant",
    "RepeatTournament",
    "ReportPlayer",
    "Resume",
    "Say",
    "SetName",
    "Shuffle",
    "SignOut",
    "Sit",
    "SitOut",
    "SitPlayerOut",
    "SlowChat",
    "StartTournament",
    "TakeBackChips",
]

Command: TypeAlias = Annotated[
    Hello
    | Ping
    | GetProfile
    | GetRooms
    | SetName
    | CreateTransferCode
    | CreateRecoveryKey
    | GetDevices
    | SignOut
    | GetMyData
    | DeleteMe
    | ListTables
    | FindTable
    | CreateTable
    | GetOdds
    | Join
    | Leave
    | Say
    | ReportPlayer
    | GetInvite
    | GetLedger
    | GetSeason
    | GetNight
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
    | EndNight
    | NewSeason
    | RemovePlayer
    | BanPlayer
    | MutePlayer
    | DeleteLine
    | SlowChat
    | NameCoHost
    | GiveRow
    | LockTable
    | HandOver
    | AddBot
    | CloseTable
    | CreateTournament
    | EnterTournament
    | LeaveTournament
    | GetTournament
    | GetTournamentInvite
    | GetTournamentResults
    | StartTournament
    | PauseTournament
    | EndTournament
    | RepeatTournament
    | EnterBots
    | RenameEntrant
    | RemoveEntrant
    | NameOrganiser,
    Field(discriminator="type"),
]
