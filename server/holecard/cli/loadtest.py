"""`holecard loadtest`."""

import json
from typing import Annotated

import typer

from holecard.cli.terminal import fail
from holecard_protocol.rules import HOUSE_RULES
from holecard_protocol.units import MAX_SEATS


def loadtest(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="A server of yours, started with --no-limits.")
    ],
    tables: Annotated[int, typer.Option(min=1, max=10_000, help="Rooms to open.")] = 10,
    seats: Annotated[int, typer.Option(min=1, max=MAX_SEATS, help="Bots at each.")] = MAX_SEATS,
    spectators: Annotated[int, typer.Option(min=0, max=20_000, help="Watchers of each.")] = 0,
    rate: Annotated[
        float, typer.Option(help="Actions a second at each table: 0.1 to 1000, or 0 for flat out.")
    ] = 1,
    kind: Annotated[
        str, typer.Option(metavar="|".join(HOUSE_RULES), help="Play by these house tables' rules.")
    ] = "online",
    seconds: Annotated[float, typer.Option(help="How long to play: 0.1 to 3600.")] = 30,
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Play bots against a server, and report its latency and refusals."""
    # Imported here, so that the other commands start without loading all this.
    from holecard.cli.load_testing.plan import CannotRun, make_plan
    from holecard.cli.load_testing.run import run
    from holecard.cli.load_testing.summary import in_words

    try:
        summary = run(make_plan(url, tables, seats, spectators, rate, seconds, kind))
    except CannotRun as fault:
        fail(fault)
    print(json.dumps(summary) if as_json else in_words(summary))
    if summary["interrupted"]:
        raise typer.Exit(130)
    if summary["refusals"] or summary["connections_lost"] or summary["rooms_left_open"]:
        raise typer.Exit(1)
