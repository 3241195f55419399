"""Runs what is due at tables that no node holds, so that a round that everyone has left ends."""

import asyncio
import logging

from holecard.node.services import Services
from holecard.node.storage import indexes
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.receipts import RECEIPT_LIFE
from holecard.node.tables.registry import Tables
from holecard.node.tasks import TaskSet
from holecard.store.interface import IndexEntry, StoreUnavailable
from holecard.table.signals import Rest
from holecard_protocol.errors import Refusal
from holecard_protocol.units import TableId

log = logging.getLogger(__name__)

_AT_ONCE = 500
_RETRY_SECONDS = 60


class Sweeper:
    def __init__(self, services: Services, tables: Tables, tasks: TaskSet) -> None:
        self._services = services
        self._tables = tables
        self._tasks = tasks
        self._skipped: dict[IndexEntry, float] = {}
        """Until when. A broken table stays overdue, and must not crowd out the others."""

    async def sweep(self) -> None:
        services, now = self._services, asyncio.get_running_loop().time()
        self._skipped = {e: until for e, until in self._skipped.items() if until > now}
        limit = _AT_ONCE + len(self._skipped)
        for entry in await indexes.read_abandoned(services.store, services.clock.now(), limit):
            if entry not in self._skipped:
                self._skipped[entry] = now + _RETRY_SECONDS
                self._tasks.start(self._sweep_one(entry))

    async def _sweep_one(self, entry: IndexEntry) -> None:
        try:
            await self._put_to_rest(entry.member, entry.score)
        except UnreadableData as error:
            log.error("Table %s: %s", entry.member, error)
        except StoreUnavailable:
            self._skipped.pop(entry, None)
        except Refusal:
            # There is no such table. A stalled node may still be about to create it.
            if self._services.clock.now() - entry.score > RECEIPT_LIFE:
                await indexes.settle(self._services.store, entry.member, entry.score, None)

    async def _put_to_rest(self, table: TableId, seen: int) -> None:
        async with self._tables.hold(table) as live:
            await live.do_what_is_due()
            if live.state.resting or not live.state.has_running_clock:
                await live.writer.run(Rest())
            if live.state.resting and not live.state.outbox:
                await indexes.settle(self._services.store, table, seen, live.state)
