"""The protocol's reference page."""

import ast
import inspect
import json
import re
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import pairwise
from typing import Any

from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol.asyncapi import asyncapi_document
from holecard_protocol.commands import Command
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.commands.hosting import HostCommand
from holecard_protocol.errors import CloseCode, ErrorCode
from holecard_protocol.events import Event
from holecard_protocol.messages import Reply, ServerMessage
from holecard_protocol.parsing import models_by_type
from holecard_protocol.replies import reply_model

Schema = dict[str, Any]

_OPENING = f"""\
<!-- Written by scripts/generate from the models in protocol/. Do not edit. -->

# Protocol reference

Every message of protocol {PROTOCOL_VERSION}. [The wire protocol](protocol.md) says how they fit
together, and a server gives the same as JSON Schema at `/asyncapi.json`.

Amounts are integer cents, times are Unix milliseconds by the server's clock, and seats and hands
count from 0. A field marked `?` may be left out. Headings give each `type`."""

_SAID_ONCE = {"type", "id", "table"}
_LOBBY = "Every command also has an `id`: 1 to 64 characters, never used for another command."
_TABLE = "These follow `join`. Each may name the watched table in `table`."
_HOST = "Table commands that only a room's host may send. Each shows as `host_acted`."
_REPLIES = (
    "Each also has `reply_to`: the command's `id`, or null where the message comes unasked or no "
    "id could be read."
)


def page() -> str:
    schemas: dict[str, Schema] = asyncapi_document()["components"]["schemas"]
    commands, messages, events = map(models_by_type, (Command, ServerMessage, Event))
    tagged = {model.__name__ for model in (commands | messages | events).values()}

    def command_entries(kind: type, but: type | tuple[()] = ()) -> list[str]:
        hidden = _SAID_ONCE if issubclass(kind, TableCommand) else {"type", "id"}
        return [
            _entry(name, schemas[model.__name__], hidden, reply_model(model))
            for name, model in commands.items()
            if issubclass(model, kind) and not issubclass(model, but)
        ]

    def entries(models: dict[str, Any], *, replies: bool) -> list[str]:
        return [
            _entry(name, schemas[model.__name__], {"type", "reply_to"})
            for name, model in models.items()
            if issubclass(model, Reply) == replies
        ]

    sections = {
        "Lobby commands": [_LOBBY, *command_entries(object, but=TableCommand)],
        "Table commands": [_TABLE, *command_entries(TableCommand, but=HostCommand)],
        "Host commands": [_HOST, *command_entries(HostCommand)],
        "Replies": [_REPLIES, *entries(messages, replies=True)],
        "Broadcasts": entries(messages, replies=False),
        "Events": ["An `update` carries these, in order.", *entries(events, replies=False)],
        "Views and other objects": [
            _entry(f"{name} object", schema, set())
            for name, schema in schemas.items()
            if name not in tagged
        ],
        "Error codes": [_codes(ErrorCode)],
        "Close codes": [_codes(CloseCode)],
    }
    parts = [_OPENING, "\n".join(f"- {_link(title)}" for title in sections)]
    for title, content in sections.items():
        parts += [f"## {title}", *content]
    return "\n\n".join(parts) + "\n"


def _entry(title: str, schema: Schema, hidden: set[str], reply: type[Reply] | None = None) -> str:
    about = re.sub(r" ?Reply: `\w+`\.", "", _one_line(schema.get("description", "")))
    if reply:
        about += f" Reply: {_link(reply.model_fields['type'].default)}."
    rows = [
        _field(name, details, required=name in schema.get("required", ()))
        for name, details in schema["properties"].items()
        if name not in hidden
    ]
    fields = _table(("field", "type", "meaning"), rows) if rows else ""
    return "\n\n".join(filter(None, (f"### {title}", about, fields)))


def _field(name: str, schema: Schema, *, required: bool) -> tuple[str, str, str]:
    meaning = _one_line(schema.get("description", ""))
    if not required and schema.get("default") is not None:
        meaning += f" Default: `{json.dumps(schema['default'])}`."
    return f"`{name}`{'' if required else '?'}", _type(schema), meaning.strip()


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": str(reference)}:
            name = reference.rpartition("/")[2]
            return f"[{name}](#{name.lower()}-object)"
        case {"enum": values}:
            return ", ".join(f"`{value}`" for value in values)
        case {"oneOf": _}:
            return "[events](#events)"
        case {"anyOf": choices}:
            return " or ".join(map(_type, choices))
        case {"items": items}:
            return f"list of ({_type(items)})" if "anyOf" in items else f"list of {_type(items)}"
        case {"additionalProperties": True}:
            return "object"
        case {"additionalProperties": values}:
            return f"{_type(values)} by {_type(schema.get('propertyNames', {'type': 'string'}))}"
    limits = ", ".join(_limits(schema))
    return f"{schema['type']} ({limits})" if limits else str(schema["type"])


def _limits(schema: Schema) -> Iterable[str]:
    if "maximum" in schema:
        yield f"{schema['minimum']:,} to {schema['maximum']:,}"
    if "multipleOf" in schema:
        yield f"in steps of {schema['multipleOf']}"
    if "maxLength" in schema:
        yield f"up to {schema['maxLength']} characters"
    if "pattern" in schema:
        yield f"`{schema['pattern']}`"


def _codes(codes: type[Enum]) -> str:
    # Python keeps no docstring of an enum's member, so read them from the source.
    [definition] = ast.parse(inspect.getsource(codes)).body
    rows = []
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.Assign(value=ast.Constant(code)), ast.Expr(ast.Constant(str(meaning))):
                rows.append((f"`{code!s}`", _one_line(meaning)))
    if len(rows) != len(codes):
        raise ValueError(f"give each member of {codes.__name__} a docstring")
    return _table(("code", "meaning"), rows)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _link(heading: str) -> str:
    return f"[{heading}](#{heading.lower().replace(' ', '-')})"


def _one_line(text: str) -> str:
    return " ".join(text.split())
