"""Making commands."""

import secrets
from typing import Any, TypeVar

from pydantic import ValidationError

from holecard_protocol.base import bad_message, describe_fault
from holecard_protocol.commands.base import BaseCommand
from holecard_protocol.rules import RuleChoice

_Command = TypeVar("_Command", bound=BaseCommand)

_OFF = {"side_bets": [], "seats_per_player": 1, "bet_behind": False, "turns": "in_order"}


def compose(command: type[_Command], /, **fields: Any) -> _Command:
    """A command with a new id. Bad fields raise the refusal that the server would send."""
    try:
        return command(id=secrets.token_urlsafe(12), **fields)
    except ValidationError as error:
        raise bad_message(f"{describe_fault(error)}.") from None


def without_unused_options(command: _Command) -> _Command:
    """A server without features refuses their options even when off, as in a view's rules."""
    rules = getattr(command, "rules", None)
    if not isinstance(rules, RuleChoice):
        return command
    unused = {name: None for name, off in _OFF.items() if getattr(rules, name) == off}
    return command.model_copy(update={"rules": rules.model_copy(update=unused)})
