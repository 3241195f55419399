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
from holecard.table.timeouts import NEVER
from holecard.table.view import table_view, view_for_turn
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.units import Millis, SeatIndex

_THINKING: dict[str, Millis] = {"betting": 350, "offers": 300, "playing": 700}
"""The least. A bot takes up to twice as long."""
_ID = "bot"


class _Job(NamedTuple):
    seat: SeatIndex
    round: int
    phase: str
    turn: int = 0


class Bots:
    __slots__ = ("_alarm", "_jobs", "_replica", "_services", "_tasks", "_writer", "are_seated")

    def __init__(
        self, services: Services, replica: Replica, writer: Writer, tasks: TaskSet
    ) -> None:
        self.are_seated = False
        self._services = services
        self._replica = replica
        self._writer = writer
        self._tasks = tasks
        self._jobs: dict[_Job, Millis] = {}
        """When each move is due. One that is being made is due `NEVER`."""
        self._alarm = Alarm(services.clock, self._start_those_due)

    def review(self, state: TableState | None, *, watched: bool) -> None:
        """Bots finish a round for an empty room, and then rest. In a tournament they play on."""
        self.are_seated = bool(state and any(player.bot for player in state.players.values()))
        jobs = _jobs_at(state, watched) if state and self.are_seated else {}
        self._jobs = {job: self._jobs.get(job) or self._due(job, at) for job, at in jobs.items()}
        self._set_alarm()

    def close(self) -> None:
        self._alarm.close()

    def _due(self, job: _Job, cards_shown_at: Millis) -> Millis:
        least = _THINKING[job.phase]
        thinking = least + zlib.crc32(repr(job).encode()) % least
        if turn_seconds := self._replica.existing_state().settings.turn_seconds:
            thinking = min(thinking, turn_seconds * SECOND // 4)
        return max(self._services.clock.now(), cards_shown_at) + thinking

    def _set_alarm(self) -> None:
        self._alarm.set(min((due for due in self._jobs.values() if due < NEVER), default=None))

    def _start_those_due(self) -> None:
        first = min(self._jobs.values(), default=NEVER)
        for job, due in self._jobs.items():
            if due == first:
                self._jobs[job] = NEVER
                self._tasks.start(self._play(job))
        self._set_alarm()

    async def _play(self, job: _Job) -> None:
        state = self._replica.state
        if job not in self._jobs or state is None or (seat := state.seats[job.seat]) is None:
            return
        try:
            for command in await self._choose(state, job):
                await self._writer.run(command, state.players[seat.player].person)
        finally:
            # If the move failed, the next review sets the alarm again.
            self._jobs.pop(job, None)

    async def _choose(self, state: TableState, job: _Job) -> list[TableCommand]:
        advise = self._services.advisor.advise
        if job.turn:
            values = await advise(view_for_turn(state, job.turn))
            return [cmd.Act(id=_ID, turn=job.turn, action=max(values, key=values.__getitem__))]
        if job.phase == "offers":
            surrender = await bot_play.surrenders_early(table_view(state), job.seat, advise)
            return [cmd.AnswerOffer(id=_ID, round=job.round, surrender=surrender)]
        return bot_play.betting_commands(table_view(state), job.seat, _ID)


def _jobs_at(state: TableState, watched: bool) -> dict[_Job, Millis]:
    """With when each one's cards will have been shown. Bots bet and answer offers one by one."""
    if state.paused or state.closed or not (watched or state.play or state.tournament):
        return {}
    bots = [i for i in awaited(state) if (s := state.seats[i]) and state.players[s.player].bot]
    if not state.turns:
        shown_at = cards_shown_at(state, state.phase_clock)
        return {_Job(seat, state.round, state.phase): shown_at for seat in bots[:1]}
    return {
        _Job(turn.seat, state.round, state.phase, turn.number): cards_shown_at(state, turn.clock)
        for turn in state.turns
        if turn.seat in bots
    }
