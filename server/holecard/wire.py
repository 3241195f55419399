"""What the server sends, as msgspec Structs that are generated from the protocol's models.

`wire.CardDealt` has the fields of the model of that name and gives the same JSON, at a tenth of the
cost, because it validates nothing. Type checkers see the models, and so check every use.
"""

from typing import TYPE_CHECKING, Any

import msgspec
from pydantic import BaseModel

from holecard_protocol import events, messages, records, views
from holecard_protocol.rules import RuleChoice


def _fields_of_model(model: BaseModel) -> dict[str, Any]:
    """Rules, settings and records that were read from outside are models."""
    if isinstance(model, RuleChoice):
        # An earlier release refuses a record that names an option it lacks, even as null.
        return {name: value for name, value in vars(model).items() if value is not None}
    return vars(model)


to_json = msgspec.json.Encoder(enc_hook=_fields_of_model).encode


def fields_of(struct: Any) -> dict[str, Any]:
    return msgspec.structs.asdict(struct)


def _struct_of(model: type[BaseModel]) -> type[msgspec.Struct]:
    fields: list[Any] = [
        (name, Any)
        if field.is_required()
        else (name, Any, field.get_default(call_default_factory=True))
        for name, field in model.model_fields.items()
    ]
    return msgspec.defstruct(model.__name__, fields, module=__name__, kw_only=True, gc=False)


if TYPE_CHECKING:
    from holecard_protocol.events import *  # noqa: F403
    from holecard_protocol.messages import *  # noqa: F403
    from holecard_protocol.records import *  # noqa: F403
    from holecard_protocol.views import *  # noqa: F403
else:
    Event = msgspec.Struct
    globals().update(
        (name, _struct_of(model))
        for module in (events, messages, records, views)
        for name, model in vars(module).items()
        if isinstance(model, type) and issubclass(model, BaseModel)
        if model.__module__ == module.__name__
    )
