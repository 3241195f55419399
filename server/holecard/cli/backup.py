"""`holecard backup`, `holecard restore` and `holecard migrate`."""

from typing import Annotated

import typer

from holecard.cli.store_options import ConfigOption, StoreOption, WaitReplicasOption, chosen_store

_Json = Annotated[bool, typer.Option("--json", help="Print the outcome as one JSON object.")]


def backup(
    file: Annotated[str, typer.Argument(help="A new file, or - for standard output.")],
    store: StoreOption = None,
    config: ConfigOption = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier backup, once this one is whole.")
    ] = False,
    as_json: _Json = False,
) -> None:
    """Save the whole site to a file, while people play."""
    # Imported here, so that the other commands start without loading a node.
    from holecard.cli.backups import commands

    commands.back_up(chosen_store(store, config).url, file, overwrite=overwrite, as_json=as_json)


def restore(
    file: Annotated[str, typer.Argument(help="A backup, or - for standard input.")],
    store: StoreOption = None,
    config: ConfigOption = None,
    wait_replicas: WaitReplicasOption = None,
    as_json: _Json = False,
) -> None:
    """Fill an empty store from a backup of either kind of store."""
    from holecard.cli.backups import commands

    commands.restore(file, *chosen_store(store, config, wait_replicas), as_json=as_json)


def migrate(
    source: Annotated[
        str,
        typer.Option(
            "--from", metavar="URL", envvar="HOLECARD_MIGRATE_FROM", help="It is left as it is."
        ),
    ],
    target: Annotated[
        str,
        typer.Option("--to", metavar="URL", envvar="HOLECARD_MIGRATE_TO", help="It must be empty."),
    ],
    wait_replicas: Annotated[
        int, typer.Option(metavar="N", min=0, help="Finish only once N replicas have everything.")
    ] = 0,
    as_json: _Json = False,
) -> None:
    """Copy a stopped site to another store."""
    from holecard.cli.backups import commands

    commands.migrate(source, target, wait_replicas, as_json=as_json)
