"""`holecard tables`."""

from typing import Annotated

import typer

tables = typer.Typer(
    help="List and close tables, as the operator. These commands work on the store itself.",
    no_args_is_help=True,
)

_Store = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="HOLECARD_STORE", help="The server's --store."),
]
_Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a table.")]


@tables.command("list")
def list_tables(store: _Store = None, as_json: _Json = False) -> None:
    """Show every table, unlisted rooms too."""
    # Imported here, so that the other commands start without loading a node.
    from holecard.cli.operating import actions, output

    output.show_list(actions.run(actions.list_tables(store)), as_json=as_json)


@tables.command("close")
def close_table(
    table: Annotated[str, typer.Argument(metavar="ID", help="The table's code, in any case.")],
    store: _Store = None,
    wait_replicas: Annotated[
        int, typer.Option(metavar="N", envvar="HOLECARD_WAIT_REPLICAS", help="As for serve.")
    ] = 0,
    as_json: _Json = False,
) -> None:
    """Close a table for good, after the round in play. Bankrolls go back to their players."""
    from holecard.cli.operating import actions, output

    output.show_closed(actions.run(actions.close(store, wait_replicas, table)), as_json=as_json)
