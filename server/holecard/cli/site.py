"""`holecard reports`, `holecard announce` and `holecard log`."""

from typing import Annotated

import typer

from holecard.cli.operating.options import (
    Shared,
    checked_text,
    span_of,
    with_shared_options,
)
from holecard_protocol.text import ChatText

reports = typer.Typer(help="Read what players have reported.", no_args_is_help=True)


@reports.command("list")
@with_shared_options
def list_reports(shared: Shared) -> None:
    """Show the open reports, the oldest first, each with the chat around it."""
    from holecard.cli.operating import site, store_access

    store_access.read(shared.store, lambda node: site.show_reports(node, as_json=shared.as_json))


@reports.command("dismiss")
@with_shared_options
def dismiss(
    shared: Shared, report: Annotated[str, typer.Argument(metavar="REPORT", help="Its id.")]
) -> None:
    """Delete a report that has been dealt with."""
    from holecard.cli.operating import output, site, store_access

    done = store_access.change(shared.store, lambda node: site.dismiss(node, report))
    output.show(done, f"Report {done.subject} is dismissed.", as_json=shared.as_json)


@with_shared_options
def announce(
    shared: Shared,
    text: Annotated[str | None, typer.Argument(metavar="[TEXT]")] = None,
    restart_in: Annotated[
        str | None, typer.Option(metavar="TIME", help="Count down to a restart, such as 5m.")
    ] = None,
    time: Annotated[
        str | None,
        typer.Option("--for", metavar="TIME", help="Left out: 10m, or until the restart."),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take the announcement down.")] = False,
) -> None:
    """Show a line on every screen. It restarts nothing."""
    from holecard.cli.operating import output, site, store_access

    if clear == bool(text or restart_in) or (clear and time):
        raise typer.BadParameter("give a text, --restart-in or both; or --clear alone.")
    line = checked_text(ChatText, text, "TEXT") if text else None
    restart, span = span_of(restart_in, "--restart-in"), span_of(time, "--for")
    done = store_access.change(shared.store, lambda node: site.announce(node, line, restart, span))
    sentence = (
        f"It is shown until {output.time_of(done.until)} UTC." if done else "It is taken down."
    )
    output.show(done, sentence, as_json=shared.as_json)


@with_shared_options
def log(shared: Shared) -> None:
    """Show what the operator's commands have done, the oldest first."""
    from holecard.cli.operating import output, site, store_access

    output.show_acts(store_access.read(shared.store, site.acts), as_json=shared.as_json)
