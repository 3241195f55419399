"""Runs one tournament on this node. Any number of nodes may do so at the same time."""

import asyncio

from holecard.node.services import Services
from holecard.node.storage import indexes
from holecard.node.storage.keys import TableKeys
from holecard.node.storage.tables import write_of
from holecard.node.tables.registry import Tables
from holecard.node.tournaments.replica import TournamentReplica
from holecard.store.interface import Put
from holecard.table.state import Report
from holecard.tournament.progress import advance
from holecard.tournament.state import Tournament
from holecard.tournament.tables import Seating, open_table, orders_for, seatings_of
from holecard_protocol.units import Millis


class Director:
    def __init__(self, services: Services, tables: Tables, replica: TournamentReplica) -> None:
        self._services = services
        self._tables = tables
        self._replica = replica
        self._directing = asyncio.Lock()
        self._indexed_at: Millis | None = None

    async def direct(self) -> None:
        """Does all that is due: the next stage, tables to open, and orders to pass on."""
        replica = self._replica
        async with self._directing:
            await replica.refresh()
            while (state := advance(replica.state, replica.moment())) is not replica.state:
                await self._services.store.commit(replica.commit_of(state))
                await replica.refresh()
            if state.is_running:
                await self.stay_indexed()
                await self._bring_tables_up_to(state)

    async def _bring_tables_up_to(self, state: Tournament) -> None:
        reports = self._replica.reports
        behind = {
            table
            for table in state.tables_of_this_stage()
            if not (report := reports.get(table))
            or (report.orders < state.orders and not report.over)
        }
        if behind:
            work = [
                self._order(state, seating, is_open=seating.table in reports)
                for seating in seatings_of(state)
                if seating.table in behind
            ]
            outcomes = await asyncio.gather(*work, return_exceptions=True)
            await self._replica.refresh()
            for outcome in outcomes:
                if isinstance(outcome, BaseException):
                    raise outcome

    async def _order(self, state: Tournament, seating: Seating, *, is_open: bool) -> None:
        services = self._services
        if not is_open:
            draft = open_table(state, seating, services.context())
            report = [entry for entry in draft.entries if isinstance(entry, Report)][-1]
            put = write_of(report, TableKeys(seating.table), services.new_version(), 0)
            assert isinstance(put, Put)
            await self._tables.create(draft.state, [put])
        # Holding a table also sets its timer.
        async with self._tables.hold(seating.table) as table:
            await table.writer.run(orders_for(state, seating))

    async def stay_indexed(self) -> None:
        now = self._services.clock.now()
        if self._indexed_at is None or abs(now - self._indexed_at) >= indexes.RENEWAL:
            await indexes.renew_tournament(self._services.store, self._replica.state.id, now)
            self._indexed_at = now
