"""A new table against one that has played for a long time, in the same server."""

from collections.abc import Sequence
from dataclasses import replace

from benchmarks.speed.load import Driver
from benchmarks.speed.options import Options
from benchmarks.speed.results import Findings, Scenario, stays_flat
from benchmarks.speed.servers import ON_REDIS, serving
from benchmarks.speed.window import play

_ROUNDS = 10_000
_NEW, _OLD = "new table", "old table"


def _run(_: Sequence[str], options: Options) -> Findings:
    with serving(ON_REDIS, options) as server, Driver(server) as driver:
        # One seat gets through the rounds seven times as fast. The others sit down after it.
        old_rooms = driver.open(_OLD, 1, seats=1)
        driver.order("age", group=_OLD, rounds=options.sized(_ROUNDS))
        unwarmed = replace(options, warm_up=0)
        for turn, column in enumerate(options.in_turn([_NEW, _OLD])):
            group = _OLD if column == _OLD else f"new {turn}"
            rooms = old_rooms if column == _OLD else driver.open(group, 1)
            # Between rounds, where no cards count towards it.
            driver.order("finish_round", group=group)
            size = server.state_bytes(rooms)
            figures = play(server, driver, unwarmed, **{group: None}).figures()
            yield column, {"state_bytes": size} | figures


SCENARIO = Scenario(
    describe=lambda options: (
        f"a new table of 7 against one {options.sized(_ROUNDS):,} rounds old, flat out, on Redis"
    ),
    run=_run,
    targets=[ON_REDIS],
    goals=stays_flat(_OLD, _NEW),
    seconds=2,
    runs=5,
)
