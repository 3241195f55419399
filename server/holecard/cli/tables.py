"""`holecard tables`. Each imports its work when it runs, so that other commands start quickly."""

from typing import Annotated

import typer

from holecard.cli.operating.options import (
    PlayerArgument,
    Shared,
    TableArgument,
    checked_text,
    with_shared_options,
)
from holecard_protocol.text import TableName

group = typer.Typer(
    help="See and change tables, as the operator. These commands work on the store itself.",
    no_args_is_help=True,
)


@group.command("list")
@with_shared_options
def list_tables(shared: Shared) -> None:
    """Show every table, unlisted rooms too."""
    from holecard.cli.operating import output, store_access, tables

    output.show_list(store_access.read(shared.store, tables.list_tables), as_json=shared.as_json)


@group.command("chat")
@with_shared_options
def show_chat(shared: Shared, table: TableArgument) -> None:
    """Show a table's chat, with the id of each line and of its author."""
    from holecard.cli.operating import output, store_access, tables

    lines = store_access.read(shared.store, lambda node: tables.chat(node, table))
    output.show_chat(lines, as_json=shared.as_json)


@group.command("delete-line")
@with_shared_options
def delete_line(
    shared: Shared,
    table: TableArgument,
    line: Annotated[str, typer.Argument(metavar="LINE", help="Its id, from a report or `chat`.")],
) -> None:
    """Take a line out of a table's chat."""
    from holecard.cli.operating import output, store_access, tables

    done = store_access.change(shared.store, lambda node: tables.delete_line(node, table, line))
    output.show_table(done, "no longer has that line", as_json=shared.as_json)


@group.command("unlist")
@with_shared_options
def unlist(
    shared: Shared,
    table: TableArgument,
    lift: Annotated[bool, typer.Option("--lift", help="Let its host list it again.")] = False,
) -> None:
    """Take a room out of the lobby, and keep it out. Play goes on, and its link still works."""
    from holecard.cli.operating import output, store_access, tables

    done = store_access.change(shared.store, lambda node: tables.unlist(node, table, lift=lift))
    outcome = "may be listed again" if lift else "stays out of the lobby"
    output.show_table(done, outcome, as_json=shared.as_json)


@group.command("rename")
@with_shared_options
def rename(
    shared: Shared, table: TableArgument, name: Annotated[str, typer.Argument(metavar="NAME")]
) -> None:
    """Give a room another name."""
    from holecard.cli.operating import output, store_access, tables

    name = checked_text(TableName, name, "NAME")
    done = store_access.change(shared.store, lambda node: tables.rename(node, table, name))
    output.show_table(done, "is renamed", as_json=shared.as_json)


@group.command("give")
@with_shared_options
def give(shared: Shared, table: TableArgument, player: PlayerArgument) -> None:
    """Make a player the owner of a room, as when its host has lost their phone."""
    from holecard.cli.operating import output, players, store_access

    done = store_access.change(shared.store, lambda node: players.give_room(node, table, player))
    output.show_table(done, f"now belongs to {done.host}", as_json=shared.as_json)


@group.command("close")
@with_shared_options
def close_table(shared: Shared, table: TableArgument) -> None:
    """Close a table for good, after the round in play. Bankrolls go back to their players."""
    from holecard.cli.operating import output, store_access, tables

    done = store_access.change(shared.store, lambda node: tables.close(node, table))
    outcome = "is closed" if done.status == "closed" else "closes after the round in play"
    output.show_table(done, outcome, as_json=shared.as_json)
