"""One table that takes bets behind, played an action at a time, with or without a crowd."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.speed.load import SEATS, Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import allow_sockets
from benchmarks.speed.servers import ON_REDIS, Server, serving

BACKERS = 1000
GROUP = "backed"


class Step(NamedTuple):
    move: str
    """The action, or else the command's type."""
    ends_round: bool
    latency: float
    """To the last seat's update, in milliseconds."""


class Bets(NamedTuple):
    latencies: list[float]
    refusals: list[str]
    seconds: float
    """Until the last was answered."""


class BackedTable:
    def __init__(self, server: Server, seats: Driver, crowd: Driver) -> None:
        self.server, self.seats, self._crowd = server, seats, crowd
        (self._room,) = seats.open(GROUP, 1)
        self._round = 1
        self._unwatched: int | None = None
        """The actions that came before the crowd."""

    def gather(self, size: int) -> None:
        self._crowd.order("gather", port=self.server.ports[0], room=self._room, size=size)
        self._unwatched = self.actions()

    def actions(self) -> int:
        count: int = self.seats.order("end")["counts"][GROUP]
        return count

    def bet_behind(self, seconds: float) -> Bets:
        """All of the crowd, within that time. Returns once all have been shown the totals."""
        bets = Bets(**self._crowd.order("bet_behind", round=self._round, seconds=seconds))
        if bets.refusals:
            print(bets.refusals[0], file=sys.stderr)
        self._crowd.order("told_of_bets", round=self._round)
        return bets

    def step(self) -> Step:
        """Returns once the crowd has the update too, and at a round's end each backer's result."""
        taken = self.seats.order("step", group=GROUP)
        self.catch_up()
        if ends_round := taken["round"] != self._round:
            self._crowd.order("told_of_results", round=self._round)
            self._round = taken["round"]
        return Step(taken["move"], ends_round, taken["latency"])

    def catch_up(self) -> None:
        if self._unwatched is not None:
            self._crowd.order("reached_all", updates=self.actions() - self._unwatched)

    def finish_round(self) -> list[Step]:
        steps = [self.step()]
        while not steps[-1].ends_round:
            steps.append(self.step())
        return steps


@contextmanager
def backed_table(options: Options) -> Iterator[BackedTable]:
    allow_sockets(options.sized(BACKERS) + SEATS)
    # The crowd's driver yields to that of the seats, or their updates would wait behind its reads.
    with (
        serving(ON_REDIS, options) as server,
        Driver(server, kind="backer") as seats,
        Driver(server, kind="backer", idle=options.has_a_crowd) as crowd,
    ):
        yield BackedTable(server, seats, crowd)
