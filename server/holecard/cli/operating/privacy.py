"""The operator downloads or deletes a player's data for them."""

import json
import re
from collections.abc import AsyncIterator

from holecard.cli.operating.players import no_such_player, plain_id, rename_everywhere
from holecard.node.node import Node
from holecard.node.operator.log import log_act
from holecard.node.privacy.export import Export, Item
from holecard_protocol.units import PlayerId


async def export(node: Node, typed: str) -> None:
    """Prints each item as it is found."""
    id, has_found = _well_formed(typed), False
    async for item in _items(node, id):
        has_found |= _is_a_trace(item)
        print(json.dumps(item))
    if not has_found:
        raise no_such_player(id)
    await log_act(node.services, "export", id)


async def delete(node: Node, typed: str) -> PlayerId:
    """A profile may have expired, and left its name in rooms that are still in use."""
    id = _well_formed(typed)
    if await node.profiles.read(id) is None and not await _has_left_a_trace(node, id):
        raise no_such_player(id)
    await node.renamings.begin(id, None)
    await node.recalls.recall_player(id)
    await log_act(node.services, "delete", id)
    await rename_everywhere(node, id)
    return id


async def _items(node: Node, id: PlayerId) -> AsyncIterator[Item]:
    profile = await node.profiles.read(id)
    async for item in Export(node.services.store, node.wallets, id).items(profile):
        if item:
            yield item


async def _has_left_a_trace(node: Node, id: PlayerId) -> bool:
    async for item in _items(node, id):
        if _is_a_trace(item):
            return True
    return False


def _is_a_trace(item: Item) -> bool:
    return bool(item["kind"] != "unreadable")


def _well_formed(typed: str) -> PlayerId:
    """A part of an id would be found among the bytes of other players' data."""
    if not re.fullmatch("[0-9a-f]{20}", id := plain_id(typed)):
        raise no_such_player(id)
    return id
