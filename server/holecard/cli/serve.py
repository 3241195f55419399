"""`holecard serve`."""

from typing import Any

import typer


# Values stay text here, so that a flag and its variable are read, and refused, in one way.
def _option(metavar: str, text: str) -> Any:
    return typer.Option(None, metavar=metavar, help=text, show_default=False)


def _switch(flag: str, text: str) -> Any:
    return typer.Option(False, flag, help=text)


_STORE = _option(
    "URL",
    "sqlite:///FILE, redis://, rediss://, redis+sentinel://HOST:PORT,.../SERVICE or "
    "redis+cluster://HOST:PORT,... Default: a file in your data folder.",
)
_ORIGINS = _option("URL", "Let pages from another site connect. May be repeated.")
_FRAMES = _option("URL", "Let another site show the page in a frame. May be repeated.")
_PROXIES = _option("NETWORK", "Believe X-Forwarded-For from this address or CIDR. May be repeated.")
_LIMITS = _option("NAME=VALUE", "Change a limit, as in chat=10/5 or rooms=off. May be repeated.")


def serve(
    context: typer.Context,
    config: str = _option(
        "FILE", "Read settings from this TOML file, beneath flags and variables."
    ),
    host: str = _option("ADDRESS", "Listen here. Default: 127.0.0.1."),
    port: str = _option("NUMBER", "Default: 8021. 0 takes a free one."),
    store: str = _STORE,
    workers: str = _option("N", "Processes that share the port. Over 1 needs Redis. Default: 1."),
    lan: bool = _switch("--lan", "Open to phones on this network, and show a QR code."),
    public_url: str = _option("URL", "The address that people use. It may have a path."),
    allow_origin: list[str] = _ORIGINS,
    allow_frame: list[str] = _FRAMES,
    trust_proxy: list[str] = _PROXIES,
    wait_replicas: str = _option("N", "Acknowledge a move only once N Redis replicas have it."),
    limit: list[str] = _LIMITS,
    no_limits: bool = _switch("--no-limits", "Lift rate and per-address limits, for load tests."),
    history_rounds: str = _option("N", "Past rounds kept for each table. Default: 1000."),
    house_tables: str = _option("N", "The most house tables of each kind. Default: 50."),
    log_level: str = _option("LEVEL", "debug, info, warning or error. Default: info."),
    log_json: bool = _switch("--log-json", "Log JSON lines."),
) -> None:
    """Run the server. Each flag is also a variable: --public-url is HOLECARD_PUBLIC_URL."""
    # Imported here, so that the other commands start without loading a server.
    from holecard.cli.serving.launch import launch

    launch({name: list(v) if isinstance(v, tuple) else v for name, v in context.params.items()})
