"""What a client may send."""

from typing import Annotated, TypeAlias

from pydantic import Field

from holecard_protocol.commands.hosting import (
    AddBot,
    BanPlayer,
    ChangeTable,
    CloseTable,
    DealNow,
    EndNight,
    GrantChips,
    HandOver,
    LockTable,
    MutePlayer,
    NewSeason,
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
    "CreateTournament",
    "CreateTransferCode",
    "Deal",
    "DealNow",
    "EndNight",
    "EndTournament",
    "EnterBots",
    "EnterTournament",
    "FindTable",
    "GetAdvice",
    "GetCount",
    "GetHistory",
    "GetHostLog",
    "GetInvite",
    "GetLedger",
    "GetNight",
    "GetOdds",
    "GetProfile",
    "GetRooms",
    "GetRound",
    "GetSeason",
    "GetTournament",
    "GetTournamentInvite",
    "GetTournamentResults",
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
    "Resume",
    "Say",
    "SetName",
    "Shuffle",
    "Sit",
    "SitOut",
    "SitPlayerOut",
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
    | ListTables
    | FindTable
    | CreateTable
    | GetOdds
    | Join
    | Leave
    | Say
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
