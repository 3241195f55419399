"""`holecard odds`."""

import json
import os
import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError

from holecard.advice.side_bets import with_side_bets
from holecard.cli.side_bet_names import SIDE_BETS, SIDE_RESULTS
from holecard_protocol.base import describe_fault
from holecard_protocol.errors import Refusal
from holecard_protocol.odds import Odds
from holecard_protocol.rules import PRESETS, RuleChoice, Rules
from holecard_protocol.spelling import respell

_OPTIONS = [name for name in Rules.model_fields if name != "preset"]
_UPCARDS = (*map(str, range(2, 11)), "A")
_MOVES = {
    "H": ("hit", "bright_green"),
    "S": ("stand", "bright_yellow"),
    "D": ("double", "bright_cyan"),
    "P": ("split", "bright_magenta"),
    "R": ("surrender", "bright_red"),
}
_LONGEST_SETTING = 64


def odds(
    preset: Annotated[
        str, typer.Option(metavar="|".join(PRESETS), help="The rules to start from.")
    ] = "online",
    changes: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="OPTION=VALUE",
            help=f"Change a rule, as in decks=2. Repeat it for more: {', '.join(_OPTIONS)}.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Work out the exact house edge and the strategy chart of any rules."""
    try:
        chosen = {"preset": preset} | dict(map(_read_change, changes or []))
        rules = RuleChoice.model_validate(respell(RuleChoice, chosen)).resolve()
    except ValidationError as error:
        _fail(describe_fault(error))
    except Refusal as refusal:
        _fail(refusal.message.removeprefix("rules."))
    found = _work_out(rules)
    if as_json:
        typer.echo(json.dumps({"rules": rules.model_dump(), **found.model_dump()}))
    else:
        # Left to itself, `echo` keeps the colours for a terminal only.
        colour = False if os.environ.get("NO_COLOR") else None
        typer.echo("\n".join(_describe(rules, found)), color=colour)


def _read_change(change: str) -> tuple[str, Any]:
    if len(change) > _LONGEST_SETTING:
        _fail(f"--set takes {_LONGEST_SETTING} characters at most.")
    name, _, text = (part.strip() for part in change.partition("="))
    if not text or text.lower() == "null":
        _fail(f"--set takes OPTION=VALUE, as in decks=2, and got {change!a}.")
    [name] = respell(RuleChoice, {name.lower(): text})
    if name not in _OPTIONS:
        _fail(f"There is no option {name!a}. The options are {', '.join(_OPTIONS)}.")
    try:
        return name, json.loads(text)
    except ValueError:
        return name, text


def _fail(message: str) -> NoReturn:
    typer.echo(f"holecard odds: {message}", err=True)
    raise typer.Exit(2)


def _work_out(rules: Rules) -> Odds:
    # Imported here, so that no other command pays for numpy.
    from holecard.advice.process import ONE_THREAD

    os.environ.update(ONE_THREAD)
    from holecard.advice.odds import odds_of
    from holecard.advice.questions import game_of

    return with_side_bets(odds_of(game_of(rules)), rules)


def _describe(rules: Rules, found: Odds) -> Iterator[str]:
    edge = found.house_edge_percent
    verdict = " (the player has the advantage)" if edge < 0 else ""
    yield typer.style(f"House edge: {edge:.4f}%{verdict}", bold=True)
    yield "Of the first bet, off the top of the shoe, with best play and no insurance."
    yield ""
    options = " ".join(f"{name}={_as_typed(getattr(rules, name))}" for name in _OPTIONS)
    yield textwrap.fill(f"Rules, from {rules.preset}: {options}", 78, break_on_hyphens=False)
    yield from _pay_tables(found)
    for kind, rows in groupby(found.chart, lambda row: row.kind):
        yield ""
        yield typer.style("Dealer  " + "".join(f" {card:<3}" for card in _UPCARDS), bold=True)
        for row in rows:
            yield f"{kind} {row.hand:<3}" + "".join(map(_cell, row.moves))
    yield ""
    yield " ".join(f"{_cell(move)} {name}" for move, (name, _) in _MOVES.items())
    yield "A second letter is the move where the first is not allowed: Dh doubles or hits."


def _as_typed(value: object) -> str:
    return (",".join(value) or "none") if isinstance(value, tuple) else str(value).lower()


def _pay_tables(found: Odds) -> Iterator[str]:
    for kind, lines in found.pay_tables.items():
        yield ""
        yield typer.style(f"{SIDE_BETS[kind]}: house edge {found.side_bets[kind]:.4f}%", bold=True)
        for line in lines:
            yield f"  {SIDE_RESULTS[line.result]:<24}{line.pays:>3} to 1{line.chance:>11.4%}"


def _cell(move: str) -> str:
    return typer.style(f" {move:<3}", fg="black", bg=_MOVES[move[0]][1])
