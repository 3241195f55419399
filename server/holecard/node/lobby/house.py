"""Keeps the lobby supplied with house tables, and finds a seat at one."""

import asyncio
from contextlib import suppress

from holecard.node.lobby.listing import listed_tables
from holecard.node.services import Services
from holecard.node.storage import indexes
from holecard.node.storage.tables import read_states
from holecard.node.tables.registry import Tables
from holecard.table.house import Kind, fitting_of
from holecard.table.opening import open_house_table
from holecard.table.seating import unreserved_seats
from holecard.table.signals import Arrival, OperatorCloses, ReserveSeat
from holecard.table.state import TableState
from holecard_protocol.errors import Refusal
from holecard_protocol.features import features_of
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import Preset
from holecard_protocol.units import PlayerId, TableId


class House:
    def __init__(self, services: Services, tables: Tables) -> None:
        self._services = services
        self._tables = tables
        self._finding = asyncio.Lock()
        self._started_at = services.clock.now()
        self._in_line: set[TableId] = set()

    async def supply(self) -> None:
        """One table with a free seat for each kind, up to the cap."""
        listed, now = await self._listed(), self._services.clock.now()
        # Each table once, and none that is younger than this node. Otherwise two nodes with
        # different settings, in a rolling restart, would undo each other's work without end.
        for table in listed:
            if table.id not in self._in_line and table.created_at <= self._started_at:
                await self._bring_into_line(table)
        for kind in self._services.site.house.values():
            if not any(unreserved_seats(t, now) for t in listed if t.house_kind == kind.key):
                await self._open_one(kind, listed)

    def kind_for(self, key: str | None, preset: Preset | None, features: frozenset[str]) -> Kind:
        """Without a key, the first that the client can follow, of the preset if it names one."""
        kinds = self._services.site.house
        if key:
            suitable = [kinds[key]] if key in kinds else []
        else:
            suitable = [kind for kind in kinds.values() if preset in (None, kind.rules.preset)]
        if not suitable:
            raise Reason.NO_HOUSE_TABLE()
        return min(suitable, key=lambda k: (not features_of(k.rules) <= features, k.key != preset))

    async def find(self, kind: Kind, player: PlayerId) -> TableId:
        """The fullest table with a free seat; at the cap, the one with the shortest queue."""
        # One at a time, or all who ask at once would try the same table first.
        async with self._finding:
            while True:
                listed, now = await self._listed(), self._services.clock.now()
                tables = [t for t in listed if t.house_kind == kind.key]
                free = {t.id: seats for t in tables if (seats := unreserved_seats(t, now, player))}
                if free:
                    with suppress(Refusal):
                        async with self._tables.hold(min(free, key=free.__getitem__)) as live:
                            await live.writer.run(ReserveSeat(player))
                            return live.id
                elif not await self._open_one(kind, listed):
                    break
        if not tables:
            raise Reason.NO_HOUSE_TABLE()
        return min(tables, key=lambda table: len(table.queue)).id

    async def _listed(self) -> list[TableState]:
        listed = listed_tables(self._services.store, highest=indexes.LAST_HOUSE_TABLE)
        return [state async for _, state in listed]

    async def _bring_into_line(self, table: TableState) -> None:
        """The site's settings may have changed or dropped the table's kind."""
        services = self._services
        kind = services.site.house.get(table.house_kind or "")
        wanted = kind.fitting(table.house_number) if kind else None
        if wanted == fitting_of(table):
            self._in_line.add(table.id)
            return
        with suppress(Refusal):
            async with self._tables.hold(table.id) as live:
                await live.writer.run(wanted or OperatorCloses())
                if live.state.rank != table.rank:
                    await indexes.lower(services.store, live.state, services.clock.now())

    async def _open_one(self, kind: Kind, listed: list[TableState]) -> bool:
        """False at the cap. If another node is first, that is as good."""
        services, in_use = self._services, {table.id for table in listed}
        for number in range(1, services.tuning.house_tables + 1):
            if (table := kind.table_id(number)) in in_use:
                continue
            (state,) = await read_states(services.store, [table])
            if state is None:
                if await self._tables.create(open_house_table(kind, number, services.context())):
                    self._in_line.add(table)
                return True
            if isinstance(state, TableState) and state.house and not state.room.closing:
                async with self._tables.hold(table) as live:
                    await live.writer.run(Arrival(None))
                # If it was not dormant, a store that rolled back has left it out of the index.
                await indexes.lower(services.store, live.state, services.clock.now())
                return True
        return False
