"""The client as its user sees it."""

import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeVar, overload

from holecard_client.address import parse_address
from holecard_client.composing import compose, without_unused_options
from holecard_client.session import Session
from holecard_client.timing import Timing
from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol import commands as cmd
from holecard_protocol import messages as msg
from holecard_protocol.cards import Action
from holecard_protocol.commands.base import BaseCommand, TableCommand
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.side_bets import SideBet
from holecard_protocol.units import Cents, Millis, SeatIndex
from holecard_protocol.views import (
    AudienceView,
    BackingView,
    ChatLine,
    HandView,
    Offer,
    Player,
    SeatBackers,
    SeatView,
    TableView,
    TurnView,
)

_Found = TypeVar("_Found")


@asynccontextmanager
async def connect(
    address: str,
    *,
    name: str | None = None,
    token: str | None = None,
    password: str | None = None,
    display: bool = False,
    timing: Timing | None = None,
    features: Iterable[str] = (),
) -> AsyncIterator["Client"]:
    """Stay connected for the length of an `async with`.

    `address` is a server's (http, https, ws or wss); an invite link, whose table is then joined
    with `password` and `display`; or a transfer link. Without a `token` the player is a new guest.
    `features` names what the program can follow: it is kept from tables that need any other.
    """
    url, table, code = parse_address(address)
    session = Session(url, timing or Timing())
    who = {"name": name, "token": token, "transfer_code": code}
    named = [features] if isinstance(features, str) else list(features)
    await session.open(compose(cmd.Hello, protocol=PROTOCOL_VERSION, features=named, **who))
    try:
        client = Client(session)
        if table:
            await client.join(table, password=password, display=display)
        yield client
    finally:
        await session.close()


