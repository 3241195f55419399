"""Many tables at a human pace."""

from collections.abc import Sequence

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets, usage_of
from benchmarks.speed.results import Findings, Scenario, ratio
from benchmarks.speed.servers import (
    COLYSEUS,
    DURABLE_COLYSEUS,
    FLOOR,
    ON_REDIS,
    RELEASE_ON_REDIS,
    serving,
)
from benchmarks.speed.window import play

_TABLES = 1000


def _run(targets: Sequence[str], options: Options) -> Findings:
    tables = options.sized(_TABLES)
    allow_sockets(tables * SEATS)
    for target in options.in_turn(targets):
        with serving(target, options) as server, Driver(server) as driver:
            empty = usage_of(server.nodes).resident_bytes
            driver.open("all", tables)
            driver.order("scatter", group="all")
            window = play(server, driver, options, all=1)
            memory = (window.resident_bytes - empty) / (tables * SEATS) / 1024
            yield target, {"connection_kib": memory} | window.figures()


SCENARIO = Scenario(
    describe=lambda options: f"{options.sized(_TABLES):,} tables of 7, one action a second each",
    run=_run,
    targets=(RELEASE_ON_REDIS, ON_REDIS, DURABLE_COLYSEUS, COLYSEUS, FLOOR),
    seconds=10,
    goals=[
        ratio("CPU for an action", "server_us", ON_REDIS, DURABLE_COLYSEUS, 1.1, 0.8),
        ratio("p99 to the last seat", "p99_ms", ON_REDIS, DURABLE_COLYSEUS, 1.0, 0.2),
        ratio("memory for a connection", "connection_kib", ON_REDIS, COLYSEUS, 0.5, 0.3),
        ratio("CPU for an action", "server_us", ON_REDIS, RELEASE_ON_REDIS),
        ratio("CPU for an action", "server_us", ON_REDIS, COLYSEUS),
        ratio("p99 to the last seat", "p99_ms", ON_REDIS, COLYSEUS),
        ratio("Redis's CPU for an action", "redis_us", ON_REDIS, DURABLE_COLYSEUS),
    ],
)
