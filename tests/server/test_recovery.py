"""Recovery keys, and signing a device out."""

import re

import pytest
from msgspec.structs import replace

from holecard.node.players.signing_in import MAX_DEVICES
from holecard.node.storage.formats import Device
from holecard.node.storage.keys import PlayerKeys
from tests.support.raw_client import RawClients

FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


@pytest.fixture
async def clients():
    async with RawClients() as clients:
        yield clients


async def refusal_of_hello(clients, server, **fields):
    return (await (await clients.connect(server)).ask("hello", protocol=1, **fields))["reason"]


async def test_a_key_brings_back_the_name_the_bankroll_and_the_room(server, clients):
    lost = await clients.guest(server, name="Ada")
    room = await lost.host()
    key = (await lost.do("create_recovery_key"))["key"]
    await lost.join("ONLINE1")
    await lost.do("sit")
    assert re.fullmatch(r"([0-9A-F]{5}-){7}[0-9A-F]{5}", key)

    found = await clients.guest(server, recovery_key=key)
    assert found.welcome["player"] == lost.welcome["player"]
    assert found.welcome["token"] != lost.welcome["token"]
    assert (found.welcome["seated_stack"], found.welcome["has_recovery_key"]) == (100_000, True)
    assert [(r["id"], r["own"]) for r in (await found.do("get_rooms"))["rooms"]] == [(room, True)]
    await found.join(room)
    await found.do("pause")


async def test_a_key_is_read_as_people_copy_it(server, clients):
    ada = await clients.guest(server)
    key = (await ada.do("create_recovery_key"))["key"]
    typed = f" {key.lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')}\n"
    again = await clients.guest(server, recovery_key=typed)
    assert again.welcome["player"] == ada.welcome["player"]


async def test_only_the_latest_key_works_and_a_resend_gets_the_same_one(server, clients):
    ada = await clients.guest(server)
    old = (await ada.do("create_recovery_key"))["key"]
    new = (await ada.do("create_recovery_key", id="same"))["key"]
    assert (await ada.do("create_recovery_key", id="same"))["key"] == new != old
    for wrong in (old, new[:-1], new[:23], "?", "ÄÖ:{}"):
        assert await refusal_of_hello(clients, server, recovery_key=wrong) == "unknown_recovery_key"
    await clients.guest(server, recovery_key=new)


async def test_the_store_holds_no_key(server, clients):
    ada = await clients.guest(server)
    secret = (await ada.do("create_recovery_key", id="c"))["key"].replace("-", "")[20:]
    own = PlayerKeys(ada.welcome["player"]["id"])
    documents = server.call(server.node.services.store.read(own.profile, own.receipt("c")))
    assert all(secret.encode() not in document.value.upper() for document in documents)


async def test_a_key_gets_in_past_a_full_list_of_devices(server, clients):
    ada = await clients.guest(server)
    key, player = (await ada.do("create_recovery_key"))["key"], ada.welcome["player"]["id"]
    unused = [Device(f"{number:012}") for number in range(MAX_DEVICES - 1)]
    server.call(
        server.node.profiles.edit(player, lambda p: replace(p, devices=(*p.devices, *unused)))
    )
    await clients.guest(server, recovery_key=key)
    assert len((await ada.do("get_devices"))["devices"]) == MAX_DEVICES


async def test_signing_a_device_out_ends_its_connections_on_every_node(nodes, clients):
    phone = await clients.connect(nodes[1], user_agent_header=FIREFOX)
    await phone.hello()
    room, token = await phone.host(), phone.welcome["token"]
    tab = await clients.connect(nodes[0], user_agent_header=FIREFOX)
    await tab.hello(token=token)
    nodes[0].clock.advance(1)
    laptop = await clients.guest(
        nodes[0], recovery_key=(await tab.do("create_recovery_key"))["key"]
    )
    own, other = (await laptop.do("get_devices"))["devices"]
    assert (own["current"], other["current"]) == (True, False)
    assert (other["browser"], other["system"]) == ("Firefox Mobile", "Android")
    assert (await laptop.ask("sign_out", device=own["id"]))["reason"] == "this_device"

    await laptop.do("sign_out", device=other["id"])
    assert (await phone.close_code(), await tab.close_code()) == (4010, 4010)
    assert await refusal_of_hello(clients, nodes[1], token=token) == "unknown_token"
    await laptop.do("sign_out", device=other["id"])
    await laptop.join(room)
    assert [device["id"] for device in (await laptop.do("get_devices"))["devices"]] == [own["id"]]


async def test_a_token_that_is_gone_can_mint_nothing_before_its_node_hears(server, clients):
    thief = await clients.guest(server)
    player = thief.welcome["player"]["id"]
    server.call(server.node.profiles.edit(player, lambda old: replace(old, devices=())))
    for command in ("create_recovery_key", "create_transfer_code", "get_devices"):
        assert await thief.result(command) == "unknown_token"


async def test_a_device_that_is_signed_out_cannot_come_back_by_a_transfer_code(server, clients):
    ada = await clients.guest(server)
    used = (await ada.do("create_transfer_code"))["code"]
    thief = await clients.guest(server, id="first", transfer_code=used)
    spare = (await thief.do("create_transfer_code"))["code"]
    (stolen,) = [d["id"] for d in (await ada.do("get_devices"))["devices"] if not d["current"]]
    await ada.do("sign_out", device=stolen)
    for fields in ({"transfer_code": spare}, {"transfer_code": used, "id": "first"}):
        assert await refusal_of_hello(clients, server, **fields) == "unknown_transfer_code"

    later = (await ada.do("create_transfer_code"))["code"]
    await ada.do("sign_out", device=stolen)
    await clients.guest(server, transfer_code=later)
