"""The client as its user sees it."""

import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeVar, overload

from holecard_client.address import parse_address
from holecard_client.composing import compose
from holecard_client.session import Session
from holecard_client.timing import Timing
from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol import commands as cmd
from holecard_protocol import messages as msg
from holecard_protocol.cards import Action
from holecard_protocol.commands.base import BaseCommand, TableCommand
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import Cents, Millis, SeatIndex
from holecard_protocol.views import (
    AudienceView,
    ChatLine,
    HandView,
    Offer,
    Player,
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
    def seat_index(self) -> SeatIndex | None:
        seats = enumerate(self.table.seats)
        return next((at for at, seat in seats if seat and seat.player.id == self.me.id), None)

    @property
    def seat(self) -> SeatView | None:
        index = self.seat_index
        return None if index is None else self.table.seats[index]

    @property
    def offer(self) -> Offer | None:
        """The offer that waits for my answer."""
        return next((offer for offer in self.table.offers if offer.seat == self.seat_index), None)

    @property
    def turn(self) -> TurnView | None:
        """The turn, if it is mine."""
        turn = self.table.turn
        return turn if turn and turn.seat == self.seat_index else None

    @property
    def hand(self) -> HandView:
        """The hand that I am to play. Out of turn it raises the refusal `not_your_turn`."""
        seat, turn = self.seat, self.turn
        if not (seat and turn):
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "No hand of yours is to act.")
        return seat.hands[turn.hand]

    def now(self) -> Millis:
        """The server's clock, to compare with `table.deadline`."""
        return self._mirror.now()

    async def wait_for(self, condition: Callable[[TableView], _Found | None]) -> _Found:
        """The first true value of `condition`, which is tried now and after every message."""
        return await self._session.listeners.wait_for(lambda: condition(self.table))

    async def next_decision(self) -> Literal["bet", "offer", "turn"]:
        """Wait until my seat may decide something. With no seat or queue place: `not_seated`."""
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

    async def bet(self, amount: Cents) -> None:
        """Set this round's wager, with fresh entropy for the shuffle. `deal` makes it final."""
        entropy = secrets.token_hex(16)
        await self.request(cmd.PlaceBet, round=self.table.round, amount=amount, entropy=entropy)

    async def deal(self) -> None:
        await self.request(cmd.Deal, round=self.table.round)

    async def answer_offer(
        self, *, insurance: Cents | None = None, even_money: bool = False, surrender: bool = False
    ) -> None:
        """With no argument it declines."""
        choices = {"insurance": insurance, "even_money": even_money, "surrender": surrender}
        await self.request(cmd.AnswerOffer, round=self.table.round, **choices)

    async def act(self, action: Action) -> None:
        """Decide the turn that the view shows now, and no later one."""
        if (turn := self.table.turn) is None:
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
    async def request(self, command: type[BaseCommand], /, **fields: Any) -> msg.Reply: ...
    async def request(self, command: type[BaseCommand], /, **fields: Any) -> msg.Reply:
        """Send any command of `holecard_protocol.commands`, given its fields but not its id."""
        if issubclass(command, TableCommand) and fields.get("table") is None:
            # Named, so that a resend never lands on a table that was joined since.
            fields["table"] = self.table.id
        return await self._session.request(compose(command, **fields))

    def _decision(self, table: TableView) -> Literal["bet", "offer", "turn"] | None:
        seat = self.seat
        if seat is None and all(player.id != self.me.id for player in table.queue):
            raise Refusal(ErrorCode.NOT_SEATED, "Take a seat first.")
        if seat is None or seat.leaving or table.paused:
            return None
        if table.phase == "betting":
            return None if seat.ready else "bet"
        return "offer" if self.offer else "turn" if self.turn else None
