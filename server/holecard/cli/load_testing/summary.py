"""A load test's outcome, for programs and for people."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from holecard.cli.load_testing.plan import Plan
from holecard.cli.load_testing.tally import Delays, Tally
from holecard.cli.terminal import printable
from holecard_protocol.errors import ErrorCode

LIFT_LIMITS = "Start it with --no-limits for a load test."

_RANKS = {"p50": 50, "p90": 90, "p99": 99, "max": 100}
_BUSY_PERCENT = 80
_LATE_MS = 25


def summarise(plan: Plan, tally: Tally, left_open: int, *, interrupted: bool) -> dict[str, Any]:
    busy = tally.seconds and round(100 * tally.own_cpu_seconds / tally.seconds)
    lag = tally.own_lag.percentile(99)
    return {
        "plan": asdict(plan),
        "interrupted": interrupted,
        "seconds": round(tally.seconds, 2),
        "actions": tally.seats.count,
        "actions_a_second": tally.seconds and round(tally.seats.count / tally.seconds, 1),
        "rounds": tally.rounds,
        "latency_ms": _percentiles(tally.seats),
        "spectator_updates": tally.spectators.count,
        "spectator_latency_ms": _percentiles(tally.spectators),
        "refusals": dict(tally.refusals.most_common()),
        "connections_lost": dict(tally.losses.most_common()),
        "rooms_left_open": left_open,
        "generator": {
            "cpu_percent": busy,
            "lag_p99_ms": lag,
            "is_bottleneck": busy >= _BUSY_PERCENT or lag >= _LATE_MS,
        },
    }


def in_words(summary: dict[str, Any]) -> str:
    plan, own = summary["plan"], summary["generator"]
    asked = f"{plan['rate'] * plan['tables']:,g} asked" if plan["rate"] else "flat out"
    rows = {
        "Tables": f"{plan['tables']:,} of {plan['seats']}, with {plan['spectators']:,} spectators "
        f"each, by the {plan['kind']} rules",
        "Played": f"{summary['actions']:,} actions and {summary['rounds']:,} rounds in "
        f"{summary['seconds']:.1f} s{', then interrupted' if summary['interrupted'] else ''}",
        "Actions a second": f"{summary['actions_a_second']:,g} ({asked})",
        "To the last seat": _listed(summary["latency_ms"], " ms"),
        "To a spectator": _listed(summary["spectator_latency_ms"], " ms"),
        "Refusals": _listed(summary["refusals"]) or "none",
        "Connections lost": _listed(summary["connections_lost"]) or "none",
        "This process": f"{own['cpu_percent']}% of a core, p99 lag {own['lag_p99_ms']:g} ms",
    }
    lines = [f"{label:<18}{text}" for label, text in rows.items() if text]
    return "\n".join(map(printable, (*lines, *_notes(summary))))


def _notes(summary: dict[str, Any]) -> Iterator[str]:
    if summary["generator"]["is_bottleneck"]:
        yield (
            "The load test itself was the bottleneck, so the server may be faster than this. "
            "Run several smaller ones, each on a free core."
        )
    if ErrorCode.RATE_LIMITED in summary["refusals"]:
        yield f"The server's rate limits refused commands. {LIFT_LIMITS}"
    if left_open := summary["rooms_left_open"]:
        yield f"Rooms that could not be closed: {left_open:,}. They expire by themselves."


def _percentiles(delays: Delays) -> dict[str, float] | None:
    return {name: delays.percentile(at) for name, at in _RANKS.items()} if delays.count else None


def _listed(figures: dict[str, float] | None, unit: str = "") -> str:
    return ", ".join(f"{name}: {value:,}{unit}" for name, value in (figures or {}).items())
