"""What Redis holds for a player, a table, a round and a command, for sizing a site."""

import time
from collections.abc import Sequence

import redis

from benchmarks.speed.load import SEATS, seated
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Figures, Findings, Scenario
from benchmarks.speed.servers import ON_REDIS, serving

_TABLES = 100


def _run(_: Sequence[str], options: Options) -> Findings:
    tables = options.sized(_TABLES)
    allow_sockets(tables * SEATS)
    for _number in range(options.runs):
        with serving(ON_REDIS, options) as server:
            with seated(server, tables) as driver:
                driver.order("play", group="all", rate=None)
                time.sleep(options.seconds)
                driver.order("stop")
                driver.order("finish_round", group="all")
            server.stop_node()
            with redis.Redis.from_url(server.store) as store:
                yield ON_REDIS, _weigh(store, tables)


def _weigh(store: redis.Redis, tables: int) -> Figures:
    def size_of(pattern: str) -> int:
        """Each key is weighed once, by the first pattern that it fits."""
        keys = store.keys(pattern)
        with store.pipeline(transaction=False) as pipeline:
            for key in keys:
                pipeline.memory_usage(key, samples=0)
                pipeline.delete(key)
            return sum(pipeline.execute()[::2])

    receipts = len(store.keys("*:receipt:*"))
    rounds = sum(store.zcard(log) for log in store.keys("holecard::log:*:history"))
    return {
        "receipt_bytes": size_of("*:receipt:*") / receipts,
        "round_bytes": size_of("holecard::log:*") / rounds,
        "player_bytes": size_of("holecard:player:*") / (tables * SEATS),
        "table_bytes": size_of("*") / tables,
    }


SCENARIO = Scenario(
    describe=lambda options: f"Redis's memory after play at {options.sized(_TABLES):,} full tables",
    run=_run,
    targets=[ON_REDIS],
    goals=[],
    seconds=10,
    runs=1,
)
