"""From a frame's text to a model, in either direction."""

from typing import Any, cast, get_args

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json

from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol.base import describe_fault
from holecard_protocol.commands import Command
from holecard_protocol.commands.base import MAX_COMMAND_ID
from holecard_protocol.errors import ErrorCode
from holecard_protocol.lenient import read_leniently
from holecard_protocol.messages import Error, ServerMessage


def models_by_type(union: Any) -> dict[str, type[BaseModel]]:
    """The members of `Command`, `Event` or `ServerMessage`, by their `type`."""
    return {model.model_fields["type"].default: model for model in get_args(get_args(union)[0])}


_read_command = TypeAdapter(Command).validator.validate_json
_MESSAGE_TYPES = models_by_type(ServerMessage)


def parse_command(frame: str | bytes) -> Command | Error:
    """The command in a frame, or the error that answers it."""
    try:
        command: Command = _read_command(frame)
    except ValidationError as error:
        return _explain(frame, error)
    if command.type == "hello" and command.protocol != PROTOCOL_VERSION:
        return _unsupported(command.id)
    return command


def parse_server_message(frame: str | bytes) -> ServerMessage | None:
    """None for a message of a later protocol. What else is new is read as `lenient` says."""
    fields = from_json(frame)
    model = _MESSAGE_TYPES.get(fields["type"])
    return cast("ServerMessage", read_leniently(model, fields)) if model else None


def _explain(frame: str | bytes, error: ValidationError) -> Error:
    try:
        fields = from_json(frame)
    except (ValueError, TypeError):
        return _bad(None, f"Send one JSON object a frame. {describe_fault(error)}.")
    if not isinstance(fields, dict):
        return _bad(None, 'A command is a JSON object with a "type" and an "id".')

    command_id = fields.get("id")
    if not (isinstance(command_id, str) and 0 < len(command_id) <= MAX_COMMAND_ID):
        command_id = None
    version = fields.get("protocol")
    # A later protocol's hello may have fields that this one lacks.
    if fields.get("type") == "hello" and type(version) is int and version != PROTOCOL_VERSION:
        return _unsupported(command_id)
    if error.errors()[0]["type"] in ("union_tag_invalid", "union_tag_not_found"):
        return _bad(command_id, "type: there is no such command. /asyncapi.json lists them.")
    return _bad(command_id, f"{describe_fault(error, skip=1)}.")


def _bad(command_id: str | None, fault: str) -> Error:
    return Error(
        reply_to=command_id,
        code=ErrorCode.BAD_MESSAGE,
        message=fault,
        reason="bad_message",
        params={"fault": fault},
    )


def _unsupported(command_id: str | None) -> Error:
    return Error(
        reply_to=command_id,
        code=ErrorCode.UNSUPPORTED_PROTOCOL,
        message=f"This server speaks protocol {PROTOCOL_VERSION}.",
        reason="unsupported_protocol",
        params={"protocol": PROTOCOL_VERSION},
    )
