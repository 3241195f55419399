"""One room of bots, from its opening to its closing."""

import asyncio
import contextlib
import random
import secrets
import time
from typing import Any

from holecard.cli.load_testing.guest import PATIENCE_SECONDS, Guest
from holecard.cli.load_testing.plan import Plan
from holecard.cli.load_testing.tally import Tally
from holecard_client import apply_update
from holecard_client.link import LinkLost
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.messages import Snapshot, Update
from holecard_protocol.parsing import parse_server_message
from holecard_protocol.units import DOLLAR, MAX_STAKE
from holecard_protocol.views import TableView

_SETTINGS = {
    "starting_stack": MAX_STAKE,
    "bet_seconds": 600,
    "turn_seconds": 600,
    "pause_seconds": 0,
}
_PAUSE_AFTER_REFUSAL = 0.25
_REMEMBERED_ACTIONS = 1000


class Room:
    def __init__(self, plan: Plan) -> None:
        self.id: str | None = None
        """While the server has the room."""
        self.seats: list[Guest] = []
        self.spectators: set[Guest] = set()
        self.tally = Tally()
        self._plan = plan
        self._view: TableView | None = None
        """What the host, in the first seat, has been shown."""
        self._started_at: dict[int, float] = {}
        """Recent actions, by the `seq` of their updates."""
        self._news = asyncio.Event()

    async def add_seat(self) -> None:
        self.seats.append(guest := Guest(self._plan, self._on_news))
        await guest.connect()
        if len(self.seats) == 1:
            settings = _SETTINGS | {"seats": self._plan.seats}
            room = {"name": "Load test", "rules": self._plan.rules, "settings": settings}
            self.id = (await guest.ask(cmd.CreateTable, **room)).table
        await guest.ask(cmd.Join, table=self.id)
        await guest.ask(cmd.Sit, table=self.id, seat=len(self.seats) - 1)
        await self._reach(guest.seq)

    async def add_spectator(self) -> None:
        self.spectators.add(guest := Guest(self._plan, self._on_news))
        await guest.connect()
        await guest.ask(cmd.Join, table=self.id)

    async def play(self) -> None:
        """Until it is cancelled, or a seat is lost."""
        period = self._plan.rate and 1 / self._plan.rate
        due = time.monotonic() + random.random() * period
        with contextlib.suppress(LinkLost):
            while self.id:
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                # An action that a slow answer held up is timed from when it was due.
                await self._act(due if period and wait <= 0 else time.monotonic())
                due += random.uniform(0.5, 1.5) * period

    async def close(self) -> None:
        """A room closes only between rounds, so the bots finish theirs."""
        asked = False
        with contextlib.suppress(LinkLost):
            while self.id:
                try:
                    if not asked:
                        await self._gather_seats()
                        await self.seats[0].ask(cmd.CloseTable, table=self.id)
                        asked = True
                    await self._act(time.monotonic())
                except Refusal as refusal:
                    if refusal.code == ErrorCode.NO_SUCH_TABLE:
                        self.id = None
                    elif refusal.code not in (ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE):
                        return
                    await asyncio.sleep(_PAUSE_AFTER_REFUSAL)

    def _on_news(self, guest: Guest, frame: bytes | None) -> None:
        if frame is None:
            self.tally.losses[str(guest.link and guest.link.fault)] += 1
        elif guest in self.spectators:
            if started_at := self._started_at.get(guest.seq):
                self.tally.spectators.add(guest.heard_at - started_at)
            return
        self._news.set()
        if frame is None or guest is not self.seats[0]:
            return
        message = parse_server_message(frame)
        if isinstance(message, Snapshot):
            self._view = message.table
        elif isinstance(message, Update) and self._view:
            self._view = apply_update(self._view, message)
            self.tally.rounds += any(event.type == "round_ended" for event in message.events)
        else:
            self.id = None

    async def _act(self, started_at: float) -> None:
        view = self._view
        move = _next_move(view) if view and self.id else None
        if not view or not move:
            await self._reach(self.seats[0].seq + 1)
            return
        self._started_at[view.seq + 1] = started_at
        self._started_at.pop(view.seq - _REMEMBERED_ACTIONS, None)
        seat, command, fields = move
        try:
            await self.seats[seat].ask(command, table=view.id, **fields)
        except Refusal as refusal:
            self.tally.refusals[refusal.code] += 1
            await asyncio.sleep(_PAUSE_AFTER_REFUSAL)
            return
        # The sender had the update before its answer.
        await self._reach(self.seats[seat].seq)
        self.tally.seats.add(max(seat.heard_at for seat in self.seats) - started_at)

    async def _reach(self, seq: int) -> None:
        """Waits until every seat has that update, or the room is gone."""
        while self.id and (behind := next((seat for seat in self.seats if seat.seq < seq), None)):
            if behind.link and behind.link.fault:
                raise LinkLost(str(behind.link.fault))
            self._news.clear()
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._news.wait()
            except TimeoutError:
                behind.give_up("update")

    async def _gather_seats(self) -> None:
        """Brings back those who were lost, and leaves one who never got to sit watching."""
        if self._view:
            seated = max(1, sum(map(bool, self._view.seats)))
            self.spectators.update(self.seats[seated:])
            del self.seats[seated:]
        for guest in self.seats:
            if not (guest.link and guest.link.alive):
                await guest.connect()
            await guest.ask(cmd.Join, table=self.id)


def _next_move(table: TableView) -> tuple[int, type[TableCommand], dict[str, Any]] | None:
    """The bots make the least bet and side bets, decline offers, and hit below 17."""
    if table.offers:
        return table.offers[0].seat, cmd.AnswerOffer, {"round": table.round}
    # Where all decide at once, the one who has waited longest goes next, so that their cards mix.
    turn = table.turn or min(table.turns, key=lambda turn: turn.turn, default=None)
    if turn and (seat := table.seats[turn.seat]):
        action = "hit" if seat.hands[turn.hand].total < 17 else "stand"
        return turn.seat, cmd.Act, {"turn": turn.turn, "action": action}
    for index, seat in enumerate(table.seats):
        if table.phase == "betting" and not table.hosting.closing and seat and not seat.ready:
            if seat.bet:
                return index, cmd.Deal, {"round": table.round}
            bet = {"amount": table.rules.min_bet, "entropy": secrets.token_hex(16)}
            side_bets = dict.fromkeys(table.rules.side_bets, DOLLAR)
            return index, cmd.PlaceBet, {"round": table.round, "side_bets": side_bets, **bet}
    return None
