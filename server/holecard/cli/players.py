"""`holecard players`. Each imports its work when it runs, so that other commands start quickly."""

from typing import Annotated

import typer

from holecard.cli.operating.options import (
    PlayerArgument,
    Shared,
    checked_text,
    span_of,
    with_shared_options,
)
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
@with_shared_options
def find(
    shared: Shared,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="An id, or a part of a name.")],
) -> None:
    """Show the players of that name in any table, tournament or report, the last seen first."""
    from holecard.cli.operating import output, players, store_access

    found = store_access.read(shared.store, lambda node: players.find(node, text))
    output.show_players(found, as_json=shared.as_json)


@group.command("rename")
@with_shared_options
def rename(
    shared: Shared, player: PlayerArgument, name: Annotated[str, typer.Argument(metavar="NAME")]
) -> None:
    """Give a player another name, also in chat, ledgers, history and rooms named after them."""
    from holecard.cli.operating import output, players, store_access

    name = checked_text(PlayerName, name, "NAME")
    done = store_access.change(shared.store, lambda node: players.rename(node, player, name))
    output.show_player(done, as_json=shared.as_json)


@group.command("mute")
@with_shared_options
def mute(shared: Shared, player: PlayerArgument, time: _For = None, lift: _Lift = False) -> None:
    """Keep a player from chatting and from choosing names. They play on."""
    from holecard.cli.operating import output, players, store_access

    span = _span_or_lift(time, lift=lift)
    done = store_access.change(shared.store, lambda node: players.mute(node, player, span))
    output.show_player(done, as_json=shared.as_json)


@group.command("ban")
@with_shared_options
def ban(
    shared: Shared,
    player: PlayerArgument,
    time: _For = None,
    address_for: _AddressFor = None,
    lift: _Lift = False,
) -> None:
    """End a player's connections, free their seats, and keep them out of the site."""
    from holecard.cli.operating import output, players, store_access

    span, address_span = _span_or_lift(time, lift=lift), span_of(address_for, "--address-for")
    if lift and address_span:
        raise typer.BadParameter("--lift ends that too.", param_hint="--address-for")
    done = store_access.change(
        shared.store, lambda node: players.ban(node, player, span, address_span)
    )
    output.show_player(done, as_json=shared.as_json)


@group.command("approve")
@with_shared_options
def approve(shared: Shared, player: PlayerArgument, lift: _Lift = False) -> None:
    """Let a player host and list rooms, where the site's settings ask for approval."""
    from holecard.cli.operating import output, players, store_access

    done = store_access.change(shared.store, lambda node: players.approve(node, player, lift=lift))
    output.show_player(done, as_json=shared.as_json)


@group.command("export")
@with_shared_options
def export(shared: Shared, player: PlayerArgument) -> None:
    """Print all that the site keeps about a player, one JSON object a line."""
    from holecard.cli.operating import privacy, store_access

    store_access.change(shared.store, lambda node: privacy.export(node, player))


@group.command("delete")
@with_shared_options
def delete(shared: Shared, player: PlayerArgument) -> None:
    """Delete a player for good, and take their name out of chat, ledgers and history."""
    from holecard.cli.operating import output, privacy, store_access

    id = store_access.change(shared.store, lambda node: privacy.delete(node, player))
    output.show({"id": id, "deleted": True}, f"{id} is deleted.", as_json=shared.as_json)


def _span_or_lift(time: str | None, *, lift: bool) -> int | None:
    if lift and time:
        raise typer.BadParameter("--lift takes no time.", param_hint="--for")
    return 0 if lift else span_of(time, "--for")
