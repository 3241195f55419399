"""Listing and closing tables on either store, whether or not a server runs."""

import asyncio
import contextlib
import logging
import sys
from collections.abc import AsyncIterator, Coroutine
from pathlib import Path
from typing import Any, TypeVar

from holecard.cli.operating.overview import Overview, read_overviews
from holecard.cli.terminal import printable
from holecard.node.closing import ORDER_SECONDS, close_table, order_closing
from holecard.node.codec import UnreadableData
from holecard.node.services import Services
from holecard.store.interface import Store, StoreSetupError, StoreUnavailable
from holecard.store.opening import open_store
from holecard.store.sqlite.visiting import visit_store
from holecard.store.urls import parse_store_url
from holecard.table.timeouts import NEVER
from holecard_protocol.text import plain_code
from holecard_protocol.units import TableId

_Result = TypeVar("_Result")

_TABLES_A_READ = 200
_POLL_SECONDS = 0.1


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
    async with _using(await _open_beside_server(url, 0)) as services:
        # In one read: the order changes with every move, so pages would skip tables.
        tables = [table for table, _ in await services.store.read_due(until=NEVER, limit=2**31)]
        overviews = []
        for start in range(0, len(tables), _TABLES_A_READ):
            overviews += await read_overviews(services, tables[start : start + _TABLES_A_READ])
    return sorted(overviews, key=lambda table: (-(table.used_at or 0), table.id))


async def close(url: str | None, wait_replicas: int, typed: str) -> Overview:
    table = plain_code(printable(typed))
    async with _using(await _open_beside_server(url, wait_replicas)) as services:
        if await _needs_closing(services, table):
            if isinstance(parse_store_url(url), Path):
                await _close_on_sqlite(services, url, table)
            else:
                await close_table(services, table)
        return await _find(services, table)


async def _close_on_sqlite(visitor: Services, url: str | None, table: TableId) -> None:
    try:
        unclaimed = await open_store(url)
    except StoreSetupError:
        await _have_server_close(visitor, table)
    else:
        async with _using(unclaimed) as services:
            await close_table(services, table)


async def _have_server_close(visitor: Services, table: TableId) -> None:
    try:
        async with asyncio.timeout(ORDER_SECONDS):
            is_ordered = False
            while await _needs_closing(visitor, table):
                is_ordered = is_ordered or await order_closing(visitor, table)
                await asyncio.sleep(_POLL_SECONDS)
    except TimeoutError:
        raise _CannotClose(
            f"The server that holds this store has not closed {table}. Read its log, and try again."
        ) from None


async def _needs_closing(services: Services, table: TableId) -> bool:
    status = (await _find(services, table)).status
    if status == "unreadable":
        raise _CannotClose(f"{table} is damaged, or from a later release. It was left as it is.")
    return status in ("open", "paused")


async def _find(services: Services, table: TableId) -> Overview:
    for overview in await read_overviews(services, [table]):
        return overview
    raise _CannotClose(f"There is no table {table}. `holecard tables list` shows them all.")


async def _open_beside_server(url: str | None, wait_replicas: int) -> Store:
    location = parse_store_url(url)
    if isinstance(location, Path):
        return visit_store(location)
    return await open_store(url, wait_replicas=wait_replicas)


@contextlib.asynccontextmanager
async def _using(store: Store) -> AsyncIterator[Services]:
    try:
        yield Services(store)
    finally:
        await store.close()
