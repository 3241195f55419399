"""Ten times the tables at the same total rate, so that commits are batched alike."""

from collections.abc import Sequence

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Findings, Scenario, stays_flat
from benchmarks.speed.servers import ON_REDIS, serving
from benchmarks.speed.window import play

_TABLES = 100
_FEW, _MANY = "few tables", "many tables"


def _run(_: Sequence[str], options: Options) -> Findings:
    few = options.sized(_TABLES)
    allow_sockets(10 * few * SEATS)
    for column, tables, rate in options.in_turn([(_FEW, few, 10), (_MANY, 10 * few, 1)]):
        with serving(ON_REDIS, options) as server, Driver(server) as driver:
            rooms = driver.open("all", tables)
            driver.order("scatter", group="all")
            figures = play(server, driver, options, all=rate).figures()
            yield column, {"state_bytes": server.state_bytes(rooms)} | figures


def _describe(options: Options) -> str:
    few = options.sized(_TABLES)
    return f"{few:,} tables at ten actions a second against {10 * few:,} at one, on Redis"


SCENARIO = Scenario(_describe, _run, [ON_REDIS], stays_flat(_MANY, _FEW), seconds=5)
