"""The browser's types."""

import json
import textwrap
from collections.abc import Iterable
from typing import Any, get_args

from holecard_protocol.asyncapi import asyncapi_document
from holecard_protocol.cards import Action, Outcome
from holecard_protocol.commands import Command
from holecard_protocol.errors import ErrorCode
from holecard_protocol.events import Event
from holecard_protocol.messages import ServerMessage
from holecard_protocol.parsing import models_by_type
from holecard_protocol.replies import reply_model
from holecard_protocol.rules import HouseKind, Preset
from holecard_protocol.side_bets import SideBet, SideResult
from holecard_protocol.standings import Stage
from holecard_protocol.views import Phase

_ENUMS = {
    "Action": get_args(Action),
    "Outcome": get_args(Outcome),
    "Phase": get_args(Phase),
    "Preset": get_args(Preset),
    "HouseKind": get_args(HouseKind),
    "Stage": get_args(Stage),
    "SideBet": get_args(SideBet),
    "SideResult": get_args(SideResult),
    "ErrorCode": tuple(ErrorCode),
}
_UNIONS = {
    name: tuple(model.__name__ for model in models_by_type(union).values())
    for name, union in {"Command": Command, "ServerMessage": ServerMessage, "Event": Event}.items()
}
_SCALARS = {"integer": "number"}
_REQUEST_TYPES = """\
export type CommandType = Command["type"];

/** What a sender chooses of a command: all but its `type` and `id`. */
export type CommandFields<T extends CommandType> = Omit<
  Extract<Command, { type: T }>,
  "type" | "id"
>;"""


def declarations() -> str:
    schemas = asyncapi_document()["components"]["schemas"]
    parts = [
        "// Written by scripts/generate from the models in protocol/. Do not edit.",
        *(_alias(name, map(json.dumps, values)) for name, values in _ENUMS.items()),
        *(_alias(name, members) for name, members in _UNIONS.items()),
        _REQUEST_TYPES,
        _replies(),
        *(_interface(name, schema) for name, schema in schemas.items()),
    ]
    return "\n\n".join(parts) + "\n"


def _alias(name: str, members: Iterable[str]) -> str:
    return f"export type {name} =" + "".join(f"\n  | {member}" for member in members) + ";"


def _replies() -> str:
    lines = ["/** The reply to each type of command, unless it is refused. */"]
    lines.append("export interface Replies {")
    for name, command in models_by_type(Command).items():
        lines.append(f"  {name}: {reply_model(command).__name__};")
    return "\n".join([*lines, "}"])


def _interface(name: str, schema: dict[str, Any]) -> str:
    lines = [*_comment(schema, ""), f"export interface {name} {{"]
    for field, details in schema["properties"].items():
        optional = "" if field in schema.get("required", ()) else "?"
        lines += [*_comment(details, "  "), f"  {field}{optional}: {_type(details)};"]
    return "\n".join([*lines, "}"])


def _comment(schema: dict[str, Any], indent: str) -> list[str]:
    lines = textwrap.wrap(" ".join(schema.get("description", "").split()), 90)
    if len(lines) <= 1:
        return [f"{indent}/** {line} */" for line in lines]
    return [f"{indent}/**", *(f"{indent} * {line}" for line in lines), f"{indent} */"]


def _type(schema: dict[str, Any]) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return _name_of(values, _ENUMS) or " | ".join(map(json.dumps, values))
        case {"anyOf": choices} | {"oneOf": choices}:
            members = [_type(choice) for choice in choices]
            return _name_of(members, _UNIONS) or " | ".join(members)
        case {"items": items}:
            item = _type(items)
            return f"({item})[]" if " " in item else f"{item}[]"
        case {"propertyNames": keys, "additionalProperties": values}:
            return f"Partial<Record<{_type(keys)}, {_type(values)}>>"
        case {"additionalProperties": True}:
            return "Record<string, unknown>"
        case {"additionalProperties": values}:
            return f"Record<string, {_type(values)}>"
        case {"type": str(scalar)}:
            return _SCALARS.get(scalar, scalar)
    raise NotImplementedError(f"no TypeScript for the schema {schema}")


def _name_of(members: list[str], named: dict[str, tuple[Any, ...]]) -> str | None:
    return next((name for name, known in named.items() if set(known) == set(members)), None)
