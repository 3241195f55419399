"""Every table acts again as soon as its last action has reached all its seats."""

from collections.abc import Sequence

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Cell, Findings, Goal, Scenario
from benchmarks.speed.servers import COLYSEUS, ON_REDIS, ON_SQLITE, TARGETS, serving
from benchmarks.speed.window import play

_TABLES = 100


def _run(targets: Sequence[str], options: Options) -> Findings:
    tables = options.sized(_TABLES)
    allow_sockets(tables * SEATS)
    for target in options.in_turn(targets):
        with serving(target, options) as server, Driver(server) as driver:
            driver.open("all", tables)
            driver.order("scatter", group="all")
            yield target, play(server, driver, options, all=None).figures()


SCENARIO = Scenario(
    describe=lambda options: f"{options.sized(_TABLES):,} tables of 7, flat out",
    run=_run,
    targets=TARGETS,
    seconds=5,
    goals=[
        Goal(
            f"server CPU for an action on {store}, against Colyseus",
            Cell(target, "server_us"),
            Cell(COLYSEUS, "server_us"),
            must_reach=1.2,
            goal=0.7,
        )
        for store, target in (("Redis", ON_REDIS), ("SQLite", ON_SQLITE))
    ],
)
