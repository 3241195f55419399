from holecard.node.dispatch import HANDLERS
from holecard_protocol.commands import Command, Ping
from holecard_protocol.parsing import models_by_type
from tests.support.redis import RedisServer
from tests.support.server import serving

DAY = 24 * 3600


def test_every_command_of_the_protocol_has_a_handler():
    assert {*HANDLERS, Ping} == set(models_by_type(Command).values())


async def test_hello_comes_first_and_in_a_known_version(server, guest):
    stranger = await guest(server, hello=False)
    assert await stranger.refused("ping") == "hello_first"
    assert await stranger.refused("sit") == "hello_first"
    assert await stranger.refused("hello", protocol=2) == "unsupported_protocol"
    welcome = await stranger.do("hello", protocol=1)
    assert (welcome.bankroll, welcome.seated_at, welcome.now) == (100_000, None, server.clock.now())


async def test_only_the_token_identifies_a_player(server, guest):
    ann = await guest(server, "Ann")
    await ann.sit_at("ONLINE1")
    namesake = await guest(server, "Ann")
    assert (namesake.id != ann.id, namesake.welcome.seated_at) == (True, None)
    for token in ("", ann.id, f"{ann.id}.{'0' * 64}", namesake.welcome.token + "x", "\0{}"):
        assert await namesake.refused("hello", protocol=1, token=token) == "unknown_token"
    back = await guest(server, again=ann)
    assert (back.welcome.player, back.welcome.seated_at) == (ann.welcome.player, "ONLINE1")


async def test_a_session_lasts_a_day_until_it_sits_down_and_then_a_year(guest):
    with RedisServer() as redis, serving(redis.url) as server:
        ann = await guest(server)
        (key,) = redis.command("KEYS", f"*{ann.id}*profile")
        assert DAY - 600 < redis.command("TTL", key) <= DAY
        await ann.sit_at("ONLINE1")
        assert 364 * DAY < redis.command("TTL", key) <= 365 * DAY
        redis.command("EXPIRE", key, 100)
        await guest(server, again=ann)
        assert redis.command("TTL", key) > 364 * DAY


async def test_a_new_name_shows_at_the_table_and_is_followed_by_a_snapshot(server, guest):
    ann = await guest(server, "Ann")
    await ann.sit_at("ONLINE1")
    await ann.do("set_name", name="  安 🂡  ")
    assert ann.seat.player.name == "安 🂡"
    assert [snapshot.reason for snapshot in ann.received("snapshot")] == ["join", "changed"]
    assert (await guest(server, again=ann)).welcome.player.name == "安 🂡"


async def test_a_transfer_code_carries_a_player_to_another_device_once(server, guest):
    phone = await guest(server, "Ann")
    transfer = await phone.do("create_transfer_code")
    assert transfer.link == f"{server.url}/#transfer={transfer.code}"
    typed = f"{transfer.code[:4]}-{transfer.code[4:]}".lower()

    laptop = await guest(server, hello=False)
    await laptop.do("hello", protocol=1, transfer_code=typed)
    assert (laptop.id, laptop.welcome.token != phone.welcome.token) == (phone.id, True)
    assert await laptop.refused("hello", protocol=1, transfer_code=typed) == "unknown_token"
    for device in (phone, laptop):
        assert (await guest(server, again=device)).id == phone.id


async def test_saying_hello_as_someone_else_leaves_the_table(server, guest):
    ann = await guest(server)
    await ann.do("join", table=await ann.host(password="secret"))
    await ann.do("hello", protocol=1)
    assert await ann.refused("get_history") == "not_joined"


async def test_a_token_cannot_name_another_key_of_the_store(server, guest):
    ann = await guest(server)
    await ann.do("set_name", id="x}:profile", name="Ann")
    token = f"{ann.id}}}:receipt:x.secret"
    assert await ann.refused("hello", protocol=1, token=token) == "unknown_token"
