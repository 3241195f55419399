"""Many tables at a human pace."""

from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.speed.load import SEATS, seated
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
from benchmarks.speed.window import Rival, play_in_turns

_TABLES = 1000


def _run(targets: Sequence[str], options: Options) -> Findings:
    tables = options.sized(_TABLES)
    allow_sockets(tables * SEATS)
    for _ in range(options.runs):
        with ExitStack() as stack:
            rivals, empty = {}, {}
            for target in targets:
                server = stack.enter_context(serving(target, options))
                empty[target] = usage_of(server.nodes).resident_bytes
                rivals[target] = Rival(server, stack.enter_context(seated(server, tables)), 1)
            for target, window in play_in_turns(rivals, options).items():
                memory = (window.resident_bytes - empty[target]) / (tables * SEATS) / 1024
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
