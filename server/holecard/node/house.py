"""Keeps the lobby supplied with house tables, and finds a seat at one."""

import contextlib

from holecard.node import keys
from holecard.node.codec import UnreadableData
from holecard.node.listings import summaries_in
from holecard.node.live.commits import creation_commit
from holecard.node.live.notices import read_state
from holecard.node.services import Services
from holecard.node.tables import Tables
from holecard.table.opening import house_table_id, open_house_table
from holecard.table.signals import Arrival
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.rules import PRESETS, Preset
from holecard_protocol.units import TableId
from holecard_protocol.views import TableSummary


class House:
    def __init__(self, services: Services, tables: Tables) -> None:
        self._services = services
        self._tables = tables

    async def supply(self) -> None:
        """One table with a free seat for each preset, up to the cap."""
        listed = await self._listed()
        for preset in PRESETS:
            if not any(_has_room(table) for table in listed if table.rules.preset == preset):
                await self._open_one(preset, {table.id for table in listed})

    async def find(self, preset: Preset) -> TableId:
        """The fullest table with a free seat; at the cap, the one with the shortest queue."""
        await self.supply()
        tables = [table for table in await self._listed() if table.rules.preset == preset]
        if not tables:
            raise Refusal(ErrorCode.NO_SUCH_TABLE, "No house table is open. Host a room instead.")
        return max(tables, key=lambda table: (_has_room(table), -table.queued, table.seated)).id

    async def _listed(self) -> list[TableSummary]:
        limit = len(PRESETS) * self._services.tuning.house_tables + 1
        listings = await self._services.store.read_listings(after="", limit=limit)
        return [table for table in summaries_in(listings) if table.house]

    async def _open_one(self, preset: Preset, listed: set[TableId]) -> None:
        services = self._services
        for number in range(1, services.tuning.house_tables + 1):
            table = house_table_id(preset, number)
            if table in listed:
                continue
            (document,) = await services.store.read(keys.state(table))
            if document is None:
                # If another node is first, that is as good.
                state = open_house_table(preset, number, services.context())
                await services.store.commit(creation_commit(services, state))
                return
            with contextlib.suppress(UnreadableData):
                if not read_state(document.value).room.closing:
                    async with self._tables.hold(table) as live:
                        await live.writer.signal(Arrival(None))
                    return


def _has_room(table: TableSummary) -> bool:
    return table.seated + table.queued < table.seats
