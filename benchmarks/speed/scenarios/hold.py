"""A full node is restarted, and gets everyone back in their seats."""

import time
from collections.abc import Sequence
from statistics import median

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets, usage_of
from benchmarks.speed.results import Figures, Findings, Scenario
from benchmarks.speed.scenarios.idle import full_node
from benchmarks.speed.servers import ON_REDIS, serving


def _run(targets: Sequence[str], options: Options) -> Findings:
    allow_sockets(full_node(options) * SEATS)
    for target in options.in_turn(targets):
        yield target, _hold_and_restart(target, options)


def _hold_and_restart(target: str, options: Options) -> Figures:
    with serving(target, options) as server, Driver(server) as driver:
        empty, began = usage_of(server.nodes).resident_bytes, time.monotonic()
        driver.open("all", full_node(options))
        opening = time.monotonic() - began
        time.sleep(options.warm_up)
        full = usage_of(server.nodes).resident_bytes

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
        "connection_kib": (full - empty) / len(returns) / 1024,
        "opening_s": opening,
        "stopping_s": stopped - signalled,
        "starting_s": started - stopped,
        "all_back_s": max(returns),
        "half_back_s": median(returns),
    }


SCENARIO = Scenario(
    describe=lambda options: (
        f"{full_node(options) * SEATS:,} seated connections through their node's restart"
    ),
    run=_run,
    targets=[ON_REDIS],
    goals=[],
    seconds=0,
    runs=1,
)
