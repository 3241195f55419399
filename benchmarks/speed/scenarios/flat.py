"""Every table acts again as soon as its last action has reached all its seats."""

from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.speed.load import SEATS, seated
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Findings, Scenario, ratio
from benchmarks.speed.servers import (
    COLYSEUS,
    DURABLE_COLYSEUS,
    EARLIER_ON_REDIS,
    EARLIER_ON_SQLITE,
    ON_REDIS,
    ON_SQLITE,
    RELEASE_ON_REDIS,
    RELEASE_ON_SQLITE,
    TARGETS,
    serving,
)
from benchmarks.speed.window import Rival, play_in_turns

_TABLES = 100


def _run(targets: Sequence[str], options: Options) -> Findings:
    tables = options.sized(_TABLES)
    allow_sockets(tables * SEATS)
    for _ in range(options.runs):
        with ExitStack() as stack:
            rivals = {}
            for target in targets:
                server = stack.enter_context(serving(target, options))
                rivals[target] = Rival(server, stack.enter_context(seated(server, tables)), None)
            for target, window in play_in_turns(rivals, options).items():
                yield target, window.figures()


SCENARIO = Scenario(
    describe=lambda options: f"{options.sized(_TABLES):,} tables of 7, flat out",
    run=_run,
    targets=[target for target in TARGETS if target not in (EARLIER_ON_REDIS, EARLIER_ON_SQLITE)],
    seconds=5,
    goals=[
        ratio("CPU for an action", "server_us", ON_REDIS, RELEASE_ON_REDIS, 0.6, 0.4),
        ratio("CPU for an action", "server_us", ON_REDIS, DURABLE_COLYSEUS, 1.2, 0.8),
        ratio("CPU for an action", "server_us", ON_SQLITE, RELEASE_ON_SQLITE, 0.7, 0.5),
        ratio("CPU for an action", "server_us", ON_REDIS, COLYSEUS),
        ratio("Redis's CPU for an action", "redis_us", ON_REDIS, DURABLE_COLYSEUS),
    ],
)