class Client:
    """Made by `connect`. A command returns once it is stored, and the view then shows it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._mirror = session.mirror

    @property
    def me(self) -> Player:
        return self._mirror.me

    @property
    def token(self) -> str:
        """Give it to `connect` to be this player again. Keep it secret."""
        return self._mirror.welcome.token

    @property
    def server_features(self) -> list[str]:
        return list(self._mirror.welcome.features)

    @property
    def server_version(self) -> str | None:
        """None from a server that is too old to say."""
        return self._mirror.welcome.version

    @property
    def online(self) -> bool:
        """False while it reconnects: the view is then the last one known, and commands wait."""
        return self._session.online

    @property
    def joined(self) -> bool:
        return self._mirror.table is not None

    @property
    def table(self) -> TableView:
        """The latest view. Without a table it raises the refusal `not_joined`."""
        if self._mirror.table is None:
            raise Refusal(ErrorCode.NOT_JOINED, self._mirror.absence)
        return self._mirror.table

    @property
    def chat(self) -> list[ChatLine]:
        """Recent lines, oldest first."""
        return list(self._mirror.chat)

    @property
    def audience(self) -> AudienceView:
        return self._mirror.audience

    @property
    def backers(self) -> list[SeatBackers]:
        """This round's bets behind, for each seat that has any."""
        backers = self._mirror.backers
        return list(backers.seats) if backers and backers.round == self.table.round else []

    @property
    def backing(self) -> BackingView | None:
        """My chips and my latest bet behind. None with a seat, or where nobody may bet behind."""
        return self._mirror.backing

    @property
    def seat_indexes(self) -> list[SeatIndex]:
        """All of my seats, the lowest first."""
        seats = enumerate(self.table.seats)
        return [at for at, seat in seats if seat and seat.player.id == self.me.id]

    @property
    def seat_index(self) -> SeatIndex | None:
        """My lowest seat."""
        return min(self.seat_indexes, default=None)

    @property
    def seat(self) -> SeatView | None:
        index = self.seat_index
        return None if index is None else self.table.seats[index]

    @property
    def offer(self) -> Offer | None:
        """The offer that waits for my answer. Of several, the lowest seat's."""
        mine = self.seat_indexes
        return next((offer for offer in self.table.offers if offer.seat in mine), None)

    @property
    def turn(self) -> TurnView | None:
        """My open turn. A player has one at most, however many seats they hold."""
        table, mine = self.table, self.seat_indexes
        turns = [table.turn] if table.turn else table.turns
        return next((turn for turn in turns if turn.seat in mine), None)

    @property
    def hand(self) -> HandView:
        """The hand that I am to play. Out of turn it raises the refusal `not_your_turn`."""
        if not ((turn := self.turn) and (seat := self.table.seats[turn.seat])):
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "No hand of yours is to act.")
        return seat.hands[turn.hand]

    def now(self) -> Millis:
        """The server's clock, to compare with a `deadline`."""
        return self._mirror.now()

    async def wait_for(self, condition: Callable[[TableView], _Found | None]) -> _Found:
        """The first true value of `condition`, which is tried now and after every message."""
        return await self._session.listeners.wait_for(lambda: condition(self.table))

    async def next_decision(self) -> Literal["bet", "offer", "turn"]:
        """Wait until I may decide something. With no seat or queue place: `not_seated`."""
        return await self.wait_for(self._decision)

    def messages(self, limit: int = 4096) -> AsyncIterator[msg.ServerMessage]:
        """Every snapshot and broadcast from this call on, until the client closes.

        More than `limit` unread messages end the stream with `FellBehind`.
        """
        return self._session.listeners.stream(limit)

    async def join(
        self,
        table: str,
        *,
        password: str | None = None,
        display: bool = False,
        review: bool = False,
    ) -> TableView:
        """With `review` a closed room opens too, for its ledger and history."""
        options = {"password": password, "display": display, "review": review}
        return (await self.request(cmd.Join, table=table, **options)).table

    async def sit(self, seat: SeatIndex | None = None) -> None:
        await self.request(cmd.Sit, seat=seat)

    async def bet(
        self,
        amount: Cents,
        *,
        seat: SeatIndex | None = None,
        side_bets: Mapping[SideBet, Cents] | None = None,
    ) -> None:
        """Set a seat's wagers, with fresh entropy for the shuffle. `deal` makes them final."""
        bets = {"seat": seat, "amount": amount, "side_bets": dict(side_bets or {})}
        entropy = secrets.token_hex(16)
        await self.request(cmd.PlaceBet, round=self.table.round, entropy=entropy, **bets)

    async def bet_behind(self, amount: Cents, *, seat: SeatIndex) -> None:
        """Without a seat of my own: set this round's one bet on that seat's hands."""
        await self.request(cmd.BetBehind, round=self.table.round, seat=seat, amount=amount)

    async def deal(self) -> None:
        await self.request(cmd.Deal, round=self.table.round)

    async def answer_offer(
        self,
        *,
        insurance: Cents | None = None,
        even_money: bool = False,
        surrender: bool = False,
        seat: SeatIndex | None = None,
    ) -> None:
        """With no argument it declines `offer`."""
        if seat is None and len(self.seat_indexes) > 1 and (offer := self.offer):
            # Named, or a late answer would go to my next seat's offer.
            seat = offer.seat
        choices = {"insurance": insurance, "even_money": even_money, "surrender": surrender}
        await self.request(cmd.AnswerOffer, round=self.table.round, seat=seat, **choices)

    async def act(self, action: Action) -> None:
        """Decide the turn that the view shows now, and no later one."""
        if (turn := self.turn or self.table.turn) is None:
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "No hand is to act.")
        await self.request(cmd.Act, turn=turn.turn, action=action)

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
    async def request(self, command: type[BaseCommand], /, **fields: Any) -> msg.Reply: ...
    async def request(self, command: type[BaseCommand], /, **fields: Any) -> msg.Reply:
        """Send any command of `holecard_protocol.commands`, given its fields but not its id."""
        if issubclass(command, TableCommand) and fields.get("table") is None:
            # Named, so that a resend never lands on a table that was joined since.
            fields["table"] = self.table.id
        composed = compose(command, **fields)
        if not self.server_features:
            composed = without_unused_options(composed)
        return await self._session.request(composed)

    def _decision(self, table: TableView) -> Literal["bet", "offer", "turn"] | None:
        mine = [seat for seat in table.seats if seat and seat.player.id == self.me.id]
        if not mine and all(player.id != self.me.id for player in table.queue):
            raise Refusal(ErrorCode.NOT_SEATED, "Take a seat first.")
        if table.paused or all(seat.leaving for seat in mine):
            return None
        if table.phase == "betting":
            return None if all(seat.ready for seat in mine) else "bet"
        return "offer" if self.offer else "turn" if self.turn else None
