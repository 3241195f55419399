"""Finds overdue tables in the store, so that a round that everyone has left still ends."""

import asyncio
import logging

from holecard.node.chores import Chores
from holecard.node.codec import UnreadableData
from holecard.node.services import Services
from holecard.node.tables import Tables
from holecard.store.interface import StoreUnavailable
from holecard_protocol.errors import Refusal
from holecard_protocol.units import TableId

log = logging.getLogger(__name__)

_AT_ONCE = 500
_RETRY_BROKEN_SECONDS = 60


class Sweeper:
    def __init__(self, services: Services, tables: Tables, chores: Chores) -> None:
        self._services = services
        self._tables = tables
        self._chores = chores
        self._passed_over: dict[TableId, float] = {}
        """Until when. A broken table stays overdue, and must not crowd out the others."""

    async def sweep(self) -> None:
        now = asyncio.get_running_loop().time()
        self._passed_over = {t: until for t, until in self._passed_over.items() if until > now}
        overdue = await self._services.store.read_due(
            until=self._services.clock.now(), limit=_AT_ONCE + len(self._passed_over)
        )
        for table, _ in overdue:
            if table not in self._passed_over:
                self._passed_over[table] = now + _RETRY_BROKEN_SECONDS
                self._chores.start(self._attend_to(table))

    async def _attend_to(self, table: TableId) -> None:
        try:
            async with self._tables.hold(table) as live:
                await live.do_what_is_due()
        except UnreadableData as error:
            log.error("Table %s: %s", table, error)
            return
        except (StoreUnavailable, Refusal):
            pass
        self._passed_over.pop(table, None)
