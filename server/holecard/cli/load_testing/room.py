"""One room of bots, from its opening to its closing."""

import asyncio
import contextlib
import random
import time

from holecard.cli.load_testing.guest import PATIENCE_SECONDS, Guest, Lost
from holecard.cli.load_testing.plan import Plan
from holecard.cli.load_testing.policy import next_move
from holecard.cli.load_testing.tally import Tally
from holecard_client import apply_update
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.messages import Snapshot, Update
from holecard_protocol.parsing import parse_server_message
from holecard_protocol.units import MAX_STAKE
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
        self.guests: list[Guest] = []
        """Everyone who has connected, with or without a place."""
        self.tally = Tally()
        self._plan = plan
        self._view: TableView | None = None
        """What the host, in the first seat, has been shown."""
        self._started_at: dict[int, float] = {}
        """Recent actions, by the `seq` of their updates."""
        self._news = asyncio.Event()

    async def add_seat(self) -> None:
        guest = self._new_guest()
        self.seats.append(guest)
        await guest.connect()
        if len(self.seats) == 1:
            settings = _SETTINGS | {"seats": self._plan.seats}
            created = await guest.ask("create_table", name="Load test", settings=settings)
            self.id = created.get("table")
        await guest.ask("join", table=self.id)
        await guest.ask("sit", seat=len(self.seats) - 1)
        await self._reach(guest.seq)

    async def add_spectator(self) -> None:
        guest = self._new_guest()
        self.spectators.add(guest)
        await guest.connect()
        await guest.ask("join", table=self.id)

    async def play(self) -> None:
        """Until it is cancelled, or a seat is lost."""
        period = self._plan.rate and 1 / self._plan.rate
        due = time.monotonic() + random.random() * period
        with contextlib.suppress(Lost):
            while self.id:
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                # An action that a slow answer held up is timed from when it was due.
                await self._act(due if period and wait <= 0 else time.monotonic())
                due += random.uniform(0.5, 1.5) * period

    async def close(self) -> None:
        """A room closes only between rounds, so the bots finish theirs."""
        asked = False
        with contextlib.suppress(Lost):
            while self.id:
                try:
                    if not asked:
                        await self._gather_seats()
                        await self.seats[0].ask("close_table")
                        asked = True
                    await self._act(time.monotonic())
                except Refusal as refusal:
                    if refusal.code == ErrorCode.NO_SUCH_TABLE:
                        self.id = None
                    elif refusal.code not in (ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE):
                        return
                    await asyncio.sleep(_PAUSE_AFTER_REFUSAL)

    def on_news(self, guest: Guest, frame: bytes) -> None:
        if guest in self.spectators:
            if started_at := self._started_at.get(guest.seq):
                self.tally.spectators.add(guest.heard_at - started_at)
            return
        self._news.set()
        if guest is not self.seats[0]:
            return
        message = parse_server_message(frame)
        if isinstance(message, Snapshot):
            self._view = message.table
        elif isinstance(message, Update) and self._view:
            self._view = apply_update(self._view, message)
            self.tally.rounds += any(event.type == "round_ended" for event in message.events)
        else:
            self.id = None

    def on_lost(self, guest: Guest) -> None:
        self.tally.losses[str(guest.fault)] += 1
        self._news.set()

    def _new_guest(self) -> Guest:
        self.guests.append(Guest(self._plan.url, self))
        return self.guests[-1]

    async def _act(self, started_at: float) -> None:
        view = self._view
        move = next_move(view) if view and self.id and not _is_closing_now(view) else None
        if not view or not move:
            await self._reach(self.seats[0].seq + 1)
            return
        self._started_at[view.seq + 1] = started_at
        self._started_at.pop(view.seq - _REMEMBERED_ACTIONS, None)
        guest = self.seats[move.seat]
        try:
            await guest.ask(move.command, **move.fields)
        except Refusal as refusal:
            self.tally.refusals[refusal.code] += 1
            await asyncio.sleep(_PAUSE_AFTER_REFUSAL)
            return
        # The sender had the update before its answer.
        await self._reach(guest.seq)
        self.tally.seats.add(max(seat.heard_at for seat in self.seats) - started_at)

    async def _reach(self, seq: int) -> None:
        """Waits until every seat has that update, or the room is gone."""
        while self.id and (behind := next((seat for seat in self.seats if seat.seq < seq), None)):
            if behind.fault:
                raise Lost(str(behind.fault))
            self._news.clear()
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._news.wait()
            except TimeoutError:
                behind.give_up(Lost(f"no update in {PATIENCE_SECONDS} s"))

    async def _gather_seats(self) -> None:
        """Brings back those who were lost, and drops one who never got to sit."""
        if self._view:
            del self.seats[max(1, sum(map(bool, self._view.seats))) :]
        for guest in self.seats:
            if guest.fault:
                await guest.connect()
            await guest.ask("join", table=self.id)


def _is_closing_now(table: TableView) -> bool:
    return table.hosting.closing and table.phase in ("betting", "settled")
