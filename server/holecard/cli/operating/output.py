"""Tables as lines for a terminal, or as JSON."""

import json
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from msgspec.structs import asdict

from holecard.cli.operating.overview import Overview
from holecard.cli.terminal import printable

_HEADINGS = ("ID", "STATUS", "KIND", "SEATED", "AUDIENCE", "ROUND", "USED (UTC)", "NAME (HOST)")


def show_list(tables: Sequence[Overview], *, as_json: bool) -> None:
    if as_json:
        _say(map(_as_json, tables))
        return
    rows = [_HEADINGS, *map(_cells, tables)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    _say("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def show_closed(table: Overview, *, as_json: bool) -> None:
    outcome = "is closed" if table.status == "closed" else "closes after the round in play"
    _say([_as_json(table) if as_json else f"{table.id} ({table.name}) {outcome}."])


def _as_json(table: Overview) -> str:
    return json.dumps(asdict(table))


def _cells(table: Overview) -> tuple[str, ...]:
    if table.used_at is None:
        return table.id, table.status, *"-" * (len(_HEADINGS) - 2)
    return (
        table.id,
        table.status,
        _kind(table),
        f"{table.seated}/{table.seats}",
        str(table.audience),
        str(table.round),
        f"{datetime.fromtimestamp(table.used_at / 1000, UTC):%Y-%m-%d %H:%M}",
        f"{table.name} ({table.host})" if table.host else str(table.name),
    )


def _kind(table: Overview) -> str:
    if table.tournament:
        return "tournament"
    return "house" if table.house else "listed" if table.listed else "unlisted"


def _say(lines: Iterable[str]) -> None:
    encoding = sys.stdout.encoding
    for line in lines:
        print(printable(line).encode(encoding, "backslashreplace").decode(encoding))
    sys.stdout.flush()
