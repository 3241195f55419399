"""The list of subcommands."""

from typing import Annotated

import typer

from holecard import __version__
from holecard.cli import players, site, tables
from holecard.cli.backup import backup, migrate, restore
from holecard.cli.history import history
from holecard.cli.loadtest import loadtest
from holecard.cli.odds import odds
from holecard.cli.replay import replay
from holecard.cli.serve import serve
from holecard.cli.verify import verify

app = typer.Typer(
    help="A multiplayer blackjack table server, for play money.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can print local variables, such as a shoe's seed.
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(history)
app.command()(replay)
app.command()(verify)
app.command()(odds)
app.command()(loadtest)
app.command()(backup)
app.command()(restore)
app.command()(migrate)
app.command()(site.announce)
app.command()(site.log)
app.add_typer(tables.group, name="tables")
app.add_typer(players.group, name="players")
app.add_typer(site.reports, name="reports")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        typer.echo(f"holecard {__version__}")
        raise typer.Exit


_VERSION = typer.Option("--version", help="Print the version.", callback=_print_version)


@app.callback()
def _options(version: Annotated[bool, _VERSION] = False) -> None: ...


def main() -> None:
    app(prog_name="holecard")
