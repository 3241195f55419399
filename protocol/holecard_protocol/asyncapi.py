"""The protocol as an AsyncAPI 3 document, made from the models."""

from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol.commands import Command
from holecard_protocol.messages import Reply, ServerMessage
from holecard_protocol.parsing import models_by_type
from holecard_protocol.replies import reply_model

_CHANNEL = {"$ref": "#/channels/ws"}
_REPLIES_THAT_ALSO_COME_UNASKED = ("snapshot", "tables", "tournament")
_DESCRIPTION = (
    "Blackjack for play money. Each WebSocket text frame is one JSON object, told apart by `type`. "
    "Amounts are integer cents, and times are Unix milliseconds by the server's clock. "
    "Clients ignore messages, events, fields and error codes that they do not know."
)


def asyncapi_document() -> dict[str, Any]:
    """The document, from the server's side: it receives commands and sends the rest."""
    commands = models_by_type(Command)
    messages = models_by_type(ServerMessage)
    models = commands | messages
    broadcasts = [name for name, model in messages.items() if not issubclass(model, Reply)]
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Holecard",
            "version": str(PROTOCOL_VERSION),
            "description": _DESCRIPTION,
        },
        "defaultContentType": "application/json",
        "channels": {
            "ws": {
                "address": "/ws",
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in models},
            }
        },
        "operations": {
            **{name: _command_operation(name, model) for name, model in commands.items()},
            "broadcast": {
                "action": "send",
                "description": "What comes unasked.",
                "channel": _CHANNEL,
                "messages": _on_channel(*broadcasts, *_REPLIES_THAT_ALSO_COME_UNASKED),
            },
        },
        "components": {
            "messages": {name: _message(name, model) for name, model in models.items()},
            "schemas": _schemas(),
        },
    }


def _command_operation(name: str, command: type[BaseModel]) -> dict[str, Any]:
    reply = reply_model(command).model_fields["type"].default
    return {
        "action": "receive",
        "channel": _CHANNEL,
        "messages": _on_channel(name),
        "reply": {"channel": _CHANNEL, "messages": _on_channel(reply, "error")},
    }


def _on_channel(*names: str) -> list[dict[str, str]]:
    return [{"$ref": f"#/channels/ws/messages/{name}"} for name in names]


def _message(name: str, model: type[BaseModel]) -> dict[str, Any]:
    message = {"name": name, "payload": {"$ref": f"#/components/schemas/{model.__name__}"}}
    for field in ("id", "reply_to"):
        if field in model.model_fields:
            message["correlationId"] = {"location": f"$message.payload#/{field}"}
    return message


class _AsyncApiSchema(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        # pydantic's `discriminator` is OpenAPI's object, which AsyncAPI does not accept.
        return {"oneOf": super().tagged_union_schema(schema)["oneOf"]}


def _schemas() -> dict[str, Any]:
    _, document = TypeAdapter.json_schemas(
        [
            ("command", "validation", TypeAdapter(Command)),
            ("message", "serialization", TypeAdapter(ServerMessage)),
        ],
        ref_template="#/components/schemas/{model}",
        schema_generator=_AsyncApiSchema,
    )
    schemas: dict[str, Any] = document["$defs"]
    for schema in schemas.values():
        # The default of `type` is a convenience for Python. On the wire it must be there.
        if tag := schema["properties"].get("type"):
            del tag["default"]
            schema["properties"] = {"type": tag, **schema["properties"]}
            schema["required"] = list(dict.fromkeys(["type", *schema["required"]]))
    return schemas
