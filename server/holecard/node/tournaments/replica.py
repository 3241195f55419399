"""This node's copy of a tournament and of its tables' reports."""

from holecard.node.services import Services
from holecard.node.storage import formats
from holecard.node.storage.codec import version_of
from holecard.node.storage.keys import TableKeys, TournamentKeys
from holecard.node.storage.shared_read import SharedRead
from holecard.store.interface import Commit, Put, Version
from holecard.table.state import Report
from holecard.table.timeouts import TOURNAMENT_LIFE
from holecard.tournament.progress import Moment
from holecard.tournament.state import Tournament
from holecard.tournament.view import TournamentView
from holecard_protocol.refusals import Reason
from holecard_protocol.units import TableId


class TournamentReplica:
    state: Tournament
    """From the first refresh on."""

    def __init__(self, services: Services, code: str) -> None:
        self.keys = TournamentKeys(code)
        self.reports: dict[TableId, Report] = {}
        """Of the present stage's tables that have opened."""
        self._services = services
        self._version: Version | None = None
        self._report_versions: dict[TableId, Version] = {}
        self._proposal: tuple[Version, Tournament] | None = None
        self._view: tuple[object, TournamentView] | None = None
        self._shared_read = SharedRead()

    def moment(self) -> Moment:
        return Moment(self._services.clock.now(), self.reports, self._services.new_seed())

    def view(self) -> TournamentView:
        state, now = self.state, self._services.clock.now()
        is_time_up = state.ends_at is not None and now >= state.ends_at
        made_from = self._version, self._report_versions, is_time_up
        if self._view is None or self._view[0] != made_from:
            self._view = made_from, TournamentView(state, self.reports, now)
        return self._view[1]

    def commit_of(self, state: Tournament) -> Commit:
        """It takes effect only on the state that is held now. Before any refresh, on none."""
        keys, version = self.keys, self._services.new_version()
        self._proposal = version, state
        puts = [
            Put(keys.head, version, b"", TOURNAMENT_LIFE),
            Put(keys.state, version, formats.TOURNAMENT.encode(state), TOURNAMENT_LIFE),
        ]
        return Commit(keys.partition, [(keys.head, self._version)], puts)

    async def refresh(self) -> None:
        """Catches up with every commit acknowledged before this call. Callers share one read."""
        await self._shared_read.run(self._read)

    async def _read(self) -> None:
        version, state = await self._read_state()
        tables = state.tables_of_this_stage()
        keys = [TableKeys(table).report for table in tables]
        documents = await self._services.store.read(*keys) if keys else []
        found = {table: each for table, each in zip(tables, documents, strict=True) if each}
        self.reports = {
            table: self.reports[table]
            if self._report_versions.get(table) == document.version
            else formats.REPORT.decode(document.value)
            for table, document in found.items()
        }
        self._report_versions = {table: document.version for table, document in found.items()}
        self._version, self.state = version, state

    async def _read_state(self) -> tuple[Version, Tournament]:
        store = self._services.store
        if version := version_of(*await store.read(self.keys.head)):
            if version == self._version:
                return version, self.state
            if self._proposal and version == self._proposal[0]:
                return self._proposal
        (document,) = await store.read(self.keys.state)
        if document is None:
            raise Reason.NO_SUCH_TOURNAMENT()
        return document.version, formats.TOURNAMENT.decode(document.value)
