"""One table is watched by thousands, while others play beside it."""

import time
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Cell, Figures, Findings, Goal, Scenario, ratio
from benchmarks.speed.servers import COLYSEUS, FLOOR, ON_REDIS, serving
from benchmarks.speed.window import percentile, play

_SPECTATORS = 5000
_OTHER_TABLES = 100
_RATES = {"watched": 5, "others": 2}


def _run(targets: Sequence[str], options: Options) -> Findings:
    allow_sockets(options.sized(_SPECTATORS) + (options.sized(_OTHER_TABLES) + 1) * SEATS)
    for target in options.in_turn(targets):
        yield target, _without_and_with_a_crowd(target, options)


def _without_and_with_a_crowd(target: str, options: Options) -> Figures:
    size = options.sized(_SPECTATORS)
    # The crowd has a driver of its own, which yields to that of the seats. In one process, a
    # seat's update would wait behind thousands of reads, and the server would get the blame.
    with (
        serving(target, options) as server,
        Driver(server) as driver,
        Driver(server, idle=options.has_a_crowd) as crowd,
    ):
        (room,) = driver.open("watched", 1)
        driver.open("others", options.sized(_OTHER_TABLES))
        # Both windows are slow, so Node's compiler needs a brisker warm-up than theirs.
        driver.order("play", group="others", rate=None)
        time.sleep(options.warm_up / 2)
        driver.order("stop")
        brief = replace(options, warm_up=options.warm_up / 3)
        alone = play(server, driver, brief, **_RATES)

        crowd.order("gather", port=server.ports[0], room=room, size=size)
        unwatched = len(driver.order("starts", group="watched"))
        before = crowd.order("begin")
        watched = play(server, driver, options, **_RATES)
        starts = driver.order("starts", group="watched")[unwatched:]
        arrivals = crowd.order("reached_all", updates=len(starts))
        after = crowd.order("end")

    delays = [arrival - start for start, arrival in zip(starts, arrivals, strict=True)]
    actions = len(watched.latencies["watched"])
    seats_p99 = percentile(watched.latencies["watched"], 99)
    extra_cpu = watched.cpu["server"] - alone.cpu["server"] * watched.seconds / alone.seconds
    return {
        "delivery_us": extra_cpu / (actions * size) * 1e6,
        "delivery_bytes": (after["bytes"] - before["bytes"]) / (len(starts) * size),
        "seats_p99_ms": seats_p99,
        "seats_p99_alone_ms": percentile(alone.latencies["watched"], 99),
        "others_p99_ms": percentile(watched.latencies["others"], 99),
        "others_p99_alone_ms": percentile(alone.latencies["others"], 99),
        "crowd_p99_ms": percentile(delays[-actions:], 99),
        "seats_actions": actions,
        **watched.health(),
    }


SCENARIO = Scenario(
    describe=lambda options: (
        f"{options.sized(_SPECTATORS):,} spectators of one table at {_RATES['watched']} actions a "
        f"second, beside {options.sized(_OTHER_TABLES):,} tables at {_RATES['others']}"
    ),
    run=_run,
    targets=(ON_REDIS, COLYSEUS, FLOOR),
    seconds=6,
    goals=[
        ratio("p99 to the last spectator", "crowd_p99_ms", ON_REDIS, COLYSEUS, 1.5, 1.0),
        ratio("CPU for an update delivered", "delivery_us", ON_REDIS, COLYSEUS),
        ratio("bytes for an update delivered", "delivery_bytes", ON_REDIS, COLYSEUS),
        *(
            Goal(
                f"p99 of {label}, against no crowd",
                Cell(ON_REDIS, f"{who}_p99_ms"),
                Cell(ON_REDIS, f"{who}_p99_alone_ms"),
                must_reach=3,
                goal=1.5,
            )
            for who, label in (("seats", "its seats"), ("others", "other tables"))
        ),
    ],
)
