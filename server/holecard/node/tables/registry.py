"""The tables that this node holds in memory: creating, loading, checking and letting them go."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field

from holecard.node.storage import formats, indexes
from holecard.node.storage.codec import version_of
from holecard.node.storage.keys import TableKeys
from holecard.node.tables.table import LiveTable, NodeParts
from holecard.node.tasks import TaskSet
from holecard.store.interface import Commit, Put
from holecard.table.clocks import SECOND
from holecard.table.state import TableState
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Millis, TableId

_CHECKED_AT_ONCE = 32
_RENEWED_AT_ONCE = 64


@dataclass
class _Entry:
    table: LiveTable
    wanted_at: float
    opening: asyncio.Lock = field(default_factory=asyncio.Lock)
    is_open: bool = False
    holders: int = 0
    lingers: bool = False


class Tables:
    def __init__(self, node: NodeParts, tasks: TaskSet) -> None:
        self._node = node
        self._tasks = tasks
        self._services = node.services
        self._entries: dict[TableId, _Entry] = {}

    async def create(self, state: TableState, receipts: Sequence[Put] = ()) -> bool:
        """False if there is a table with that id."""
        services, table = self._services, TableKeys(state.id)
        await indexes.lower(services.store, state, services.clock.now())
        put = Put(table.state, services.new_version(), formats.STATE.encode(state))
        return await services.store.commit(
            Commit(table.partition, [(put.key, None)], [put, *receipts])
        )

    @contextlib.asynccontextmanager
    async def hold(self, table: TableId, *, lingers: bool = True) -> AsyncIterator[LiveTable]:
        """The table, caught up with the store. Afterwards, its connections keep it in memory.

        One that does not linger, and that nobody else has wanted, is let go at once.
        """
        # A wrong code should cost one read, and no subscription.
        store = self._services.store
        if table not in self._entries and not any(await store.read(TableKeys(table).state)):
            raise Reason.NO_SUCH_TABLE()
        loop = asyncio.get_running_loop()
        if (entry := self._entries.get(table)) is None:
            entry = self._entries[table] = _Entry(LiveTable(table, self._node), loop.time())
            self._services.metrics.tables.inc()
        entry.holders += 1
        entry.lingers |= lingers
        try:
            await self._catch_up(entry)
            yield entry.table
        finally:
            entry.holders -= 1
            entry.wanted_at = loop.time()
            if not (entry.holders or (entry.is_open and entry.lingers)):
                self._release(entry)

    async def recall(self, table: TableId) -> None:
        """Catches up with a commit that may have come with no message."""
        if (entry := self._entries.get(table)) and entry.is_open:
            await entry.table.replica.refresh(waits_for_messages=False)

    def restart_clocks(self) -> None:
        for entry in self._entries.values():
            entry.table.tasks.start(entry.table.restart_clock_after_outage())

    async def renew_deadlines(self) -> None:
        """Keeps the sweepers away from the tables that are in use. Takes one period."""
        async for entries in self._spread_over(indexes.RENEWAL / SECOND, _RENEWED_AT_ONCE):
            now, states = self._services.clock.now(), (each.table.replica.state for each in entries)
            if busy := [state.id for state in states if state and _is_in_use(state, now)]:
                self._tasks.start(indexes.renew(self._services.store, busy, now))

    async def check_all(self) -> None:
        """Takes one period."""
        async for entries in self._spread_over(
            self._services.tuning.check_seconds, _CHECKED_AT_ONCE
        ):
            if quiet := [entry.table for entry in entries if self._check(entry)]:
                self._tasks.start(self._refresh_those_behind(quiet))

    async def close(self) -> None:
        entries = list(self._entries.values())
        for entry in entries:
            self._release(entry)
        for entry in entries:
            await entry.table.tasks.close()

    async def _spread_over(self, seconds: float, at_once: int) -> AsyncIterator[list[_Entry]]:
        """Every table, a few at a time: all at once would hold up the players."""
        entries, loop = list(self._entries.values()), asyncio.get_running_loop()
        starts, due = range(0, len(entries) or 1, at_once), loop.time()
        for start in starts:
            due = max(due + seconds / len(starts), loop.time())
            await asyncio.sleep(due - loop.time())
            yield entries[start : start + at_once]

    async def _catch_up(self, entry: _Entry) -> None:
        async with entry.opening:
            if not entry.is_open:
                try:
                    await entry.table.open()
                except BaseException:
                    self._services.store.unsubscribe(entry.table.replica.keys.partition)
                    raise
                entry.is_open = True
                return
        await entry.table.replica.refresh()

    async def _refresh_those_behind(self, tables: list[LiveTable]) -> None:
        stored = await self._services.store.read(*(table.replica.keys.state for table in tables))
        for table, document in zip(tables, stored, strict=True):
            if version_of(document) != table.replica.version:
                table.tasks.start(table.replica.refresh())

    def _check(self, entry: _Entry) -> bool:
        """True for a table whose stored version is to be read."""
        now, table = asyncio.get_running_loop().time(), entry.table
        if table.connections.players or entry.holders or _is_left_in_play(table):
            entry.wanted_at = now
        if now - entry.wanted_at > self._services.tuning.linger_seconds:
            self._release(entry)
            return False
        return entry.is_open and table.check()

    def _release(self, entry: _Entry) -> None:
        if self._entries.get(entry.table.id) is entry:
            del self._entries[entry.table.id]
            entry.table.close()
            self._services.metrics.tables.dec()


def _is_in_use(state: TableState, now: Millis) -> bool:
    is_recent = state.used_at > now - 2 * indexes.ABANDONED_AFTER
    return (is_recent and not state.resting) or state.has_running_clock


def _is_left_in_play(table: LiveTable) -> bool:
    """Where someone watches through another node, that one keeps the table's clocks."""
    has_clock = table.replica.state is not None and table.state.has_running_clock
    return table.writer.is_busy or (has_clock and not table.presence.people_elsewhere)
