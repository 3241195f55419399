"""Which message answers which command, unless it is refused."""

from pydantic import BaseModel

from holecard_protocol import commands, messages

_OTHER_THAN_OK: dict[type[BaseModel], type[messages.Reply]] = {
    commands.Hello: messages.Welcome,
    commands.Ping: messages.Pong,
    commands.GetProfile: messages.Profile,
    commands.GetRooms: messages.Rooms,
    commands.CreateTransferCode: messages.TransferCode,
    commands.CreateRecoveryKey: messages.RecoveryKey,
    commands.GetDevices: messages.Devices,
    commands.GetMyData: messages.MyData,
    commands.ListTables: messages.Tables,
    commands.FindTable: messages.TableFound,
    commands.CreateTable: messages.TableCreated,
    commands.GetOdds: messages.OddsReply,
    commands.Join: messages.Snapshot,
    commands.GetInvite: messages.Invite,
    commands.GetLedger: messages.LedgerReply,
    commands.GetHistory: messages.History,
    commands.GetHostLog: messages.HostLog,
    commands.GetRound: messages.PastRound,
    commands.GetAdvice: messages.Advice,
    commands.GetCount: messages.Count,
    commands.GetSeason: messages.Season,
    commands.GetNight: messages.PastNight,
    commands.CreateTournament: messages.TournamentCreated,
    commands.RepeatTournament: messages.TournamentCreated,
    commands.GetTournament: messages.Tournament,
    commands.GetTournamentInvite: messages.Invite,
    commands.GetTournamentResults: messages.TournamentResults,
}


def reply_model(command: type[BaseModel]) -> type[messages.Reply]:
    return _OTHER_THAN_OK.get(command, messages.Ok)
