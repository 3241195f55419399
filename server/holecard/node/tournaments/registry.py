"""The tournaments that this node holds: those that are running, watched, or were just asked for."""

import asyncio
import contextlib
import logging

from holecard.node.services import Services
from holecard.node.session import Session
from holecard.node.storage import indexes
from holecard.node.storage.codec import UnreadableData
from holecard.node.tables.registry import Tables
from holecard.node.tables.scheduler import Scheduler
from holecard.node.tasks import TaskSet, log_failure
from holecard.node.tournaments.director import Director
from holecard.node.tournaments.replica import TournamentReplica
from holecard.node.tournaments.watchers import Watchers
from holecard.node.tournaments.writer import TournamentWriter
from holecard.table.clocks import MINUTE
from holecard.tournament.state import is_tournament_code
from holecard_protocol.errors import Refusal
from holecard_protocol.refusals import Reason

log = logging.getLogger(__name__)


class LiveTournament:
    def __init__(self, services: Services, tables: Tables, replica: TournamentReplica) -> None:
        self.replica = replica
        self.director = Director(services, tables, replica)
        self.writer = TournamentWriter(services.store, replica, self.director.stay_indexed)
        self.watchers = Watchers()
        self.results: tuple[object, bytes] = None, b""
        """The fields of `tournament_results` as JSON, with the view that they were made from."""
        self.wanted_at = 0.0
        self.has_news = asyncio.Event()


class Tournaments:
    def __init__(
        self, services: Services, tables: Tables, scheduler: Scheduler, tasks: TaskSet
    ) -> None:
        self._services = services
        self._scheduler = scheduler
        self._tables = tables
        self._tasks = tasks
        self._held: dict[str, LiveTournament] = {}
        self._watched: dict[Session, LiveTournament] = {}

    async def get(self, code: str) -> LiveTournament:
        """Caught up with the store."""
        if not is_tournament_code(code):
            raise Reason.NO_SUCH_TOURNAMENT()
        live = self._held.get(code)
        replica = live.replica if live else TournamentReplica(self._services, code)
        await replica.refresh()
        if code not in self._held:
            self._held[code] = LiveTournament(self._services, self._tables, replica)
            self._tasks.start(self._attend(code, self._held[code]))
        elif self._held[code].replica is not replica:
            return await self.get(code)
        self._held[code].wanted_at = asyncio.get_running_loop().time()
        return self._held[code]

    def watch(self, session: Session, live: LiveTournament | None) -> None:
        if earlier := self._watched.pop(session, None):
            earlier.watchers.discard(session)
        if live:
            self._watched[session] = live

    async def sweep(self) -> None:
        """Takes up the tournaments that no node runs, so that one which all have left ends."""
        store, now = self._services.store, self._services.clock.now()
        for entry in await indexes.read_abandoned_tournaments(store, now):
            stage = None
            try:
                stage = (await self.get(entry.member)).replica.state.stage
            except Refusal:
                stage = "over"
            except UnreadableData as error:
                log.error("Tournament %s: %s", entry.member, error)
            if stage not in ("qualifying", "final"):
                # A stalled node may still be about to start an open one.
                again_at = None if stage == "over" else now + 10 * MINUTE
                await indexes.put_off_tournament(store, entry, again_at)

    async def _attend(self, code: str, live: LiveTournament) -> None:
        tuning, now = self._services.tuning, asyncio.get_running_loop().time
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(tuning.poll_seconds):
                    await live.has_news.wait()
            live.has_news.clear()
            try:
                await live.director.direct()
            except Exception as error:
                log_failure(error)
            with self._scheduler.awake():
                await live.watchers.send(live.replica.view)
            if live.watchers.pages or live.replica.state.is_running:
                live.wanted_at = now()
            elif now() - live.wanted_at > tuning.linger_seconds:
                del self._held[code]
                return
