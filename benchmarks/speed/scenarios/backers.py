"""What a hit and a whole round cost when a table's crowd bets behind, and when it only watches."""

import time
from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from benchmarks.speed.backed_table import BACKERS, GROUP, BackedTable, backed_table
from benchmarks.speed.options import Options
from benchmarks.speed.processes import BenchmarkFailed, exact_cpu_seconds
from benchmarks.speed.results import Figures, Findings, Scenario, ratio
from benchmarks.speed.servers import ON_REDIS
from benchmarks.speed.window import open_window, profiled

_BACKING, _WATCHING = "backers", "spectators"
_BETTING_SECONDS = 1

_Costs = defaultdict[str, list[float]]
"""Every sample of each figure."""


def _run(_: Sequence[str], options: Options) -> Findings:
    # A server each, so that nothing which backers leave behind can slow the spectators' table.
    for column in options.in_turn([_WATCHING, _BACKING]):
        with backed_table(options) as table:
            table.gather(options.sized(BACKERS))
            _play(table, options.warm_up, backing=column == _BACKING)
            yield column, _measure(table, options, backing=column == _BACKING)


def _measure(table: BackedTable, options: Options, *, backing: bool) -> Figures:
    with profiled(table.server, options):
        close_window = open_window(table.server, table.seats, [GROUP])
        costs = _play(table, options.seconds, backing=backing)
        health = close_window().health()
    figures = {figure: mean(samples) for figure, samples in costs.items()}
    return figures | {"hits": len(costs["hit_us"])} | health


def _play(table: BackedTable, seconds: float, *, backing: bool) -> _Costs:
    """Whole rounds, until the time is up and one had a hit."""
    costs: _Costs = defaultdict(list)
    end_at = time.monotonic() + seconds
    while time.monotonic() < end_at or "hit_us" not in costs:
        _play_round(table, costs, backing=backing)
    return costs


def _play_round(table: BackedTable, costs: _Costs, *, backing: bool) -> None:
    def used(since: tuple[float, float] = (0, 0)) -> tuple[float, float]:
        server, redis = map(exact_cpu_seconds, (table.server.nodes, table.server.redis))
        return server - since[0], redis - since[1]

    opened = used()
    if backing:
        if refusals := table.bet_behind(_BETTING_SECONDS).refusals:
            raise BenchmarkFailed(f"{len(refusals):,} bets behind were refused.")
        costs["bets_behind_ms"].append(used(opened)[0] * 1e3)
    while True:
        before = used()
        step = table.step()
        server, redis = used(before)
        if step.ends_round:
            break
        if step.move == "hit":
            costs["hit_us"].append(server * 1e6)
            costs["hit_redis_us"].append(redis * 1e6)
    costs["last_action_ms"].append(server * 1e3)
    server, redis = used(opened)
    costs["round_ms"].append(server * 1e3)
    costs["round_redis_ms"].append(redis * 1e3)


SCENARIO = Scenario(
    describe=lambda options: (
        f"a table of 7 with {options.sized(BACKERS):,} backers, against as many spectators"
    ),
    run=_run,
    targets=[ON_REDIS],
    seconds=15,
    goals=[
        ratio("CPU for a hit", "hit_us", _BACKING, _WATCHING, 1.2, 1.2),
        ratio("Redis's CPU for a hit", "hit_redis_us", _BACKING, _WATCHING),
        ratio("CPU for a whole round", "round_ms", _BACKING, _WATCHING),
    ],
)
