"""Plays a table's bots at a human pace, with the commands that people send.

Every node that holds the table does this. Where two do, the second's command is refused as stale.
"""

import zlib
from typing import NamedTuple

from holecard.advice import bot_play
from holecard.node.clock import Alarm
from holecard.node.services import Services
from holecard.node.tables.replica import Replica
from holecard.node.tables.writer import Writer
from holecard.node.tasks import TaskSet
from holecard.table.clocks import SECOND, awaited, cards_shown_at
from holecard.table.state import TableState
from holecard.table.view import table_view
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.units import Millis, SeatIndex
from holecard_protocol.views import TableView

_THINKING: dict[str, Millis] = {"betting": 350, "offers": 300, "playing": 700}
"""The least. A bot takes up to twice as long."""
_ID = "bot"


class _Job(NamedTuple):
    seat: SeatIndex
    round: int
    turn: int
    phase: str


class Bots:
    __slots__ = ("_alarm", "_job", "_replica", "_services", "_writer", "are_seated")

    def __init__(
        self, services: Services, replica: Replica, writer: Writer, tasks: TaskSet
    ) -> None:
        self.are_seated = False
        self._services = services
        self._replica = replica
        self._writer = writer
        self._job: _Job | None = None
        self._alarm = Alarm(services.clock, lambda: tasks.start(self._play()))

    def review(self, state: TableState | None, *, watched: bool) -> None:
        """Bots finish a round for an empty room, and then rest."""
        self.are_seated = bool(state and any(seat and seat.bot for seat in state.seats))
        seat = _bot_to_move(state, watched) if state and self.are_seated else None
        if state is None or seat is None:
            self._job = None
            self._alarm.set(None)
            return
        job = _Job(seat, state.round, state.turn, state.phase)
        if job != self._job:
            self._job = job
            self._alarm.set(self._ready_at(state, job))

    def _ready_at(self, state: TableState, job: _Job) -> Millis:
        least = _THINKING[job.phase]
        thinking = least + zlib.crc32(repr(job).encode()) % least
        if state.settings.turn_seconds:
            thinking = min(thinking, state.settings.turn_seconds * SECOND // 4)
        return max(self._services.clock.now(), cards_shown_at(state)) + thinking

    async def _play(self) -> None:
        job, state = self._job, self._replica.state
        if job is None or state is None or (seat := state.seats[job.seat]) is None:
            return
        try:
            for command in await self._choose(table_view(state), job.seat):
                await self._writer.run(command, seat.player)
        finally:
            # If the move failed, the next review sets the alarm again.
            if self._job == job:
                self._job = None

    async def _choose(self, table: TableView, seat: SeatIndex) -> list[TableCommand]:
        advise = self._services.advisor.advise
        if table.turn:
            values = await advise(table)
            best = max(values, key=values.__getitem__)
            return [cmd.Act(id=_ID, turn=table.turn.turn, action=best)]
        if table.phase == "offers":
            surrender = await bot_play.surrenders_early(table, seat, advise)
            return [cmd.AnswerOffer(id=_ID, round=table.round, surrender=surrender)]
        return bot_play.betting_commands(table, seat, _ID)


def _bot_to_move(state: TableState, watched: bool) -> SeatIndex | None:
    if state.paused or state.closed:
        return None
    waiting = awaited(state) if watched or state.play else []
    return next((index for index in waiting if (seat := state.seats[index]) and seat.bot), None)
