"""A command that names no table is looked for at earlier tables only while it could be a resend."""

from holecard.node.storage.receipts import RECEIPT_LIFE


async def test_commands_stop_paying_for_a_move_once_its_receipts_are_over(server, guest):
    ann, store, asked = await guest(server), server.node.services.store, []
    await ann.do("join", table="CASINO1")
    await ann.sit_at("ONLINE1")
    read = store.read
    store.read = lambda *keys: asked.extend(keys) or read(*keys)

    await ann.do("sit_out", id="early")
    server.clock.advance(RECEIPT_LIFE / 1000 + 1)
    await ann.do("come_back", id="late")
    assert [key.rpartition(":")[2] for key in asked if ":receipt:" in key] == ["early"]
