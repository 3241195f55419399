"""`--store` and `--config`, for the commands that work on the store itself."""

from typing import Annotated, NamedTuple

import typer

from holecard.cli.terminal import fail

StoreOption = Annotated[
    str | None,
    typer.Option("--store", metavar="URL", help="As for serve, and also HOLECARD_STORE."),
]
ConfigOption = Annotated[
    str | None,
    typer.Option(
        "--config", metavar="FILE", help="Take the store from the server's settings file."
    ),
]
WaitReplicasOption = Annotated[
    str | None, typer.Option("--wait-replicas", metavar="N", help="As for serve.")
]


class ChosenStore(NamedTuple):
    url: str | None
    wait_replicas: int


def chosen_store(
    store: str | None, config: str | None, wait_replicas: str | None = None
) -> ChosenStore:
    """What `holecard serve` would use with these flags. A wrong setting ends the command."""
    # Imported here, so that the other commands start without loading a server.
    from holecard.cli.serving.settings import BadSetting, merge_settings

    try:
        settings = merge_settings(
            {"store": store, "config": config, "wait_replicas": wait_replicas}
        )
    except BadSetting as error:
        fail(error)
    return ChosenStore(settings.store, settings.wait_replicas)
