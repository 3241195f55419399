"""The operator's commands work on the store, as a node with no clients, whether or not one runs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from holecard.cli.store_options import ChosenStore
from holecard.cli.terminal import fail
from holecard.node.node import Node
from holecard.node.services import Services, Tuning
from holecard.node.storage.codec import UnreadableData
from holecard.store.interface import FORMAT_1_DEADLINES, StoreSetupError, StoreUnavailable
from holecard.store.opening import open_store
from holecard.table.timeouts import NEVER
from holecard_protocol.errors import Refusal

_Result = TypeVar("_Result")


class CannotDo(Exception):
    """The message is one line for the operator."""


def read(store: ChosenStore, action: Callable[[Node], Awaitable[_Result]]) -> _Result:
    # Advice on Redis's settings is for whoever starts a server.
    logging.getLogger("holecard").setLevel(logging.ERROR)
    try:
        return asyncio.run(_run(store, action))
    except (StoreSetupError, StoreUnavailable, UnreadableData, Refusal, CannotDo) as error:
        fail(error)


def change(store: ChosenStore, action: Callable[[Node], Awaitable[_Result]]) -> _Result:
    async def checked(node: Node) -> _Result:
        if await node.services.store.read_index(FORMAT_1_DEADLINES, 0, NEVER, 1):
            raise CannotDo("This store is from an earlier release. Start the server on it first.")
        return await action(node)

    return read(store, checked)


async def _run(chosen: ChosenStore, action: Callable[[Node], Awaitable[_Result]]) -> _Result:
    store = await open_store(chosen.url, wait_replicas=chosen.wait_replicas, as_tool=True)
    # It has no clients to keep in sequence, so it need not wait for a late message.
    node = Node(Services(store, Tuning(gap_seconds=0)))
    try:
        return await action(node)
    finally:
        await node.close()
        await store.close()
