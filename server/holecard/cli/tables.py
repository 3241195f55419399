"""`holecard tables`. Each imports its work when it runs, so that other commands start quickly."""

from typing import Annotated

import typer

from holecard.cli.operating.options import (
    JsonOption,
    PlayerArgument,
    TableArgument,
    checked_text,
)
from holecard.cli.store_options import ConfigOption, StoreOption, WaitReplicasOption, chosen_store
from holecard_protocol.text import TableName

group = typer.Typer(
    help="See and change tables, as the operator. These commands work on the store itself.",
    no_args_is_help=True,
)


@group.command("list")
def list_tables(
    store: StoreOption = None, config: ConfigOption = None, as_json: JsonOption = False
) -> None:
    """Show every table, unlisted rooms too."""
    from holecard.cli.operating import output, tables, visit

    chosen = chosen_store(store, config)
    output.show_list(visit.read(chosen, tables.list_tables), as_json=as_json)


@group.command("chat")
def show_chat(
    table: TableArgument,
    store: StoreOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a table's chat, with the id of each line and of its author."""
    from holecard.cli.operating import output, tables, visit

    chosen = chosen_store(store, config)
    output.show_chat(visit.read(chosen, lambda node: tables.chat(node, table)), as_json=as_json)


@group.command("delete-line")
def delete_line(
    table: TableArgument,
    line: Annotated[str, typer.Argument(metavar="LINE", help="Its id, from a report or `chat`.")],
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Take a line out of a table's chat."""
    from holecard.cli.operating import output, tables, visit

    chosen = chosen_store(store, config, wait_replicas)
    done = visit.change(chosen, lambda node: tables.delete_line(node, table, line))
    output.show_table(done, "no longer has that line", as_json=as_json)


@group.command("unlist")
def unlist(
    table: TableArgument,
    lift: Annotated[bool, typer.Option("--lift", help="Let its host list it again.")] = False,
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Take a room out of the lobby, and keep it out. Play goes on, and its link still works."""
    from holecard.cli.operating import output, tables, visit

    chosen = chosen_store(store, config, wait_replicas)
    done = visit.change(chosen, lambda node: tables.unlist(node, table, lift=lift))
    outcome = "may be listed again" if lift else "stays out of the lobby"
    output.show_table(done, outcome, as_json=as_json)


@group.command("rename")
def rename(
    table: TableArgument,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give a room another name."""
    from holecard.cli.operating import output, tables, visit

    chosen = chosen_store(store, config, wait_replicas)
    name = checked_text(TableName, name, "NAME")
    done = visit.change(chosen, lambda node: tables.rename(node, table, name))
    output.show_table(done, "is renamed", as_json=as_json)


@group.command("give")
def give(
    table: TableArgument,
    player: PlayerArgument,
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a player the owner of a room, as when its host has lost their phone."""
    from holecard.cli.operating import output, players, visit

    chosen = chosen_store(store, config, wait_replicas)
    done = visit.change(chosen, lambda node: players.give_room(node, table, player))
    output.show_table(done, f"now belongs to {done.host}", as_json=as_json)


@group.command("close")
def close_table(
    table: TableArgument,
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Close a table for good, after the round in play. Bankrolls go back to their players."""
    from holecard.cli.operating import output, tables, visit

    chosen = chosen_store(store, config, wait_replicas)
    done = visit.change(chosen, lambda node: tables.close(node, table))
    outcome = "is closed" if done.status == "closed" else "closes after the round in play"
    output.show_table(done, outcome, as_json=as_json)
