"""Listing and closing tables on either store, whether or not a server runs."""

import asyncio
import contextlib
import logging
import sys
from collections.abc import AsyncIterator, Coroutine
from typing import Any, TypeVar

from holecard.cli.operating.overview import Overview, read_overviews
from holecard.cli.terminal import printable
from holecard.node.node import Node
from holecard.node.services import Services, Tuning
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.indexes import read_all_tables
from holecard.node.storage.keys import TournamentKeys
from holecard.store.interface import FORMAT_1_DEADLINES, StoreSetupError, StoreUnavailable
from holecard.store.opening import open_store
from holecard.table.signals import OperatorCloses
from holecard.table.timeouts import NEVER
from holecard_protocol.text import plain_code
from holecard_protocol.units import TableId

_Result = TypeVar("_Result")

_TABLES_A_READ = 200


class _CannotClose(Exception):
    pass


def run(action: Coroutine[Any, Any, _Result]) -> _Result:
    # Advice on Redis's settings is for whoever starts a server.
    logging.getLogger("holecard").setLevel(logging.ERROR)
    try:
        return asyncio.run(action)
    except (StoreSetupError, StoreUnavailable, UnreadableData, _CannotClose) as error:
        sys.exit(f"holecard: {printable(str(error))}")


async def list_tables(url: str | None) -> list[Overview]:
    """The most recently used first."""
    async with _visiting(url, 0) as services:
        tables, overviews = await read_all_tables(services.store), []
        for start in range(0, len(tables), _TABLES_A_READ):
            overviews += await read_overviews(services, tables[start : start + _TABLES_A_READ])
    return sorted(overviews, key=lambda table: (-(table.used_at or 0), table.id))


async def close(url: str | None, wait_replicas: int, typed: str) -> Overview:
    """Commits as a node would. On SQLite the server hears no message, and finds out by looking."""
    table = plain_code(printable(typed))
    async with _visiting(url, wait_replicas) as services:
        if (await _find(services, table)).status == "unreadable":
            raise _CannotClose(f"{table} is damaged, or from a later release. It is left as it is.")
        if await services.store.read_index(FORMAT_1_DEADLINES, 0, NEVER, 1):
            raise _CannotClose(
                "This store is from an earlier release. Start the server on it first."
            )
        node = Node(services)
        try:
            async with node.tables.hold(table) as live:
                await live.writer.run(OperatorCloses())
        finally:
            await node.close()
        return await _find(services, table)


async def _find(services: Services, table: TableId) -> Overview:
    for overview in await read_overviews(services, [table]):
        return overview
    if any(await services.store.read(TournamentKeys(table).head)):
        raise _CannotClose(
            f"{table} is a tournament. Close its tables, which `holecard tables list` shows."
        )
    raise _CannotClose(f"There is no table {table}. `holecard tables list` shows them all.")


@contextlib.asynccontextmanager
async def _visiting(url: str | None, wait_replicas: int) -> AsyncIterator[Services]:
    store = await open_store(url, wait_replicas=wait_replicas, as_tool=True)
    try:
        # It has no clients to keep in sequence, so it need not wait for a late message.
        yield Services(store, Tuning(gap_seconds=0))
    finally:
        await store.close()
