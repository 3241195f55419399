"""Each table's seats take turns at two nodes, against all of them on one."""

from collections.abc import Sequence

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Findings, Scenario, ratio
from benchmarks.speed.servers import ON_REDIS, serving
from benchmarks.speed.window import play

_TABLES = 100
_RATE = 5
_ONE, _TWO = "one node", "two nodes"


def _run(_: Sequence[str], options: Options) -> Findings:
    tables = options.sized(_TABLES)
    allow_sockets(tables * SEATS)
    for column, nodes in options.in_turn([(_ONE, 1), (_TWO, 2)]):
        with serving(ON_REDIS, options, nodes) as server, Driver(server) as driver:
            driver.open("all", tables)
            driver.order("scatter", group="all")
            yield column, play(server, driver, options, all=_RATE).figures()


SCENARIO = Scenario(
    describe=lambda options: (
        f"{options.sized(_TABLES):,} tables of 7 at {_RATE} actions a second, on one node and "
        "split over two that share its core"
    ),
    run=_run,
    targets=[ON_REDIS],
    seconds=4,
    goals=[
        ratio(label, figure, _TWO, _ONE)
        for label, figure in (
            ("server CPU for an action", "server_us"),
            ("Redis CPU for an action", "redis_us"),
            ("p99 to the last seat's update", "p99_ms"),
        )
    ],
)
