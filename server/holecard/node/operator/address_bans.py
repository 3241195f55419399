"""Keeping new guests out from an address, for as long as any player's ban on it lasts."""

from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import version_of
from holecard.store.interface import Commit, Put
from holecard_protocol.units import Millis, PlayerId


async def ban_address(
    services: Services, address_hash: str, player: PlayerId, span: Millis
) -> None:
    """It takes the place of that player's earlier ban there, so a span of 0 lifts it."""
    key = keys.address_ban(address_hash)
    while True:
        (document,), now = await services.store.read(key), services.clock.now()
        ends = {**(formats.ADDRESS_BAN.read(document) or {}), player: now + span}
        expect = [(key, version_of(document))]
        commit = Commit(key, expect, deletes=[key])
        if running := {each: end for each, end in ends.items() if end > now}:
            value, life = formats.ADDRESS_BAN.encode(running), max(running.values()) - now
            commit = Commit(key, expect, [Put(key, services.new_version(), value, life)])
        if await services.store.commit(commit):
            return
