"""What the client knows, kept in step with the server's messages. No I/O."""

import time
from collections import deque

from holecard_client.link import LinkLost
from holecard_client.view import apply_update
from holecard_protocol import commands as cmd
from holecard_protocol import messages as msg
from holecard_protocol.commands.base import BaseCommand
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.events import Event
from holecard_protocol.site import AnnouncementView, SiteView
from holecard_protocol.units import Millis
from holecard_protocol.views import (
    AudienceView,
    BackersView,
    BackingView,
    ChatLine,
    Player,
    TableView,
)

_CHAT_LINES = 200
_NOBODY = AudienceView(count=0, watchers=[], away=[])


class Mirror:
    me: Player
    welcome: msg.Welcome

    def __init__(self) -> None:
        self.site = SiteView()
        self.announcement: AnnouncementView | None = None
        self.table: TableView | None = None
        self.absence = "Join a table first."
        """Why there is no table."""
        self.chat: deque[ChatLine] = deque(maxlen=_CHAT_LINES)
        self.audience = _NOBODY
        self.backers: BackersView | None = None
        self.backing: BackingView | None = None
        self.tournament: msg.Tournament | None = None
        self.tournament_watch: cmd.GetTournament | None = None
        self._clock_offset = 0.0
        self._join: cmd.Join | None = None
        self._lobby: cmd.ListTables | None = None

    def now(self) -> Millis:
        return round(time.monotonic() * 1000 + self._clock_offset)

    def joined_table(self) -> TableView:
        if self.table is None:
            raise Refusal(ErrorCode.NOT_JOINED, self.absence)
        return self.table

    def subscriptions(self) -> list[BaseCommand]:
        """The commands that make a new link hear what the last one did."""
        return [command for command in (self._join, self._lobby, self.tournament_watch) if command]

    def absorb(self, message: msg.ServerMessage, answers: BaseCommand | None) -> bool:
        """Whether it is news for those who listen. Raises `LinkLost` if an update is missing."""
        if answers:
            self._absorb_reply(message, answers)
            return isinstance(message, msg.Snapshot) or message is self.tournament
        match message:
            case msg.Snapshot() if self._watches(message.table.id):
                self._replace_table(message)
            case msg.Update() if self.table and self._watches(message.table):
                if message.seq <= self.table.seq:
                    return False
                self.table = _continue(self.table, message)
                if self.backing and any(map(self._seats_me, message.events)):
                    self.backing = None
            case msg.Chat() if self._watches(message.table):
                if message.line in self.chat:
                    return False
                self.chat.append(message.line)
            case msg.ChatDeleted() if self._watches(message.table):
                kept = (line for line in self.chat if line.id not in message.lines)
                self.chat = deque(kept, maxlen=_CHAT_LINES)
            case msg.Announcement():
                self.announcement = message.announcement
            case msg.Audience() if self._watches(message.table):
                self.audience = AudienceView.model_validate(message.model_dump())
            case msg.Backers() if self._watches(message.table):
                self.backers = BackersView(round=message.round, seats=message.seats)
            case msg.Backing() if self._watches(message.table):
                self.backing = BackingView.model_validate(message.model_dump())
            case msg.Detached() if self._watches(message.table):
                self._forget_table(f"No longer at table {message.table}: {message.reason}.")
            case msg.Tournament() if self.tournament and self.tournament.id == message.id:
                self.tournament = message
            case _:
                return isinstance(message, msg.Tables | msg.StoreStatus | msg.ProfileChanged)
        return True

    def _absorb_reply(self, reply: msg.ServerMessage, command: BaseCommand) -> None:
        match reply, command:
            case msg.Welcome() as welcome, _:
                self.me, self.welcome = welcome.player, welcome
                self.site, self.announcement = welcome.site or SiteView(), welcome.announcement
                self._set_clock(welcome.now)
            case msg.Profile() as profile, _:
                self.me, self.site = profile.player, profile.site or SiteView()
            case msg.Ok(), cmd.SetName(name=name):
                self.me = Player(id=self.me.id, name=name)
            case msg.Pong() as pong, _:
                self._set_clock(pong.now)
                if self.table and pong.seq is not None and pong.seq > self.table.seq:
                    raise LinkLost("the last update did not arrive")
            case msg.Snapshot() as snapshot, cmd.Join() as join:
                if join is not self._join:
                    self._join, self._lobby = join, None
                self._replace_table(snapshot)
            case msg.Ok(), cmd.Leave():
                self._forget_table("Join a table first.")
            case msg.Tables(), cmd.ListTables() as listing:
                self._lobby = listing if listing.watch else None
            case msg.Tournament() as tournament, cmd.GetTournament() as asked:
                self.tournament_watch = asked if asked.watch else None
                if asked.watch:
                    self.tournament = tournament

    def _watches(self, table: str) -> bool:
        return self.table is not None and self.table.id == table

    def _seats_me(self, event: Event) -> bool:
        return event.type == "seat_taken" and event.player.id == self.me.id

    def _set_clock(self, now: Millis) -> None:
        self._clock_offset = now - time.monotonic() * 1000

    def _replace_table(self, snapshot: msg.Snapshot) -> None:
        self.table, self.audience = snapshot.table, snapshot.audience
        self.backers = snapshot.backers
        seated = any(seat and seat.player.id == self.me.id for seat in snapshot.table.seats)
        if snapshot.reason == "join" or seated or not snapshot.table.rules.bet_behind:
            self.backing = snapshot.backing
        if snapshot.reason != "changed":
            self.chat = deque(snapshot.chat, maxlen=_CHAT_LINES)

    def _forget_table(self, why: str) -> None:
        self.table, self._join, self.audience, self.absence = None, None, _NOBODY, why
        self.backers = self.backing = None
        self.chat.clear()


def _continue(table: TableView, update: msg.Update) -> TableView:
    if update.seq != table.seq + 1:
        raise LinkLost(f"update {table.seq + 1} did not arrive")
    try:
        return apply_update(table, update)
    except LookupError as error:
        raise LinkLost(str(error)) from error
