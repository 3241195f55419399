"""One measured stretch of play."""

import math
import shlex
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from operator import add
from typing import NamedTuple

from benchmarks.speed.load import Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import (
    SERVER_CORE,
    BenchmarkFailed,
    busy_seconds,
    exact_cpu_seconds,
    usage_of,
)
from benchmarks.speed.results import Figures
from benchmarks.speed.servers import ON_REDIS, ON_SQLITE, Server

_STALL_SECONDS = 60
_TURN_SECONDS = 1.0
_RUN_UP_SECONDS = 0.45
_profiles = count(1)


@dataclass(frozen=True)
class Window:
    seconds: float
    cpu: Mapping[str, float]
    """Seconds used by `server`, by the `kernel` for it, by `redis`, `driver` and the `core`."""
    latencies: Mapping[str, Sequence[float]]
    """Of each group's actions, in milliseconds."""
    received_bytes: int
    """By the driver's connections, with WebSocket framing."""
    pongs: int
    driver_lag: float
    resident_bytes: int

    def __add__(self, later: "Window") -> "Window":
        return Window(
            seconds=self.seconds + later.seconds,
            cpu={who: used + later.cpu[who] for who, used in self.cpu.items()},
            latencies={
                name: [*own, *later.latencies[name]] for name, own in self.latencies.items()
            },
            received_bytes=self.received_bytes + later.received_bytes,
            pongs=self.pongs + later.pongs,
            driver_lag=max(self.driver_lag, later.driver_lag),
            resident_bytes=later.resident_bytes,
        )

    def figures(self) -> Figures:
        latencies = [latency for group in self.latencies.values() for latency in group]
        costs = {
            f"{who}_us": self.cpu[who] / len(latencies) * 1e6
            for who in ("server", "kernel", "redis")
            if who in self.cpu
        }
        return {
            **costs,
            "actions_a_second": len(latencies) / self.seconds,
            "action_bytes": self.received_bytes / len(latencies),
            "p50_ms": percentile(latencies, 50),
            "p99_ms": percentile(latencies, 99),
            **self.health(),
        }

    def health(self) -> Figures:
        """What tells a reader whether to believe the rest."""
        shares = {who: 100 * used / self.seconds for who, used in self.cpu.items()}
        return {
            "pings_a_second": self.pongs / self.seconds,
            "server_busy": shares["server"],
            "strangers_busy": max(0, shares["core"] - shares["server"]),
            "driver_busy": shares["driver"],
            "load_busy": shares["driver"] + shares.get("redis", 0),
            "driver_lag_ms": self.driver_lag,
        }


def percentile(values: Sequence[float], rank: float) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def play(server: Server, driver: Driver, options: Options, **rates: float | None) -> Window:
    """Warms up, measures and stops. Each group has its actions a second a table, or None."""
    for group, rate in rates.items():
        driver.order("play", group=group, rate=rate)
    time.sleep(options.warm_up)
    window = measure(server, driver, options, list(rates))
    driver.order("stop")
    return window


class Rival(NamedTuple):
    server: Server
    driver: Driver
    rate: float | None
    """Actions a second at each table of the group `all`. None is flat out, and 0 is idle."""
    pings: bool = True


def play_in_turns(rivals: Mapping[str, Rival], options: Options) -> dict[str, Window]:
    """All are running, and each plays for a short turn, again and again.

    A shared host's speed changes from one second to the next, and this way it does so for all.
    """

    def take_turn(rival: Rival, turn: Options) -> Window:
        rival.driver.order("pings", on=rival.pings)
        rates = {} if rival.rate == 0 else {"all": rival.rate}
        window = play(rival.server, rival.driver, turn, **rates)
        rival.driver.order("pings", on=False)
        return window

    for rival in rivals.values():
        take_turn(rival, replace(options, seconds=0, profile=None))
    turn = one_turn_of(options)
    windows: dict[str, list[Window]] = {column: [] for column in rivals}
    for column in turn.in_turn(list(rivals)):
        windows[column].append(take_turn(rivals[column], turn))
    return {column: reduce(add, each) for column, each in windows.items()}


def one_turn_of(options: Options) -> Options:
    """Its `runs` are the turns that make up the window."""
    turns = 1 if options.profile else math.ceil(options.seconds / _TURN_SECONDS)
    run_up = min(options.warm_up, _RUN_UP_SECONDS)
    return replace(options, runs=turns, seconds=options.seconds / turns, warm_up=run_up)


def measure(server: Server, driver: Driver, options: Options, groups: Sequence[str]) -> Window:
    with profiled(server, options):
        close_window = open_window(server, driver, groups)
        time.sleep(options.seconds)
        return close_window()


def open_window(server: Server, driver: Driver, groups: Sequence[str]) -> Callable[[], Window]:
    """What it returns closes the window, but not before each group has had an action in it."""
    first = driver.order("begin")
    began, before = time.monotonic(), cpu_used(server, driver)

    def close() -> Window:
        last, give_up_at = driver.order("end"), time.monotonic() + _STALL_SECONDS
        while any(last["counts"][group] == first["counts"][group] for group in groups):
            if time.monotonic() > give_up_at:
                raise BenchmarkFailed(f"{server.target} answered no action of some tables.")
            time.sleep(0.05)
            last = driver.order("end")
        ended, after = time.monotonic(), cpu_used(server, driver)
        spans = {group: slice(first["counts"][group], last["counts"][group]) for group in groups}
        return Window(
            seconds=ended - began,
            cpu={who: after[who] - before[who] for who in after},
            latencies={g: driver.order("latencies", group=g)[span] for g, span in spans.items()},
            received_bytes=last["bytes"] - first["bytes"],
            pongs=last["pongs"] - first["pongs"],
            driver_lag=last["lag"],
            resident_bytes=usage_of(server.nodes).resident_bytes,
        )

    return close


def cpu_used(server: Server, driver: Driver) -> dict[str, float]:
    return {
        "server": exact_cpu_seconds(server.nodes),
        "kernel": usage_of(server.nodes).kernel_seconds,
        "core": busy_seconds(SERVER_CORE),
        "driver": usage_of([driver]).cpu_seconds,
    } | ({"redis": usage_of(server.redis).cpu_seconds} if server.redis else {})


@contextmanager
def profiled(server: Server, options: Options) -> Iterator[None]:
    if not options.profile or server.target not in (ON_REDIS, ON_SQLITE):
        yield
        return
    command = options.profile
    facts = {"pid": server.nodes[0].pid, "seconds": math.ceil(options.seconds)}
    for name, value in (facts | {"n": next(_profiles)}).items():
        command = command.replace(f"{{{name}}}", str(value))
    try:
        profiler = subprocess.Popen(shlex.split(command), stdout=2)
    except (OSError, ValueError) as error:
        raise BenchmarkFailed(f"--profile: {error}") from None
    try:
        yield
        profiler.wait(60)
    except subprocess.TimeoutExpired:
        raise BenchmarkFailed("--profile: the command must end by itself.") from None
    finally:
        profiler.kill()
        profiler.wait()
