"""What the operator's commands print: lines for a terminal, or JSON."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

import msgspec

from holecard.cli.operating.overview import Overview
from holecard.cli.operating.players import PlayerOverview
from holecard.cli.terminal import say
from holecard.node.storage.formats import Complaint, OperatorAct
from holecard.table.state import ChatLine
from holecard.table.timeouts import NEVER
from holecard_protocol.units import Millis

_TABLE = ("ID", "STATUS", "KIND", "SEATED", "AUDIENCE", "ROUND", "USED (UTC)", "NAME (HOST)")
_PLAYER = ("ID", "SEEN (UTC)", "LAST TABLE", "STATUS", "NAME")
_ACT = ("AT (UTC)", "ACTION", "SUBJECT", "DETAIL")


def show_list(tables: Sequence[Overview], *, as_json: bool) -> None:
    say(map(_as_json, tables) if as_json else _columns([_TABLE, *map(_table_cells, tables)]))


def show_table(table: Overview, outcome: str, *, as_json: bool) -> None:
    show(table, f"{table.id} ({table.name}) {outcome}.", as_json=as_json)


def show_players(players: Sequence[PlayerOverview], *, as_json: bool) -> None:
    say(map(_as_json, players) if as_json else _columns([_PLAYER, *map(_player_cells, players)]))


def show_player(player: PlayerOverview, *, as_json: bool) -> None:
    show(player, f"{player.id} ({player.name}): {_standing(player)}.", as_json=as_json)


def show_chat(lines: Sequence[ChatLine], *, as_json: bool) -> None:
    say(map(_as_json if as_json else _line, lines))


def show_report(report: Complaint, *, as_json: bool) -> None:
    if as_json:
        say([_as_json(report)])
        return
    about, reporter = report.about, report.reporter
    say([f"Report {report.id} at {report.place}, {time_of(report.at)} UTC"])
    say([f"  About {about.id} ({about.name}), from {reporter.id} ({reporter.name})"])
    say([f"  Note: {report.note}"] if report.note else [])
    say(f"{'>' if line.id == report.line else ' '} {_line(line)}" for line in report.chat)
    say([""])


def show_acts(acts: Sequence[OperatorAct], *, as_json: bool) -> None:
    rows = [(time_of(act.at), act.action, act.subject or "-", act.detail or "") for act in acts]
    say(map(_as_json, acts) if as_json else _columns([_ACT, *rows]))


def show(value: object, sentence: str, *, as_json: bool) -> None:
    say([_as_json(value) if as_json else sentence])


def time_of(at: Millis) -> str:
    return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M}"


def _as_json(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value))


def _columns(rows: Sequence[Sequence[str]]) -> Iterable[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _line(line: ChatLine) -> str:
    return f"{line.id}  {time_of(line.at)}  {line.player.id}  {line.player.name}: {line.text}"


def _player_cells(player: PlayerOverview) -> tuple[str, ...]:
    seen = time_of(player.seen_at) if player.seen_at else "-"
    return player.id, seen, next(iter(player.tables), "-"), _standing(player), player.name


def _standing(player: PlayerOverview) -> str:
    parts = ["approved"] if player.approved else []
    for word, until in (("muted", player.muted_until), ("banned", player.banned_until)):
        if until:
            parts.append(word if until == NEVER else f"{word} until {time_of(until)} UTC")
    return ", ".join(parts) or "in good standing"


def _table_cells(table: Overview) -> tuple[str, ...]:
    if table.used_at is None:
        return table.id, table.status, *"-" * (len(_TABLE) - 2)
    return (
        table.id,
        table.status,
        _kind(table),
        f"{table.seated}/{table.seats}",
        str(table.audience),
        str(table.round),
        time_of(table.used_at),
        f"{table.name} ({table.host})" if table.host else str(table.name),
    )


def _kind(table: Overview) -> str:
    if table.tournament:
        return "tournament"
    return "house" if table.house else "listed" if table.listed else "unlisted"
