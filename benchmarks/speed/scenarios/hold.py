"""A full node stands idle, is restarted, and gets everyone back in their seats."""

import math
import time
from collections.abc import Sequence
from statistics import median

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets, usage_of
from benchmarks.speed.results import Figures, Findings, Scenario, ratio
from benchmarks.speed.servers import ON_REDIS, RELEASE_ON_REDIS, serving
from benchmarks.speed.window import measure

_CONNECTIONS = 15_000


def _tables(options: Options) -> int:
    return math.ceil(options.sized(_CONNECTIONS) / SEATS)


def _run(targets: Sequence[str], options: Options) -> Findings:
    allow_sockets(_tables(options) * SEATS)
    for target in options.in_turn(targets):
        yield target, _hold_and_restart(target, options)


def _hold_and_restart(target: str, options: Options) -> Figures:
    with serving(target, options) as server, Driver(server) as driver:
        empty, began = usage_of(server.nodes).resident_bytes, time.monotonic()
        driver.open("all", _tables(options))
        opening = time.monotonic() - began
        time.sleep(options.warm_up)
        idle = measure(server, driver, options, groups=[])

        driver.order("expect_restart", group="all", port=server.ports[0])
        signalled = time.monotonic()
        port = server.stop_node()
        stopped = time.monotonic()
        server.start_node(port)
        started = time.monotonic()
        returns = [at / 1000 - signalled for at in driver.order("returned")]
        # Each table takes a bet and tells all its seats, or this fails.
        driver.order("act_once", group="all")
    return {
        "connections": len(returns),
        "connection_kib": (idle.resident_bytes - empty) / len(returns) / 1024,
        "opening_s": opening,
        "stopping_s": stopped - signalled,
        "starting_s": started - stopped,
        "all_back_s": max(returns),
        "half_back_s": median(returns),
        **idle.health(),
    }


SCENARIO = Scenario(
    describe=lambda options: (
        f"{_tables(options) * SEATS:,} seated connections idle on one node, then its restart"
    ),
    run=_run,
    targets=[RELEASE_ON_REDIS, ON_REDIS],
    goals=[ratio("CPU while idle", "server_busy", ON_REDIS, RELEASE_ON_REDIS, 0.5)],
    # As long as the keep-alive's period, so that every connection's timer is in it.
    seconds=20,
    runs=1,
)
