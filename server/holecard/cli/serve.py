"""`holecard serve`."""

from typing import Annotated, Any

import typer


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


# Values stay text here, so that a flag and its variable are read, and refused, in one way.
def serve(
    context: typer.Context,
    host: Annotated[str | None, _option("ADDRESS", "Listen here. Default: 127.0.0.1.")] = None,
    port: Annotated[str | None, _option("NUMBER", "Default: 8021. 0 takes a free one.")] = None,
    store: Annotated[
        str | None,
        _option(
            "URL",
            "sqlite:///FILE, redis://, rediss:// or redis+sentinel://HOST:PORT,.../SERVICE. "
            "Default: a file in your data folder.",
        ),
    ] = None,
    workers: Annotated[
        str | None, _option("N", "Processes that share the port. Over 1 needs Redis. Default: 1.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Open to phones on this network, and show a QR code.")
    ] = False,
    public_url: Annotated[
        str | None, _option("URL", "The address that people use, behind a proxy.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _option("URL", "Let pages from another site connect. May be repeated.")
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        _option("NETWORK", "Believe X-Forwarded-For from this address or CIDR. May be repeated."),
    ] = None,
    wait_replicas: Annotated[
        str | None, _option("N", "Acknowledge a move only once N Redis replicas have it.")
    ] = None,
    limit: Annotated[
        list[str] | None,
        _option("NAME=VALUE", "Change a limit, as in chat=10/5 or rooms=off. May be repeated."),
    ] = None,
    no_limits: Annotated[
        bool,
        typer.Option("--no-limits", help="Lift the rate and per-address limits, for load tests."),
    ] = False,
    history_rounds: Annotated[
        str | None, _option("N", "Past rounds kept for each table. Default: 1000.")
    ] = None,
    house_tables: Annotated[
        str | None, _option("N", "The most house tables for each preset. Default: 50.")
    ] = None,
    log_level: Annotated[
        str | None, _option("LEVEL", "debug, info, warning or error. Default: info.")
    ] = None,
    log_json: Annotated[bool, typer.Option("--log-json", help="Log JSON lines.")] = False,
) -> None:
    """Run the server. Each flag is also a variable: --public-url is HOLECARD_PUBLIC_URL."""
    # Imported here, so that the other commands start without loading a server.
    from holecard.cli.serving.launch import launch

    launch({name: list(v) if isinstance(v, tuple) else v for name, v in context.params.items()})
