"""The same tables on one Redis primary, and on a cluster of three."""

from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.speed.load import SEATS, seated
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Cell, Findings, Goal, Scenario, ratio
from benchmarks.speed.servers import ON_REDIS, serving
from benchmarks.speed.window import Rival, play_in_turns

_TABLES = 1000
_ONE, _THREE = "one primary", "three primaries"


def _run(_: Sequence[str], options: Options) -> Findings:
    tables = options.sized(_TABLES)
    allow_sockets(tables * SEATS)
    for _number in range(options.runs):
        with ExitStack() as stack:
            rivals = {}
            for column, primaries in (_ONE, 1), (_THREE, 3):
                server = stack.enter_context(serving(ON_REDIS, options, primaries=primaries))
                rivals[column] = Rival(server, stack.enter_context(seated(server, tables)), 1)
            for column, window in play_in_turns(rivals, options).items():
                commits = rivals[column].server.commits()
                yield (
                    column,
                    {"busiest_share": 100 * max(commits) / sum(commits)} | window.figures(),
                )


SCENARIO = Scenario(
    describe=lambda options: (
        f"{options.sized(_TABLES):,} tables of 7 at one action a second each, on one Redis primary "
        "and on three"
    ),
    run=_run,
    targets=[ON_REDIS],
    seconds=8,
    goals=[
        ratio("server CPU for an action", "server_us", _THREE, _ONE, 1.3, 1.0),
        Goal(
            "the busiest primary's share of the commits, %",
            Cell(_THREE, "busiest_share"),
            must_reach=40,
            goal=34,
        ),
        ratio("Redis's CPU for an action", "redis_us", _THREE, _ONE),
    ],
)
