"""While the store is away."""

from dataclasses import replace

import pytest

from holecard.web.limits import Limits, Rate
from tests.support.clock import ManualClock
from tests.support.raw_client import figure, http
from tests.support.redis import RedisServer
from tests.support.served import served
from tests.support.waiting import eventually


@pytest.fixture
def redis():
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        yield redis


async def health(server):
    return (await http(server.port, "/healthz")).status


@pytest.mark.parametrize(("go", "return_"), [("kill", "start"), ("pause", "resume")])
async def test_everyone_is_told_and_play_resumes_by_itself(clients, redis, go, return_):
    async with served(redis.url) as server:
        server.deck.stack("TS 9H KD 9C")
        player = await clients.guest(server)
        await player.host()
        await player.do("sit")
        await player.deal()
        stand = {"id": "stand", "turn": (await player.view())["turn"]["turn"], "action": "stand"}
        assert await health(server) == 200

        getattr(redis, go)()
        await player.receive(type="store_status", available=False)
        assert await health(server) == 503
        assert await player.result("act", **stand) == "unavailable"
        assert await (await clients.connect(server)).result("hello", protocol=1) == "unavailable"
        assert await player.result("ping") == "ok"
        assert (await http(server.port, "/")).status == 200
        assert await figure(server, "commands_total", result="unavailable") == 2

        getattr(redis, return_)()
        await player.receive(type="store_status", available=True)
        assert await health(server) == 200
        assert await player.result("act", **stand) == "ok"
        assert (await player.view())["seats"][0]["stack"] == 101_000


async def test_a_refusal_does_not_wait_behind_the_silent_store(clients, redis):
    """Were each to wait for a time-out, these would outlast the client's patience many times."""
    async with served(redis.url) as server:
        player = await clients.guest(server)
        await player.host()
        redis.pause()
        await player.receive(type="store_status", available=False)
        requests = [await player.send("sit") for _ in range(200)]
        assert (await player.receive(reply_to=requests[-1]))["code"] == "unavailable"
        redis.resume()


async def test_trying_through_an_outage_uses_up_no_allowance(clients, redis):
    limits = replace(Limits(), sessions=Rate(2, 60), rooms=Rate(1, 60))
    async with served(redis.url, limits=limits, clock=ManualClock()) as server:
        host, newcomer = await clients.guest(server), await clients.connect(server)
        redis.kill()
        for _ in range(3):
            assert await host.result("create_table") == "unavailable"
            assert await newcomer.result("hello", protocol=1) == "unavailable"
        redis.start()
        await eventually(lambda: health(server), 200)
        await host.host()
        await newcomer.hello()
