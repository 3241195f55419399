"""That the soak still runs, and that a short one leaves nothing behind in Redis."""

import re

from benchmarks import soak
from tests.support.redis import RedisServer
from tests.support.waiting import eventually


def names_in(redis):
    """Of all keys, and of the entries of those that are indexes."""
    names = redis.command("KEYS", "*")
    for key in list(names):
        if (kind := redis.command("TYPE", key)) == b"hash":
            names += redis.command("HKEYS", key)
        elif kind == b"zset" and b"log" not in key:
            names += redis.command("ZRANGE", key, 0, -1)
    return b" ".join(names).decode(errors="replace")


async def test_after_every_life_has_run_out_no_player_or_room_is_left():
    def left_years_later():
        server.skip(days=500)
        names = names_in(redis)
        return {owner for owner in owners if owner in names}

    with RedisServer() as redis, soak.serving(redis) as server:
        (sample,) = await soak.soak(server, waves=1, parties=6, days=1)
        assert min(sample) > 0
        owners = set(re.findall(r"(?:player|table):\{(.*?)\}", names_in(redis)))
        assert len(owners) > 6 * 2  # At least a host and a regular of each party, and rooms.
        await eventually(left_years_later, {"ONLINE1", "CASINO1", "PARTY1"})


def test_steady_growth_shows_and_one_spike_does_not():
    samples = [soak.Sample(100 + n, 900 if n == 8 else 100, 1, 1, 1, 1) for n in range(9)]
    grown = soak.growth(samples)
    assert grown["process_kib"] > soak.TOLERATED_GROWTH
    assert grown["python_objects"] == 0
