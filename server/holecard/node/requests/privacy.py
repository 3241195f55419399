"""A player downloads or deletes their own data."""

import asyncio
from contextlib import suppress

from holecard import wire
from holecard.node.privacy.export import Export
from holecard.node.requests.request import Request
from holecard.store.interface import StoreUnavailable
from holecard_protocol import commands as cmd
from holecard_protocol.errors import CloseCode


async def get_my_data(request: Request, command: cmd.GetMyData) -> wire.MyData:
    node, session = request.node, request.session
    session.allowance.spend("lookup")
    if command.cursor is None:
        profile = await node.profiles.own(session.greeted)
        rest = Export(node.services.store, node.wallets, session.person.id).items(profile)
    else:
        rest = node.downloads.take(session, command.cursor)
    cursor = node.services.random_bytes(8).hex()
    items, has_more = await node.downloads.page(session, rest, cursor)
    return wire.MyData(reply_to=command.id, items=items, cursor=cursor if has_more else None)


async def delete_me(request: Request, _: cmd.DeleteMe) -> bytes:
    """It needs no receipt: afterwards, no token of the player's can say hello."""
    node, session = request.node, request.session
    session.allowance.spend("lookup")
    player = (await node.profiles.current(session.greeted)).person.id
    await node.renamings.begin(player, None)
    # The recall would close this connection before it has its reply.
    node.dismiss(session)
    session.identity = None
    node.renamings.go_on_soon(player)
    with suppress(StoreUnavailable):
        await node.recalls.recall_player(player)
    asyncio.get_running_loop().call_soon(session.close, CloseCode.SIGNED_OUT)
    return request.ok()
