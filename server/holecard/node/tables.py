"""The tables that this node holds in memory: loading them, checking them and letting them go."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from holecard.node import keys
from holecard.node.live.feed import no_such_table
from holecard.node.live.table import LiveTable
from holecard.node.services import Services
from holecard_protocol.units import TableId

_CHECKED_AT_ONCE = 8


@dataclass
class _Entry:
    table: LiveTable
    wanted_at: float
    opening: asyncio.Lock = field(default_factory=asyncio.Lock)
    is_open: bool = False
    is_checking: bool = False
    holders: int = 0


class Tables:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._node = services.new_version()
        self._entries: dict[TableId, _Entry] = {}

    @contextlib.asynccontextmanager
    async def hold(self, table: TableId) -> AsyncIterator[LiveTable]:
        """The table, caught up with the store. Afterwards, its watchers keep it in memory."""
        # A wrong code should cost one read, and no subscription.
        if table not in self._entries and not any(
            await self._services.store.read(keys.state(table))
        ):
            raise no_such_table()
        loop = asyncio.get_running_loop()
        entry = self._entries.get(table)
        if entry is None:
            live = LiveTable(self._services, table, self._node)
            entry = self._entries[table] = _Entry(live, loop.time())
            self._services.metrics.tables.inc()
        entry.holders += 1
        try:
            await self._catch_up(entry)
            yield entry.table
        finally:
            entry.holders -= 1
            entry.wanted_at = loop.time()
            if not entry.is_open and not entry.holders:
                self._release(entry)

    async def check_all(self) -> None:
        """Takes one period, a few tables at a time: all at once would hold up the players."""
        entries = list(self._entries.values())
        starts = range(0, len(entries) or 1, _CHECKED_AT_ONCE)
        for start in starts:
            await asyncio.sleep(self._services.tuning.check_seconds / len(starts))
            for entry in entries[start : start + _CHECKED_AT_ONCE]:
                self._look_at(entry)

    async def close(self) -> None:
        entries = list(self._entries.values())
        for entry in entries:
            self._release(entry)
        for entry in entries:
            await entry.table.chores.close()

    async def _catch_up(self, entry: _Entry) -> None:
        async with entry.opening:
            if not entry.is_open:
                try:
                    await entry.table.open()
                except BaseException:
                    self._services.store.unsubscribe(keys.channel(entry.table.id))
                    raise
                entry.is_open = True
                return
        await entry.table.feed.refresh()

    def _look_at(self, entry: _Entry) -> None:
        now, table = asyncio.get_running_loop().time(), entry.table
        if entry.holders or table.watchers or (table.feed.state and table.state.round_in_play):
            entry.wanted_at = now
        if now - entry.wanted_at > self._services.tuning.linger_seconds:
            self._release(entry)
        elif entry.is_open and not entry.is_checking and table.needs_check():
            entry.is_checking = True
            table.chores.start(self._check(entry))

    async def _check(self, entry: _Entry) -> None:
        try:
            await entry.table.check()
        finally:
            entry.is_checking = False

    def _release(self, entry: _Entry) -> None:
        if self._entries.get(entry.table.id) is entry:
            del self._entries[entry.table.id]
            entry.table.close()
            self._services.metrics.tables.dec()
