"""`Client.request`, typed with the reply that each command gets."""

from typing import Any, overload

from holecard_client.composing import compose, without_unused_options
from holecard_client.session import Session
from holecard_protocol import commands as cmd
from holecard_protocol import messages as msg
from holecard_protocol.commands.base import BaseCommand, TableCommand


class Requester:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._mirror = session.mirror

    @overload
    async def request(self, command: type[cmd.Ping], /, **fields: Any) -> msg.Pong: ...
    @overload
    async def request(self, command: type[cmd.GetProfile], /, **fields: Any) -> msg.Profile: ...
    @overload
    async def request(self, command: type[cmd.GetRooms], /, **fields: Any) -> msg.Rooms: ...
    @overload
    async def request(
        self, command: type[cmd.CreateTransferCode], /, **fields: Any
    ) -> msg.TransferCode: ...
    @overload
    async def request(self, command: type[cmd.ListTables], /, **fields: Any) -> msg.Tables: ...
    @overload
    async def request(self, command: type[cmd.FindTable], /, **fields: Any) -> msg.TableFound: ...
    @overload
    async def request(
        self, command: type[cmd.CreateTable], /, **fields: Any
    ) -> msg.TableCreated: ...
    @overload
    async def request(self, command: type[cmd.GetOdds], /, **fields: Any) -> msg.OddsReply: ...
    @overload
    async def request(self, command: type[cmd.Join], /, **fields: Any) -> msg.Snapshot: ...
    @overload
    async def request(self, command: type[cmd.GetInvite], /, **fields: Any) -> msg.Invite: ...
    @overload
    async def request(self, command: type[cmd.GetLedger], /, **fields: Any) -> msg.LedgerReply: ...
    @overload
    async def request(self, command: type[cmd.GetHistory], /, **fields: Any) -> msg.History: ...
    @overload
    async def request(self, command: type[cmd.GetHostLog], /, **fields: Any) -> msg.HostLog: ...
    @overload
    async def request(self, command: type[cmd.GetRound], /, **fields: Any) -> msg.PastRound: ...
    @overload
    async def request(self, command: type[cmd.GetAdvice], /, **fields: Any) -> msg.Advice: ...
    @overload
    async def request(self, command: type[cmd.GetCount], /, **fields: Any) -> msg.Count: ...
    @overload
    async def request(self, command: type[cmd.GetSeason], /, **fields: Any) -> msg.Season: ...
    @overload
    async def request(self, command: type[cmd.GetNight], /, **fields: Any) -> msg.PastNight: ...
    @overload
    async def request(
        self, command: type[cmd.CreateRecoveryKey], /, **fields: Any
    ) -> msg.RecoveryKey: ...
    @overload
    async def request(self, command: type[cmd.GetDevices], /, **fields: Any) -> msg.Devices: ...
    @overload
    async def request(self, command: type[cmd.GetMyData], /, **fields: Any) -> msg.MyData: ...
    @overload
    async def request(
        self, command: type[cmd.CreateTournament], /, **fields: Any
    ) -> msg.TournamentCreated: ...
    @overload
    async def request(
        self, command: type[cmd.RepeatTournament], /, **fields: Any
    ) -> msg.TournamentCreated: ...
    @overload
    async def request(
        self, command: type[cmd.GetTournament], /, **fields: Any
    ) -> msg.Tournament: ...
    @overload
    async def request(
        self, command: type[cmd.GetTournamentInvite], /, **fields: Any
    ) -> msg.Invite: ...
    @overload
    async def request(
        self, command: type[cmd.GetTournamentResults], /, **fields: Any
    ) -> msg.TournamentResults: ...
    @overload
    async def request(self, command: type[BaseCommand], /, **fields: Any) -> msg.Reply: ...
    async def request(self, command: type[BaseCommand], /, **fields: Any) -> msg.Reply:
        """Send any command of `holecard_protocol.commands`, given its fields but not its id."""
        if issubclass(command, TableCommand) and fields.get("table") is None:
            # Named, so that a resend never lands on a table that was joined since.
            fields["table"] = self._mirror.joined_table().id
        composed = compose(command, **fields)
        if not self._mirror.welcome.features:
            composed = without_unused_options(composed)
        return await self._session.request(composed)
