"""A load test's three stages: open the rooms, play, and close them whatever happened."""

import asyncio
import contextlib
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress

from holecard.cli.load_testing.plan import CannotRun, Plan
from holecard.cli.load_testing.room import Room
from holecard.cli.load_testing.summary import LIFT_LIMITS, summarise
from holecard.cli.load_testing.tally import Tally
from holecard_client.link import LinkLost
from holecard_protocol.errors import CloseCode, ErrorCode, Refusal

_AT_ONCE = 50
_OPENING_SECONDS = 600
_CLOSING_SECONDS = 60
_TICK_SECONDS = 0.02
_TICKS_A_REDRAW = 10


def run(plan: Plan) -> dict[str, Any]:
    console = Console(stderr=True)
    progress = Progress(
        BarColumn(20),
        "{task.description}",
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    with progress:
        if sys.platform == "win32":
            return asyncio.run(_LoadTest(plan, progress).run())
        import uvloop

        return uvloop.run(_LoadTest(plan, progress).run())


class _LoadTest:
    def __init__(self, plan: Plan, progress: Progress) -> None:
        self._plan = plan
        self._progress = progress
        self._line = progress.add_task("Connecting")
        self._rooms = [Room(plan) for _ in range(plan.tables)]
        self._tally = Tally()
        self._connected = 0
        self._interrupted = False
        self._fault: LinkLost | Refusal | None = None

    async def run(self) -> dict[str, Any]:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._interrupt)
        try:
            await self._open()
            if not (self._fault or self._interrupted):
                await self._play()
        finally:
            await self._close()
        left_open = sum(bool(room.id) for room in self._rooms)
        if self._fault:
            rooms = f" Rooms left open: {left_open:,}." if left_open else ""
            raise CannotRun(self._explain(self._fault) + rooms)
        return summarise(self._plan, self._tally, left_open, interrupted=self._interrupted)

    def _interrupt(self, number: int, _: object) -> None:
        """A second one ends the process at once."""
        self._interrupted = True
        signal.signal(number, signal.SIG_DFL)

    async def _open(self) -> None:
        try:
            async with asyncio.timeout(_OPENING_SECONDS):
                # One room goes first, so that a wrong address costs one connection.
                await self._seat(self._rooms[0])
                await _for_each(self._rooms[1:], self._seat)
                watched = (room for room in self._rooms for _ in range(self._plan.spectators))
                await _for_each(watched, lambda room: self._connect(room.add_spectator))
        except TimeoutError:
            self._fault = LinkLost(f"connecting took over {_OPENING_SECONDS} s")

    async def _seat(self, room: Room) -> None:
        for _ in range(self._plan.seats):
            await self._connect(room.add_seat)

    async def _connect(self, enter: Callable[[], Awaitable[None]]) -> None:
        """It is never cut short, or a room could be opened whose id we did not learn."""
        if self._fault or self._interrupted:
            return
        try:
            await enter()
        except (LinkLost, Refusal) as fault:
            self._fault = self._fault or fault
            return
        self._connected += 1
        wanted = self._plan.connections
        self._show(self._connected / wanted, f"Connecting: {self._connected:,} of {wanted:,}")

    async def _play(self) -> None:
        tally, seconds = self._tally, self._plan.seconds
        for room in self._rooms:
            room.tally = tally
        began, cpu_before = time.monotonic(), time.process_time()
        plays = [asyncio.create_task(room.play()) for room in self._rooms]
        while tally.seconds < seconds and not self._interrupted:
            if all(play.done() for play in plays):
                break
            wake_at = time.monotonic() + _TICK_SECONDS
            await asyncio.sleep(_TICK_SECONDS)
            tally.own_lag.add(time.monotonic() - wake_at)
            tally.seconds = time.monotonic() - began
            if tally.own_lag.count % _TICKS_A_REDRAW == 0:
                self._show(tally.seconds / seconds, _so_far(tally))
        tally.own_cpu_seconds = time.process_time() - cpu_before
        for room, play in zip(self._rooms, plays, strict=True):
            room.tally = Tally()
            play.cancel()
        for play in plays:
            with contextlib.suppress(asyncio.CancelledError):
                await play

    async def _close(self) -> None:
        self._show(1, "Closing the rooms")
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await _for_each(self._rooms, Room.close)
        guests = [guest for room in self._rooms for guest in (*room.seats, *room.spectators)]
        await asyncio.gather(*(guest.close() for guest in guests))

    def _explain(self, fault: LinkLost | Refusal) -> str:
        why = str(fault).rstrip(".")
        after = f"after {self._connected:,} of {self._plan.connections:,} connections"
        code = fault.code if isinstance(fault, Refusal) else fault.close_code
        if code in (ErrorCode.RATE_LIMITED, CloseCode.TOO_MANY):
            return f"The server's limits stopped the test {after}. {LIFT_LIMITS}"
        if isinstance(fault, Refusal):
            return f"The server refused the test {after}, with {fault.code}: {why}."
        return f"Cannot connect to {self._plan.url}{f' {after}' if self._connected else ''}: {why}."

    def _show(self, share: float, words: str) -> None:
        self._progress.update(self._line, completed=100 * share, description=words)


def _so_far(tally: Tally) -> str:
    return (
        f"{tally.seconds:.0f} s, {tally.seats.count:,} actions, "
        f"p99 {tally.seats.percentile(99):,.1f} ms, {tally.refusals.total():,} refused"
    )


async def _for_each(rooms: Iterable[Room], job: Callable[[Room], Awaitable[None]]) -> None:
    waiting = iter(rooms)

    async def work() -> None:
        for room in waiting:
            await job(room)

    await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
