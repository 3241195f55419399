"""One player on several devices, which may be on different nodes."""

import pytest
from msgspec.structs import replace

from holecard.node.players.profiles import VISITS_KEPT
from holecard.node.players.signing_in import MAX_DEVICES
from holecard.node.storage.formats import Device
from tests.support.clock import ManualClock
from tests.support.redis import RedisServer
from tests.support.served import served


@pytest.fixture(params=["one node", "two nodes"])
async def devices(request, nodes, guest):
    phone = await guest(nodes[0], "Ann")
    return phone, await guest(nodes[request.param == "two nodes"], again=phone)


async def hears_of(device, change):
    """Returns the profile as the device reads it once it is told."""
    await device.do("get_profile")
    told = len(device.received("profile_changed"))
    await change
    await device.until(lambda: device.received("profile_changed")[told:])
    return await device.do("get_profile")


async def test_a_new_name_reaches_the_other_devices_seat_and_chat(devices):
    phone, laptop = devices
    await laptop.sit_at("ONLINE1")
    assert (await hears_of(laptop, phone.do("set_name", name="Annie"))).player.name == "Annie"
    await laptop.until(lambda: laptop.seat.player.name == "Annie")
    await laptop.do("say", text="hello")
    assert laptop.received("chat")[0].line.player.name == "Annie"


async def test_a_name_in_a_second_hello_reaches_the_seat_and_the_other_device(devices):
    phone, laptop = devices
    await phone.sit_at("ONLINE1")
    hello = phone.do("hello", protocol=1, token=phone.welcome.token, name="Annie")
    assert (await hears_of(laptop, hello)).player.name == "Annie"
    assert phone.seat.player.name == "Annie"


async def test_the_other_device_hears_once_and_the_sender_not_at_all(nodes, guest, devices):
    phone, laptop = devices
    await hears_of(laptop, phone.do("set_name", name="Annie"))
    # Messages between nodes keep their order, so none of the above is still on its way after this.
    for here, there in (nodes, nodes[::-1]):
        bob = await guest(here)
        await hears_of(await guest(there, again=bob), bob.do("set_name", name="Bob"))
    for device in devices:
        await device.do("get_profile")
    assert [len(device.received("profile_changed")) for device in devices] == [0, 1]


async def test_the_other_device_follows_the_bankroll_to_a_seat_and_back(nodes, devices):
    phone, laptop = devices
    await hears_of(laptop, phone.do("join", table="ONLINE1"))
    seated = await hears_of(laptop, phone.do("sit"))
    assert (seated.bankroll, seated.seated_at, seated.seated_stack) == (0, "ONLINE1", 100_000)
    nodes[0].deck.stack("AS 9H KD 7C")
    await phone.ready()
    home = await hears_of(laptop, phone.do("leave_seat"))
    assert (home.bankroll, home.seated_at) == (101_500, None)


async def test_the_other_device_hears_of_a_seat_that_the_queue_gave(nodes, guest, devices):
    phone, laptop = devices
    others = [await guest(nodes[0]) for _ in range(7)]
    for other in others:
        await other.sit_at("ONLINE1")
    await hears_of(laptop, phone.do("join", table="ONLINE1"))
    await phone.do("join_queue")
    await phone.do("ping")
    assert (await hears_of(laptop, others[0].do("leave_seat"))).seated_at == "ONLINE1"


async def test_my_rooms_follow_me_the_latest_first_without_those_that_banned_me(
    nodes, guest, devices, host
):
    phone, laptop = devices
    assert (await laptop.do("get_rooms")).rooms == []
    await hears_of(laptop, phone.sit_at(host.table.id))
    await phone.do("join", table="ONLINE1")
    own = await phone.host()
    rooms = (await laptop.do("get_rooms")).rooms
    assert [(room.id, room.own, room.seated) for room in rooms] == [
        (own, True, False),
        (host.table.id, False, True),
    ]
    await host.do("ban_player", player=phone.id)
    assert [room.id for room in (await laptop.do("get_rooms")).rooms] == [own]


async def test_the_last_fifty_tables_are_remembered(server, guest):
    ann, tables = await guest(server), []
    for _ in range(VISITS_KEPT + 2):
        tables.append((await ann.do("create_table")).table)
        server.clock.advance(10)
    assert [room.id for room in (await ann.do("get_rooms")).rooms] == tables[:1:-1]


async def test_a_second_tab_is_announced_and_its_leaving_changes_nothing(nodes, guest, devices):
    phone, laptop = devices
    table = await phone.host()
    await phone.do("sit")
    nodes[0].deck.stack("TS 9H KD 9C")
    await phone.ready()
    await (await guest(nodes[1], again=phone)).do("join", table=table, display=True)
    await laptop.do("join", table=table)
    for device in devices:
        await device.until(lambda device=device: device.audience.connected_twice == [phone.id])
    before = phone.table
    await laptop.do("leave")
    await phone.until(lambda: phone.audience.connected_twice == [])
    assert (phone.table, phone.audience.away) == (before, [])


async def test_a_hello_with_a_transfer_code_may_be_sent_again_by_its_sender_alone(nodes, guest):
    phone = await guest(nodes[0])
    code = (await phone.do("create_transfer_code", id="code")).code
    assert (await phone.do("create_transfer_code", id="code")).code == code
    for node in nodes:
        laptop = await guest(node, hello=False)
        await laptop.do("hello", id="mine", protocol=1, transfer_code=code)
        assert (await guest(node, again=laptop)).id == phone.id
    await phone.do("create_transfer_code", id="code")
    assert await laptop.reason("hello", protocol=1, transfer_code=code) == "unknown_transfer_code"


async def test_the_hundredth_device_signs_out_none_and_the_next_is_refused(server, guest):
    first = await guest(server)

    async def add_devices():
        await server.node.profiles.edit(
            first.welcome.player.id,
            lambda old: replace(old, devices=(*old.devices, *[Device("x")] * (MAX_DEVICES - 11))),
        )

    server.call(add_devices())
    codes = [(await first.do("create_transfer_code")).code for _ in range(11)]
    other = await guest(server, hello=False)
    for code in codes[:10]:
        await other.do("hello", protocol=1, transfer_code=code)
    assert await other.reason("hello", protocol=1, transfer_code=codes[10]) == "too_many_devices"
    assert await first.reason("create_transfer_code") == "too_many_devices"
    for device in (first, other):
        assert (await guest(server, again=device)).id == first.id


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_no_secret_is_ever_written_to_the_store_in_clear(store, tmp_path, guest):
    """Redis's append-only file and SQLite's files hold every key and value."""
    with RedisServer("appendonly yes", "appendfsync always", "aof-use-rdb-preamble no") as redis:
        url, folder = redis.url, redis.folder
        if store == "sqlite":
            url, folder = f"sqlite:///{tmp_path}/holecard.db", tmp_path
        async with served(url, clock=ManualClock()) as server:
            phone, laptop = await guest(server, "Annabelle"), await guest(server, hello=False)
            await phone.host(password="first-password")
            await phone.do("change_table", settings={"password": "second-password"})
            used, unused = [(await phone.do("create_transfer_code")).code for _ in range(2)]
            await laptop.do("hello", id="the-hello-id", protocol=1, transfer_code=used)
        stored = b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
    assert b"Annabelle" in stored
    tokens = [device.welcome.token.partition(".")[2] for device in (phone, laptop)]
    for secret in (used, unused, *tokens, "first-password", "second-password", "the-hello-id"):
        assert secret.encode() not in stored
    assert not any(bytes.fromhex(token) in stored for token in tokens)
