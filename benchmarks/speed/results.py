"""What a scenario is, and what it finds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from benchmarks.speed.options import Options

Figures: TypeAlias = dict[str, float]
"""Of one run, by the names in `LABELS`."""
Findings: TypeAlias = Iterator[tuple[str, Figures]]
"""Each run as it ends, with the column that it belongs in."""

LABELS = {
    "server_us": "server CPU for an action, µs",
    "kernel_us": "of that in the kernel, µs",
    "redis_us": "Redis CPU for an action, µs",
    "actions_a_second": "actions a second",
    "action_bytes": "sent to all seats for an action, bytes",
    "busiest_share": "the busiest primary's share of the commits, %",
    "p50_ms": "p50, action to the last seat's update, ms",
    "p99_ms": "p99, action to the last seat's update, ms",
    "connection_kib": "server memory for a connection, KiB",
    "state_bytes": "stored state of a table, bytes",
    "player_bytes": "Redis's memory for a player, bytes",
    "table_bytes": "for a full table without its history, bytes",
    "round_bytes": "for a round of seven in its history, bytes",
    "receipt_bytes": "for a command's receipt, bytes",
    "delivery_us": "server CPU for an update delivered to a spectator, µs",
    "delivery_bytes": "sent for it, bytes",
    "seats_p99_ms": "p99 of its seats, ms",
    "seats_p99_alone_ms": "p99 of its seats with no crowd, ms",
    "seats_actions": "its actions in the window",
    "others_p99_ms": "p99 of other tables, ms",
    "others_p99_alone_ms": "p99 of other tables with no crowd, ms",
    "crowd_p99_ms": "p99, action to the last spectator's update, ms",
    "hit_us": "server CPU for a hit, µs",
    "hit_redis_us": "Redis CPU for a hit, µs",
    "hits": "hits measured",
    "round_ms": "server CPU for a whole round, ms",
    "round_redis_ms": "Redis CPU for a whole round, ms",
    "bets_behind_ms": "of the server's, for the bets behind, ms",
    "last_action_ms": "of the server's, for the action that ends it, ms",
    "bets_accepted": "bets behind accepted",
    "bets_refused": "bets behind refused",
    "all_bets_s": "until a round's last bet behind is answered, s",
    "bet_p99_ms": "p99, a bet behind to its answer, ms",
    "slowest_ms": "slowest action from the deal to the round's end, ms",
    "slowest_alone_ms": "the same with no crowd, ms",
    "unwatched_us": "server CPU for an action while nobody watches, µs",
    "entering_ms": "server CPU for an entrant to connect, enter and watch, ms",
    "seating_ms": "server CPU to seat an entrant, ms",
    "seated_s": "from the start until the last entrant has joined their table, s",
    "behind_p50_s": "p50, a round's end to the standings that show it, s",
    "behind_s": "the longest of those, s",
    "pages_a_second": "pages of standings sent a second",
    "pages_mb_a_second": "their size, MB a second",
    "connections": "connections",
    "opening_s": "to connect and seat them all, s",
    "stopping_s": "to stop, s",
    "starting_s": "to start again, s",
    "half_back_s": "from the stop signal until half are back, s",
    "all_back_s": "from the stop signal until all are back, s",
    "playable_kb": "transferred up to a playable table, KB",
    "total_kb": "transferred by the end of a deal, KB",
    "requests": "requests",
    "lobby_s": "to a lobby that offers Play now, s",
    "playable_s": "to a playable table, s",
    "frames": "frames in a deal",
    "dropped_frames": "dropped frames in a deal",
    "longest_frame_ms": "longest frame in a deal, ms",
    "pings_a_second": "pings answered a second",
    "server_busy": "server, % of its core",
    "strangers_busy": "other programs on that core, %",
    "driver_busy": "driver, % of its core",
    "load_busy": "driver and Redis, % of their core",
    "driver_lag_ms": "driver's loop lag, p99, ms",
}


class Cell(NamedTuple):
    column: str
    figure: str


@dataclass(frozen=True)
class Goal:
    """The most that a figure may be: as a multiple of another, or else in its own unit."""

    label: str
    of: Cell
    against: Cell | None = None
    must_reach: float | None = None
    goal: float | None = None
    in_every_run: bool = False
    """The worst run is judged, not the median."""


@dataclass(frozen=True)
class Scenario:
    describe: Callable[[Options], str]
    run: Callable[[Sequence[str], Options], Findings]
    targets: Sequence[str]
    goals: Sequence[Goal]
    seconds: float
    runs: int = 3


def ratio(
    label: str,
    figure: str,
    column: str,
    against: str,
    must_reach: float | None = None,
    goal: float | None = None,
) -> Goal:
    """One figure in two columns. With no bounds it is reported, and not judged."""
    cells = Cell(column, figure), Cell(against, figure)
    return Goal(f"{label}, {column} against {against}", *cells, must_reach, goal)


def stays_flat(column: str, against: str) -> list[Goal]:
    """Within a tenth counts as flat, since repeats differ by about as much."""
    return [
        ratio(label, figure, column, against, 1.1, 1.1)
        for label, figure in (("CPU for an action", "server_us"), ("state", "state_bytes"))
    ]
