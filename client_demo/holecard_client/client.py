"""The client as its user sees it."""

import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import TypeVar

from holecard_client.address import parse_address
from holecard_client.composing import compose
from holecard_client.decisions import Decision, open_decision
from holecard_client.following import Following
from holecard_client.requester import Requester
from holecard_client.session import Session
from holecard_client.timing import Timing
from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol import commands as cmd
from holecard_protocol import messages as msg
from holecard_protocol.cards import Action
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.refusals import Reason
from holecard_protocol.side_bets import SideBet
from holecard_protocol.site import AnnouncementView, SiteView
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
    recovery_key: str | None = None,
    password: str | None = None,
    display: bool = False,
    timing: Timing | None = None,
    features: Iterable[str] = (),
) -> AsyncIterator["Client"]:
    """Stay connected for the length of an `async with`.

    `address` is a server's (http, https, ws or wss); an invite link, whose table is then joined
    with `password` and `display`; a tournament's link, which gives the client its `tournament`; or
    a transfer link. Without a `token` or a `recovery_key` the player is a new guest.
    `features` names what the program can follow: it is kept from tables that need any other.
    """
    url, table, code = parse_address(address)
    session = Session(url, timing or Timing(), table)
    who = {"name": name, "token": token, "transfer_code": code, "recovery_key": recovery_key}
    named = [features] if isinstance(features, str) else list(features)
    await session.open(compose(cmd.Hello, protocol=PROTOCOL_VERSION, features=named, **who))
    try:
        client = Client(session)
        if table:
            try:
                await client.join(table, password=password, display=display)
            except Refusal as refusal:
                # A tournament's link looks like a room's.
                if refusal.reason != "is_a_tournament" or "tournaments" not in named:
                    raise
                await client._following.begin(table, password)
        yield client
    finally:
        await session.close()


class Client(Requester):
    """Made by `connect`. A command returns once it is stored, and the view then shows it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._following = Following(session)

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
    def site(self) -> SiteView:
        """Its name and links, and what it lets this player do."""
        return self._mirror.site

    @property
    def announcement(self) -> AnnouncementView | None:
        """What the site's operator is telling everyone now."""
        announcement = self._mirror.announcement
        return announcement if announcement and self.now() < announcement.until else None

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
        return self._mirror.joined_table()

    @property
    def tournament(self) -> msg.Tournament | None:
        """The latest news of the tournament that was last watched or played."""
        return self._mirror.tournament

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

    async def next_decision(self) -> Decision:
        """Wait until I may decide something. With no seat or queue place: `not_seated`."""

        def decision(table: TableView) -> Decision | None:
            if table.tournament and table.tournament.over:
                raise Reason.TABLE_OVER()
            if not self.seat_indexes and all(each.id != self.me.id for each in table.queue):
                raise Refusal(ErrorCode.NOT_SEATED, "Take a seat first.")
            return open_decision(table, self.me.id)

        return await self.wait_for(decision)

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

    def watch_tournament(
        self, code: str | None = None, *, password: str | None = None, rows: int = 100
    ) -> AsyncIterator[msg.Tournament]:
        """The stage and the standings' first `rows`: now, and as they change until it is over.

        A slow reader gets only the latest. Without a code it is the client's `tournament`.
        """
        return self._following.standings(code, password, rows)

    def play_tournament(
        self, code: str | None = None, *, password: str | None = None
    ) -> AsyncIterator[Decision]:
        """Enter unless I have, join each table that I am seated at, and yield my decisions there.

        It ends when the tournament is over. Without a code it is the client's `tournament`.
        """
        return self._following.decisions(code, password)
