"""The same tables on one process, and on two with and without routing by table."""

from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.speed.load import SEATS, seated
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Findings, Scenario, ratio
from benchmarks.speed.servers import ON_REDIS, serving
from benchmarks.speed.window import Rival, play_in_turns

_TABLES = 100
_RATE = 5
_ONE, _WORKERS, _NGINX, _UNROUTED = (
    "one process",
    "two workers",
    "two behind nginx",
    "two, unrouted",
)


def _run(_: Sequence[str], options: Options) -> Findings:
    tables = options.sized(_TABLES)
    allow_sockets(2 * tables * (SEATS + 1))
    for _number in range(options.runs):
        with ExitStack() as stack:
            rivals = {}
            for column, nodes in {_ONE: 1, _WORKERS: 0, _NGINX: 2, _UNROUTED: 2}.items():
                server = stack.enter_context(serving(ON_REDIS, options, nodes))
                if column == _WORKERS:
                    server.start_node(0, "--workers", "2")
                elif column == _NGINX:
                    server.start_nginx()
                driver = stack.enter_context(seated(server, tables, "routed"))
                rivals[column] = Rival(server, driver, _RATE)
            for column, window in play_in_turns(rivals, options).items():
                yield column, window.figures()


SCENARIO = Scenario(
    describe=lambda options: (
        f"{options.sized(_TABLES):,} tables of 7 at {_RATE} actions a second, on one process and "
        "on two that share its core"
    ),
    run=_run,
    targets=[ON_REDIS],
    seconds=4,
    goals=[
        ratio("server CPU for an action", "server_us", _WORKERS, _ONE, 1.1, 1.0),
        ratio("server CPU for an action", "server_us", _NGINX, _ONE, 1.1, 1.0),
        ratio("server CPU for an action", "server_us", _UNROUTED, _ONE),
    ],
)
