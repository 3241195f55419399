"""What the server sends, as msgspec Structs that are generated from the protocol's models.

`wire.CardDealt` has the fields of the model of that name and gives the same JSON, at a tenth of the
cost, because it validates nothing. Type checkers see the models, and so check every use.
"""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from holecard_protocol import events, messages, records, site, standings, views
from holecard_protocol.rules import RuleChoice


def _fields_of_model(model: BaseModel) -> dict[str, Any]:
    """Rules, settings and records that were read from outside are models."""
    if isinstance(model, RuleChoice):
        # An earlier release refuses a record that names an option it lacks, even as null.
        return {name: value for name, value in vars(model).items() if value is not None}
    fields = vars(model)
    unused = {name for name, is_unused in _optional_fields(type(model)) if is_unused(fields[name])}
    return {name: fields[name] for name in fields if name not in unused} if unused else fields


@cache
def _optional_fields(model: type[BaseModel]) -> list[tuple[str, Callable[[Any], bool]]]:
    return [(name, f.exclude_if) for name, f in model.model_fields.items() if f.exclude_if]


to_json = msgspec.json.Encoder(enc_hook=_fields_of_model).encode


def fields_of(struct: Any) -> dict[str, Any]:
    return msgspec.structs.asdict(struct)


def _default_of(field: FieldInfo) -> Any:
    """What the model leaves out of its JSON while unused, the Struct leaves out unless given."""
    return msgspec.UNSET if field.exclude_if else field.get_default(call_default_factory=True)


def _struct_of(model: type[BaseModel]) -> type[msgspec.Struct]:
    fields: list[Any] = [
        (name, Any) if field.is_required() else (name, Any, _default_of(field))
        for name, field in model.model_fields.items()
    ]
    return msgspec.defstruct(model.__name__, fields, module=__name__, kw_only=True, gc=False)


if TYPE_CHECKING:
    from holecard_protocol.events import *  # noqa: F403
    from holecard_protocol.messages import *  # noqa: F403
    from holecard_protocol.records import *  # noqa: F403
    from holecard_protocol.site import *  # noqa: F403
    from holecard_protocol.standings import *  # noqa: F403
    from holecard_protocol.views import *  # noqa: F403
else:
    Event = msgspec.Struct
    globals().update(
        (name, _struct_of(model))
        for module in (events, messages, records, site, standings, views)
        for name, model in vars(module).items()
        if isinstance(model, type) and issubclass(model, BaseModel)
        if model.__module__.startswith(module.__name__)
    )
