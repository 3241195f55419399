"""A reused id or a damaged stored value costs one reply at most, and the connection goes on."""

import itertools
import json

import pytest

from holecard.node.storage.keys import TableKeys
from holecard.node.storage.receipts import Receipt
from holecard.store.interface import Append, Commit, Put
from holecard_protocol.errors import Refusal

OF_THE_PLAYER = {"set_name": {"name": "Ann"}, "create_table": {}, "create_transfer_code": {}}


def write(server, table, **changes):
    commit = Commit(TableKeys(table).partition, **changes)
    assert server.call(server.node.services.store.commit(commit))


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations(OF_THE_PLAYER, 2)))
async def test_an_id_that_another_command_used_gets_that_commands_reply(
    server, guest, first, second
):
    ann = await guest(server)
    reply = await ann.do(first, id="same", **OF_THE_PLAYER[first])
    assert (await ann.do(second, id="same", **OF_THE_PLAYER[second])).type == reply.type


async def test_an_unreadable_notice_keeps_nobody_out(server, guest):
    ann = await guest(server)
    write(server, "ONLINE1", puts=[Put(TableKeys("ONLINE1").notice(ann.id), "v", b"\x09later")])
    assert (await ann.do("join", table="ONLINE1")).notice is None


async def test_a_stored_round_that_does_not_replay_is_unreadable_data(server, guest):
    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    server.deck.stack("AS 9H KD 7C")
    await ann.ready()
    (record,) = (await ann.do("get_history")).rounds
    damaged = json.dumps(record.model_dump(mode="json") | {"cards": record.cards[:3]}).encode()
    history = TableKeys("ONLINE1").history
    write(server, "ONLINE1", deletes=[history], appends=[Append(history, 1, damaged, 10)])
    assert await ann.reason("get_round", round=1) == "unreadable_data"
    await ann.do("ping")


async def test_a_refusal_that_a_later_release_stored_leaves_the_connection_usable(server, guest):
    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    receipt = Receipt(TableKeys("ONLINE1").receipt(ann.id, "mine"), 0, False)
    write(server, "ONLINE1", puts=[receipt.put(Refusal("side_bets_closed", "Too late."))])
    assert await ann.refused("sit_out", id="mine") == "side_bets_closed"
    await ann.do("ping")
