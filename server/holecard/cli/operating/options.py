"""Arguments that the operator's commands share."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import typer
from pydantic import TypeAdapter, ValidationError

from holecard.cli.store_options import (
    ChosenStore,
    ConfigOption,
    StoreOption,
    WaitReplicasOption,
    chosen_store,
)
from holecard_protocol.base import describe_fault
from holecard_protocol.units import Millis

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
TableArgument = Annotated[str, typer.Argument(metavar="ID", help="The table's code, in any case.")]
PlayerArgument = Annotated[
    str, typer.Argument(metavar="PLAYER", help="The player's id, from `holecard players find`.")
]

_UNITS: dict[str, Millis] = {"m": 60_000, "h": 3_600_000, "d": 86_400_000}
_LONGEST = 365 * _UNITS["d"]


class Shared(NamedTuple):
    store: ChosenStore
    as_json: bool


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that all these commands have, and passes them as the first argument."""

    def run(
        *,
        store: StoreOption = None,
        config: ConfigOption = None,
        wait_replicas: WaitReplicasOption = None,
        as_json: JsonOption = False,
        **own: object,
    ) -> None:
        command(Shared(chosen_store(store, config, wait_replicas), as_json), **own)

    # Typer reads a command's options from its signature.
    *shared, _ = inspect.signature(run).parameters.values()
    _, *own = inspect.signature(command).parameters.values()
    annotations = command.__annotations__ | run.__annotations__
    functools.update_wrapper(run, command)
    vars(run)["__signature__"] = inspect.Signature([*own, *shared])
    run.__annotations__ = annotations
    return run


def span_of(typed: str | None, flag: str) -> Millis | None:
    if typed is None:
        return None
    match = re.fullmatch(r"([0-9]{1,7}) ?(m|h|d)(?:in|inute|our|ay)?s?", typed.strip().lower())
    # A bare "ms" would be read as minutes.
    if match and not match[0].endswith("ms"):
        span = int(match[1]) * _UNITS[match[2]]
        if 0 < span <= _LONGEST:
            return span
    raise typer.BadParameter(
        "give a time from 1m to 365d, such as 30m, 12h or 7d.", param_hint=flag
    )


def checked_text(kind: Any, typed: str, name: str) -> str:
    """Holds the operator's text to the same limits as a player's."""
    try:
        text: str = TypeAdapter(kind).validate_python(typed)
    except ValidationError as error:
        raise typer.BadParameter(f"{describe_fault(error)}.", param_hint=name) from None
    return text
