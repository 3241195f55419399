"""`holecard players`. Each imports its work when it runs, so that other commands start quickly."""

from typing import Annotated

import typer

from holecard.cli.operating.options import (
    JsonOption,
    PlayerArgument,
    checked_text,
    span_of,
)
from holecard.cli.store_options import ConfigOption, StoreOption, WaitReplicasOption, chosen_store
from holecard_protocol.text import PlayerName

group = typer.Typer(
    help="Find and moderate players, for the whole site. These commands work on the store itself.",
    no_args_is_help=True,
)

_For = Annotated[
    str | None,
    typer.Option("--for", metavar="TIME", help="Such as 30m, 12h or 7d. Left out: until lifted."),
]
_Lift = Annotated[bool, typer.Option("--lift", help="Undo it.")]
_AddressFor = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Also take no new guests from their address for so long."),
]


@group.command("find")
def find(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="An id, or a part of a name.")],
    store: StoreOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the players of that name who are or were at some table, the last seen first."""
    from holecard.cli.operating import output, players, visit

    chosen = chosen_store(store, config)
    output.show_players(visit.read(chosen, lambda node: players.find(node, text)), as_json=as_json)


@group.command("rename")
def rename(
    player: PlayerArgument,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give a player another name, also in chat, ledgers, history and rooms named after them."""
    from holecard.cli.operating import output, players, visit

    chosen = chosen_store(store, config, wait_replicas)
    name = checked_text(PlayerName, name, "NAME")
    done = visit.change(chosen, lambda node: players.rename(node, player, name))
    output.show_player(done, as_json=as_json)


@group.command("mute")
def mute(
    player: PlayerArgument,
    time: _For = None,
    lift: _Lift = False,
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Keep a player from chatting and from choosing names. They play on."""
    from holecard.cli.operating import output, players, visit

    chosen = chosen_store(store, config, wait_replicas)
    span = _span_or_lift(time, lift=lift)
    done = visit.change(chosen, lambda node: players.mute(node, player, span))
    output.show_player(done, as_json=as_json)


@group.command("ban")
def ban(
    player: PlayerArgument,
    time: _For = None,
    address_for: _AddressFor = None,
    lift: _Lift = False,
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """End a player's connections, free their seats, and keep them out of the site."""
    from holecard.cli.operating import output, players, visit

    chosen = chosen_store(store, config, wait_replicas)
    span, address_span = _span_or_lift(time, lift=lift), span_of(address_for, "--address-for")
    if lift and address_span:
        raise typer.BadParameter("--lift ends that too.", param_hint="--address-for")
    done = visit.change(chosen, lambda node: players.ban(node, player, span, address_span))
    output.show_player(done, as_json=as_json)


@group.command("approve")
def approve(
    player: PlayerArgument,
    lift: _Lift = False,
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let a player host and list rooms, where the site's settings ask for approval."""
    from holecard.cli.operating import output, players, visit

    chosen = chosen_store(store, config, wait_replicas)
    done = visit.change(chosen, lambda node: players.approve(node, player, lift=lift))
    output.show_player(done, as_json=as_json)


@group.command("export")
def export(
    player: PlayerArgument,
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    _: Annotated[bool, typer.Option("--json", help="It always prints JSON.")] = False,
) -> None:
    """Print all that the site keeps about a player, one JSON object a line."""
    from holecard.cli.operating import privacy, visit

    chosen = chosen_store(store, config, wait_replicas)
    visit.change(chosen, lambda node: privacy.export(node, player))


@group.command("delete")
def delete(
    player: PlayerArgument,
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: JsonOption = False,
) -> None:
    """Delete a player for good, and take their name out of chat, ledgers and history."""
    from holecard.cli.operating import output, privacy, visit

    chosen = chosen_store(store, config, wait_replicas)
    id = visit.change(chosen, lambda node: privacy.delete(node, player))
    output.show({"id": id, "deleted": True}, f"{id} is deleted.", as_json=as_json)


def _span_or_lift(time: str | None, *, lift: bool) -> int | None:
    if lift and time:
        raise typer.BadParameter("--lift takes no time.", param_hint="--for")
    return 0 if lift else span_of(time, "--for")
