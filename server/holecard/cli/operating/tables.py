"""What the operator does to tables."""

from collections.abc import AsyncIterator

from holecard.cli.operating.overview import Overview, read_overviews
from holecard.cli.operating.store_access import CannotDo
from holecard.cli.terminal import printable
from holecard.node.node import Node
from holecard.node.operator.log import log_act
from holecard.node.storage.indexes import read_all_tables
from holecard.node.storage.keys import TableKeys, TournamentKeys
from holecard.node.storage.tables import read_chat
from holecard.table import signals as sig
from holecard.table.state import ChatLine
from holecard_protocol.text import plain_code
from holecard_protocol.units import TableId

_TABLES_A_READ = 200


async def in_batches(node: Node) -> AsyncIterator[list[TableId]]:
    tables = await read_all_tables(node.services.store)
    for start in range(0, len(tables), _TABLES_A_READ):
        yield tables[start : start + _TABLES_A_READ]


async def list_tables(node: Node) -> list[Overview]:
    """The most recently used first."""
    overviews = []
    async for tables in in_batches(node):
        overviews += await read_overviews(node.services, tables)
    return sorted(overviews, key=lambda table: (-(table.used_at or 0), table.id))


async def chat(node: Node, typed: str) -> list[ChatLine]:
    return await read_chat(node.services.store, TableKeys((await find(node, typed)).id))


async def close(node: Node, typed: str) -> Overview:
    return await act(node, await find(node, typed), sig.OperatorCloses(), "close")


async def delete_line(node: Node, typed: str, line: str) -> Overview:
    signal = sig.OperatorDeletesLine(line.strip().lower())
    return await act(node, await find(node, typed), signal, "delete_line", signal.line)


async def unlist(node: Node, typed: str, *, lift: bool) -> Overview:
    action = "allow_listing" if lift else "unlist"
    return await act(node, await find_room(node, typed), sig.OperatorUnlists(not lift), action)


async def rename(node: Node, typed: str, name: str) -> Overview:
    return await act(node, await find_room(node, typed), sig.OperatorRenames(name), "rename_room")


async def act(
    node: Node, table: Overview, signal: sig.Signal, action: str, detail: str | None = None
) -> Overview:
    await tell(node, table.id, signal)
    await log_act(node.services, action, table.id, detail)
    return await find(node, table.id)


async def tell(node: Node, table: TableId, signal: sig.Signal) -> None:
    async with node.tables.hold(table) as live:
        await live.writer.run(signal)
    await node.recalls.recall_table(table)


async def find_room(node: Node, typed: str) -> Overview:
    table = await find(node, typed)
    if table.house or table.tournament:
        raise CannotDo(f"{table.id} is not a hosted room.")
    if table.status == "closed":
        raise CannotDo(f"{table.id} is closed.")
    return table


async def find(node: Node, typed: str) -> Overview:
    table = plain_code(printable(typed))
    for overview in await read_overviews(node.services, [table]):
        if overview.status == "unreadable":
            raise CannotDo(f"{table} is damaged, or from a later release. It is left as it is.")
        return overview
    if any(await node.services.store.read(TournamentKeys(table).head)):
        raise CannotDo(
            f"{table} is a tournament. Name one of its tables, which `holecard tables list` shows."
        )
    raise CannotDo(f"There is no table {table}. `holecard tables list` shows them all.")
