"""A full node whose players sit, and send nothing but pings."""

import math
from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Findings, Scenario, ratio
from benchmarks.speed.servers import ON_REDIS, RELEASE_ON_REDIS, serving
from benchmarks.speed.window import Rival, play_in_turns

_CONNECTIONS = 15_000


def full_node(options: Options) -> int:
    """In tables."""
    return math.ceil(options.sized(_CONNECTIONS) / SEATS)


def _run(targets: Sequence[str], options: Options) -> Findings:
    allow_sockets(full_node(options) * SEATS)
    for _ in range(options.runs):
        with ExitStack() as stack:
            rivals = {}
            for target in targets:
                server = stack.enter_context(serving(target, options))
                driver = stack.enter_context(Driver(server))
                driver.order("pings", on=False)
                driver.open("all", full_node(options))
                rivals[target] = Rival(server, driver, rate=0)
            for target, window in play_in_turns(rivals, options).items():
                yield target, window.health()


SCENARIO = Scenario(
    describe=lambda options: f"{full_node(options) * SEATS:,} seated connections that only ping",
    run=_run,
    targets=[RELEASE_ON_REDIS, ON_REDIS],
    goals=[ratio("CPU while idle", "server_busy", ON_REDIS, RELEASE_ON_REDIS, 0.5)],
    seconds=15,
    runs=1,
)
