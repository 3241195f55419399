"""That the soak still runs, and that a short one leaves nothing behind in Redis."""

from benchmarks import soak
from tests.support.redis import RedisServer


async def test_after_every_life_has_run_out_only_the_house_tables_are_left():
    with RedisServer() as redis:
        samples = await soak.soak(redis, waves=2, parties=6, days=500)
        left = {key.decode() for key in redis.command("KEYS", "*")}
        assert redis.command("ZCARD", "holecard::dues") == 2
        assert redis.command("HLEN", "holecard::listings") == 2
    assert left == {
        *(f"holecard::{name}" for name in ("format", "dues", "listings", "listing-order")),
        *(f"holecard:table:{{{table}}}:state" for table in ("ONLINE1", "CASINO1")),
    }
    assert [sample.redis_keys for sample in samples] == [len(left)] * 2


def test_steady_growth_shows_and_one_spike_does_not():
    samples = [soak.Sample(100 + n, 900 if n == 8 else 100, 1, 1, 1, 1) for n in range(9)]
    grown = soak.growth(samples)
    assert grown["process_kib"] > soak.TOLERATED_GROWTH
    assert grown["python_objects"] == 0
