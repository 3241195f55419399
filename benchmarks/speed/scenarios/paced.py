"""Many tables at a human pace."""

from collections.abc import Sequence

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets, usage_of
from benchmarks.speed.results import Cell, Findings, Goal, Scenario
from benchmarks.speed.servers import COLYSEUS, FLOOR, ON_REDIS, serving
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


def _against_colyseus(label: str, figure: str, must_reach: float, goal: float) -> Goal:
    cells = Cell(ON_REDIS, figure), Cell(COLYSEUS, figure)
    return Goal(f"{label}, against Colyseus", *cells, must_reach, goal)


SCENARIO = Scenario(
    describe=lambda options: f"{options.sized(_TABLES):,} tables of 7, one action a second each",
    run=_run,
    targets=(ON_REDIS, COLYSEUS, FLOOR),
    seconds=10,
    goals=[
        _against_colyseus("server CPU for an action", "server_us", 1.5, 1.0),
        _against_colyseus("p99 to the last seat's update", "p99_ms", 1.5, 1.0),
        _against_colyseus("memory for a connection", "connection_kib", 0.8, 0.4),
    ],
)
