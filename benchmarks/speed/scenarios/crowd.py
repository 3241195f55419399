"""One table is watched by thousands, while others play beside it."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import reduce
from operator import add

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.results import Cell, Figures, Findings, Goal, Scenario, ratio
from benchmarks.speed.servers import COLYSEUS, FLOOR, ON_REDIS, serving
from benchmarks.speed.window import Window, one_turn_of, percentile, play

_SPECTATORS = 5000
_OTHER_TABLES = 100
_RATES = {"watched": 5, "others": 2}


class _Site:
    """One server with its tables and, once they have gathered, its spectators."""

    def __init__(self, target: str, options: Options, stack: ExitStack) -> None:
        self._options = options
        self._size = options.sized(_SPECTATORS)
        self._server = stack.enter_context(serving(target, options))
        self._driver = stack.enter_context(Driver(self._server))
        # The crowd has a driver of its own, which yields to that of the seats. In one process, a
        # seat's update would wait behind thousands of reads, and the server would get the blame.
        self._crowd = stack.enter_context(Driver(self._server, idle=options.has_a_crowd))
        self._ping(on=False)
        (self._room,) = self._driver.open("watched", 1)
        self._driver.open("others", options.sized(_OTHER_TABLES))
        # The turns are slow, so Node's compiler needs a brisker warm-up than theirs.
        self._driver.order("play", group="others", rate=None)
        time.sleep(options.warm_up / 2)
        self._driver.order("stop")
        self._unwatched: int | None = None
        self._alone: list[Window] = []
        self._watched: list[Window] = []
        self._delays: list[float] = []

    def gather(self) -> None:
        self._crowd.order("gather", port=self._server.ports[0], room=self._room, size=self._size)
        self._unwatched = len(self._driver.order("starts", group="watched"))
        self._play(replace(self._options, seconds=0, profile=None))
        self._crowd.order("reached_all", updates=len(self._starts()))
        self._before = len(self._starts()), self._crowd.order("begin")["bytes"]

    def take_turn(self, turn: Options) -> None:
        window = self._play(turn)
        if self._unwatched is None:
            self._alone.append(window)
            return
        starts = self._starts()
        arrivals = self._crowd.order("reached_all", updates=len(starts))
        delays = [arrival - start for start, arrival in zip(starts, arrivals, strict=True)]
        self._delays += delays[-len(window.latencies["watched"]) :]
        self._watched.append(window)

    def figures(self) -> Figures:
        alone, watched = reduce(add, self._alone), reduce(add, self._watched)
        actions = len(watched.latencies["watched"])
        extra_cpu = watched.cpu["server"] - alone.cpu["server"] * watched.seconds / alone.seconds
        updates = len(self._starts()) - self._before[0]
        received = self._crowd.order("end")["bytes"] - self._before[1]
        return {
            "delivery_us": extra_cpu / (actions * self._size) * 1e6,
            "delivery_bytes": received / (updates * self._size),
            "seats_p99_ms": percentile(watched.latencies["watched"], 99),
            "seats_p99_alone_ms": percentile(alone.latencies["watched"], 99),
            "others_p99_ms": percentile(watched.latencies["others"], 99),
            "others_p99_alone_ms": percentile(alone.latencies["others"], 99),
            "crowd_p99_ms": percentile(self._delays, 99),
            "seats_actions": actions,
            **watched.health(),
        }

    def _starts(self) -> list[float]:
        """Of the actions that the crowd has seen."""
        starts: list[float] = self._driver.order("starts", group="watched")
        return starts[self._unwatched :]

    def _play(self, options: Options) -> Window:
        self._ping(on=True)
        window = play(self._server, self._driver, options, **_RATES)
        self._ping(on=False)
        return window

    def _ping(self, *, on: bool) -> None:
        for driver in (self._driver, self._crowd):
            driver.order("pings", on=on)


def _run(targets: Sequence[str], options: Options) -> Findings:
    allow_sockets(options.sized(_SPECTATORS) + (options.sized(_OTHER_TABLES) + 1) * SEATS)
    turn = one_turn_of(options)
    for _ in range(options.runs):
        with ExitStack() as stack:
            sites = {target: _Site(target, options, stack) for target in targets}
            for target in turn.in_turn(targets):
                sites[target].take_turn(turn)
            for site in sites.values():
                site.gather()
            for target in turn.in_turn(targets):
                sites[target].take_turn(turn)
            yield from ((target, site.figures()) for target, site in sites.items())


SCENARIO = Scenario(
    describe=lambda options: (
        f"{options.sized(_SPECTATORS):,} spectators of one table at {_RATES['watched']} actions a "
        f"second, beside {options.sized(_OTHER_TABLES):,} tables at {_RATES['others']}"
    ),
    run=_run,
    targets=(ON_REDIS, COLYSEUS, FLOOR),
    seconds=21,
    goals=[
        ratio("p99 to the last spectator", "crowd_p99_ms", ON_REDIS, COLYSEUS, 1.5, 1.0),
        ratio("CPU for an update delivered", "delivery_us", ON_REDIS, COLYSEUS),
        ratio("bytes for an update delivered", "delivery_bytes", ON_REDIS, COLYSEUS),
        *(
            Goal(
                f"p99 of {label}, against no crowd",
                Cell(ON_REDIS, f"{who}_p99_ms"),
                Cell(ON_REDIS, f"{who}_p99_alone_ms"),
                must_reach=3,
                goal=1.5,
            )
            for who, label in (("seats", "its seats"), ("others", "other tables"))
        ),
    ],
)
