"""Saved results as Markdown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import Any, TypeAlias

from benchmarks.speed.results import LABELS, Cell, Figures, Goal
from benchmarks.speed.scenarios import SCENARIOS

Columns: TypeAlias = Mapping[str, Sequence[Figures]]

_DOUBTS = {
    "load_busy": (90, "the load generator's core was nearly full, so it may have set the pace"),
    "strangers_busy": (10, "other programs used the server's core"),
}


def markdown(results: Mapping[str, Any]) -> str:
    parts = [f"{results['machine']}\n\nEach cell is the median of its runs (least to most)."]
    verdicts = []
    for name, found in results["scenarios"].items():
        columns: Columns = found["columns"]
        parts += [f"### {name}: {found['work']}", found["method"], _figures_table(columns)]
        parts += _doubts(columns)
        verdicts += [
            [name, *row] for goal in SCENARIOS[name].goals if (row := _verdict(goal, columns))
        ]
    if verdicts:
        head = ["scenario", "figure", "measured", "must reach", "goal", "verdict"]
        parts += ["### Against the goals", _table(head, verdicts)]
    return "\n\n".join(parts)


def _figures_table(columns: Columns) -> str:
    rows = []
    for figure, label in LABELS.items():
        cells = [_values(columns, Cell(column, figure)) for column in columns]
        if any(cells):
            rows.append([label, *(_spread(median(c), c) if c else "" for c in cells)])
    return _table(["", *columns], rows)


def _doubts(columns: Columns) -> Iterator[str]:
    for figure, (most, why) in _DOUBTS.items():
        over = [c for c in columns if max(_values(columns, Cell(c, figure)), default=0) > most]
        if over:
            yield f"**In doubt** ({', '.join(over)}): {why}."


def _verdict(goal: Goal, columns: Columns) -> list[str] | None:
    values = _values(columns, goal.of)
    bases = _values(columns, goal.against) if goal.against else [1.0] * len(values)
    if not values or not bases or min(bases) <= 0:
        return None
    unit = "x" if goal.against else ""
    measured = (max(values) if goal.in_every_run else median(values)) / median(bases)
    paired = [value / base for value, base in zip(values, bases, strict=False)]
    bounds = ["" if most is None else f"{most:g}{unit}" for most in (goal.must_reach, goal.goal)]
    return [goal.label, _spread(measured, paired, unit), *bounds, _judge(goal, measured)]


def _judge(goal: Goal, measured: float) -> str:
    if goal.goal is None:
        return ""
    if measured <= goal.goal:
        return "goal met"
    if goal.must_reach is not None and measured <= goal.must_reach:
        return "reached"
    return "**short**"


def _values(columns: Columns, cell: Cell) -> list[float]:
    return [run[cell.figure] for run in columns.get(cell.column, []) if cell.figure in run]


def _spread(middle: float, values: Sequence[float], unit: str = "") -> str:
    span = f" ({number(min(values))} to {number(max(values))})" if len(set(values)) > 1 else ""
    return f"{number(middle)}{unit}{span}"


def number(value: float) -> str:
    if abs(value) >= 100 or value == round(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if abs(value) >= 10 else f"{value:.2f}"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
