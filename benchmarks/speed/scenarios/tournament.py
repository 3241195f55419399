"""A tournament whose entrants all watch the standings, against plain tables and a smaller field."""

import math
import time
from collections.abc import Sequence

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets, exact_cpu_seconds
from benchmarks.speed.results import Cell, Figures, Findings, Goal, Scenario, ratio
from benchmarks.speed.servers import ON_REDIS, Server, serving
from benchmarks.speed.window import measure, percentile, play

_PLAIN, _FULL, _TENTH = "plain tables", "full field", "a tenth of it"
_ENTRANTS = {_PLAIN: 1000, _FULL: 1000, _TENTH: 100}
_GROUP = "all"
_ACTIONS_A_SECOND = 1


def _run(_: Sequence[str], options: Options) -> Findings:
    allow_sockets(options.sized(_ENTRANTS[_FULL]) + SEATS)
    for column in options.in_turn(list(_ENTRANTS)):
        size = options.sized(_ENTRANTS[column])
        with serving(ON_REDIS, options) as server, Driver(server, kind="entrant") as driver:
            if column == _PLAIN:
                driver.open(_GROUP, math.ceil(size / SEATS))
                driver.order("scatter", group=_GROUP)
                yield column, _plain_play(server, driver, options)
                continue
            figures = _start(server, driver, size) | _watched_play(server, driver, options)
            if column == _FULL:
                driver.order("stop_watching")
                figures["unwatched_us"] = _plain_play(server, driver, options)["server_us"]
            yield column, figures


def _plain_play(server: Server, driver: Driver, options: Options) -> Figures:
    return play(server, driver, options, **{_GROUP: _ACTIONS_A_SECOND}).figures()


def _start(server: Server, driver: Driver, size: int) -> Figures:
    empty = exact_cpu_seconds(server.nodes)
    driver.order("enter", port=server.ports[0], size=size)
    entered = exact_cpu_seconds(server.nodes)
    seconds = driver.order("start", group=_GROUP)
    seated = exact_cpu_seconds(server.nodes)
    return {
        "seated_s": seconds,
        "entering_ms": (entered - empty) / size * 1e3,
        "seating_ms": (seated - entered) / size * 1e3,
    }


def _watched_play(server: Server, driver: Driver, options: Options) -> Figures:
    driver.order("scatter", group=_GROUP)
    driver.order("play", group=_GROUP, rate=_ACTIONS_A_SECOND)
    time.sleep(options.warm_up)
    driver.order("time_standings")
    began = time.monotonic()
    window = measure(server, driver, options, [_GROUP])
    seconds = time.monotonic() - began
    standings = driver.order("standings_timed")
    driver.order("stop")
    delays = standings["delays"]
    if not delays:
        # The window was too short for any round to end in it.
        driver.order("time_standings")
        driver.order("act_once", group=_GROUP)
        driver.order("finish_round", group=_GROUP)
        delays = driver.order("standings_timed")["delays"]
    return {
        "behind_s": max(delays) / 1000,
        "behind_p50_s": percentile(delays, 50) / 1000,
        **window.figures(),
        "pages_a_second": standings["pages"] / seconds,
        "pages_mb_a_second": standings["bytes"] / seconds / 1e6,
    }


def _within(label: str, figure: str, seconds: float) -> Goal:
    return Goal(label, Cell(_FULL, figure), must_reach=seconds, goal=seconds, in_every_run=True)


SCENARIO = Scenario(
    describe=lambda options: (
        f"{options.sized(_ENTRANTS[_FULL]):,} entrants who all watch the standings, "
        "at one action a second for each table"
    ),
    run=_run,
    targets=[ON_REDIS],
    seconds=10,
    goals=[
        _within("from the start until all are seated, s", "seated_s", 5),
        _within("the standings behind the tables, at most, s", "behind_s", 2),
        ratio("CPU for an action", "server_us", _FULL, _PLAIN, 1.3, 1.3),
        Goal(
            f"the same while nobody watches, against {_PLAIN}",
            Cell(_FULL, "unwatched_us"),
            Cell(_PLAIN, "server_us"),
        ),
        # Actions grow as the field does, so a flat cost for each is a total that grows no faster.
        ratio("CPU for an action", "server_us", _FULL, _TENTH, 1.1, 1.1),
        ratio("CPU to enter an entrant", "entering_ms", _FULL, _TENTH, 1.1, 1.1),
        ratio("CPU to seat an entrant", "seating_ms", _FULL, _TENTH, 1.1, 1.1),
    ],
)
