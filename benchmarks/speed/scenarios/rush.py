"""A whole crowd bets behind within seconds, while the seats go on changing their own bets."""

import time
from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from benchmarks.speed.backed_table import BACKERS, GROUP, BackedTable, Bets, backed_table
from benchmarks.speed.options import Options
from benchmarks.speed.results import Cell, Figures, Findings, Goal, Scenario
from benchmarks.speed.servers import ON_REDIS
from benchmarks.speed.window import Window, open_window, percentile, profiled

_ROUNDS = 4
_RATE = 5


class _Rounds(NamedTuple):
    betting: Window
    bets: list[Bets]
    slowest: float
    """Of the actions that follow the betting, in milliseconds."""


def _run(targets: Sequence[str], options: Options) -> Findings:
    for target in options.in_turn(targets):
        yield target, _without_and_with_a_crowd(options)


def _without_and_with_a_crowd(options: Options) -> Figures:
    with backed_table(options) as table:
        warm_at = time.monotonic() + options.warm_up
        while time.monotonic() < warm_at:
            table.finish_round()
        alone = _play(table, options, crowded=False)
        table.gather(options.sized(BACKERS))
        with profiled(table.server, options):
            rushed = _play(table, options, crowded=True)
    answers = [latency for bets in rushed.bets for latency in bets.latencies]
    refused = sum(len(bets.refusals) for bets in rushed.bets)
    return {
        "bets_accepted": len(answers) - refused,
        "bets_refused": refused,
        "all_bets_s": max(bets.seconds for bets in rushed.bets),
        "seats_p99_ms": percentile(rushed.betting.latencies[GROUP], 99),
        "seats_p99_alone_ms": percentile(alone.betting.latencies[GROUP], 99),
        "seats_actions": len(rushed.betting.latencies[GROUP]),
        "bet_p99_ms": percentile(answers, 99),
        "slowest_ms": rushed.slowest,
        "slowest_alone_ms": alone.slowest,
        **rushed.betting.health(),
    }


def _play(table: BackedTable, options: Options, *, crowded: bool) -> _Rounds:
    windows, bets, slowest = [], [], 0.0
    for _ in range(options.sized(_ROUNDS)):
        first, end_at = table.actions(), time.monotonic() + options.seconds
        close_window = open_window(table.server, table.seats, [GROUP])
        table.seats.order("change_bets", group=GROUP, rate=_RATE)
        if crowded:
            bets.append(table.bet_behind(options.seconds))
        while time.monotonic() < end_at or table.actions() == first:
            time.sleep(0.1)
        table.seats.order("stop")
        windows.append(close_window())
        table.catch_up()
        slowest = max(slowest, *(step.latency for step in table.finish_round()))
    return _Rounds(reduce(add, windows), bets, slowest)


SCENARIO = Scenario(
    describe=lambda options: (
        f"{options.sized(BACKERS):,} backers who all bet within {options.seconds:g} s, while the "
        f"seats act {_RATE} times a second. Rounds in a run: {options.sized(_ROUNDS)}"
    ),
    run=_run,
    targets=[ON_REDIS],
    seconds=5,
    goals=[
        Goal(
            "bets behind refused, in the worst run",
            Cell(ON_REDIS, "bets_refused"),
            must_reach=0,
            goal=0,
            in_every_run=True,
        ),
        Goal(
            "p99 of the seats, against no crowd",
            Cell(ON_REDIS, "seats_p99_ms"),
            Cell(ON_REDIS, "seats_p99_alone_ms"),
            must_reach=3,
            goal=3,
        ),
    ],
)
