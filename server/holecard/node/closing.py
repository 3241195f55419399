"""Closing a table for the operator. No message from a client leads here.

On Redis the operator's command commits like any node. SQLite carries messages only within the
process that serves it, so there the command leaves an order in the file for that process.
"""

from holecard.node import keys
from holecard.node.codec import Reader, encode
from holecard.node.live.commits import decision_commit
from holecard.node.live.notices import read_state
from holecard.node.services import Services
from holecard.store.interface import Commit, Put
from holecard.table.decide import react
from holecard.table.signals import OperatorCloses
from holecard_protocol.units import TableId

ORDER_SECONDS = 10
"""An order that no server has taken up by then lapses."""

_ORDER = "operator:close"
_read_order: Reader[TableId] = Reader(str, "The operator's order")


async def close_table(services: Services, table: TableId) -> None:
    """At once, or after the round in play."""
    while True:
        (document,) = await services.store.read(keys.state(table))
        if document is None:
            return
        state = read_state(document.value)
        draft = react(state, OperatorCloses(), services.context())
        if draft is None:
            return
        commit, _ = await decision_commit(services, document.version, state, draft, None)
        if await services.store.commit(commit):
            return


async def order_closing(services: Services, table: TableId) -> bool:
    """False while another order waits."""
    order = Put(_ORDER, services.new_version(), encode(table), ORDER_SECONDS * 1000)
    return await services.store.commit(Commit(expect=[(_ORDER, None)], puts=[order]))


async def carry_out_orders(services: Services) -> None:
    (order,) = await services.store.read(_ORDER)
    if order and await services.store.commit(
        Commit(expect=[(_ORDER, order.version)], deletes=[_ORDER])
    ):
        await close_table(services, _read_order(order.value))
