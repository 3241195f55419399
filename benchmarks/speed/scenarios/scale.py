"""Ten times the tables at the same total rate, so each of them plays a tenth as fast."""

from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.speed.load import SEATS, seated
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Findings, Scenario, ratio, stays_flat
from benchmarks.speed.servers import ON_REDIS, serving
from benchmarks.speed.window import Rival, play_in_turns

_TABLES = 100
_FEW, _MANY = "few tables", "many tables"
_PINGING = ", with pings"
"""These grow with the connections and not with the actions, so they are reported apart."""


def _run(_: Sequence[str], options: Options) -> Findings:
    few = options.sized(_TABLES)
    allow_sockets(10 * few * SEATS)
    for _number in range(options.runs):
        with ExitStack() as stack:
            rivals = {}
            for column, tables, rate in (_FEW, few, 10), (_MANY, 10 * few, 1):
                server = stack.enter_context(serving(ON_REDIS, options))
                rivals[column] = Rival(server, stack.enter_context(seated(server, tables)), rate)
                rivals[column + _PINGING] = rivals[column]
                rivals[column] = rivals[column]._replace(pings=False)
            for column, window in play_in_turns(rivals, options).items():
                server, driver, *_rest = rivals[column]
                state_bytes = server.state_bytes(driver.open("all", 0))
                yield column, {"state_bytes": state_bytes} | window.figures()


def _describe(options: Options) -> str:
    few = options.sized(_TABLES)
    return f"{few:,} tables at ten actions a second against {10 * few:,} at one, on Redis"


_GOALS = [
    *stays_flat(_MANY, _FEW),
    ratio("CPU for an action", "server_us", _MANY + _PINGING, _FEW + _PINGING),
]
SCENARIO = Scenario(_describe, _run, [ON_REDIS], _GOALS, seconds=5)
