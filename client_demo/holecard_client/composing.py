"""Making commands."""

import secrets
from typing import Any, TypeVar

from pydantic import ValidationError

from holecard_protocol.base import bad_message, describe_fault
from holecard_protocol.commands.base import BaseCommand

_Command = TypeVar("_Command", bound=BaseCommand)


def compose(command: type[_Command], /, **fields: Any) -> _Command:
    """A command with a new id. Bad fields raise the refusal that the server would send."""
    try:
        return command(id=secrets.token_urlsafe(12), **fields)
    except ValidationError as error:
        raise bad_message(f"{describe_fault(error)}.") from None
