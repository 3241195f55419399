"""Reading what a later server sends: words, bounds and events that these models do not have."""

from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from holecard_protocol.base import alternatives

_Model = TypeVar("_Model", bound=BaseModel)

# A later server may cause these faults. A missing field or a wrong type is still an error.
_LATER_FAULTS = frozenset(
    (
        "literal_error",
        "union_tag_invalid",
        "greater_than_equal",
        "less_than",
        "less_than_equal",
        "multiple_of",
        "too_long",
        "too_short",
        "string_pattern_mismatch",
        "value_error",
    )
)


def read_leniently(model: type[_Model], fields: dict[str, Any]) -> _Model:
    """Unknown words and numbers out of bounds are kept. Unknown fields and events are left out."""
    try:
        return model.model_validate(fields, extra="ignore")
    except ValidationError as error:
        if any(fault["type"] not in _LATER_FAULTS for fault in error.errors()):
            raise
    known = model.model_fields
    parts = {name: _part(known[name].annotation, fields[name]) for name in known.keys() & fields}
    return model.model_construct(**parts)


def _part(annotation: Any, value: Any) -> Any:
    kinds = alternatives(annotation)
    if isinstance(value, list):
        sequence = next(kind for kind in kinds if get_origin(kind) in (list, tuple))
        item = get_args(sequence)[0]
        # Null is an empty seat and stays. An unknown event has become None, and goes.
        parts = (part for each in value if (part := _part(item, each)) is not None or each is None)
        return tuple(parts) if get_origin(sequence) is tuple else list(parts)
    if isinstance(value, dict) and get_origin(kinds[0]) is dict:
        return {key: _part(get_args(kinds[0])[1], each) for key, each in value.items()}
    models = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)]
    if value is None or not models:
        return value
    if len(models) > 1:
        models = [each for each in models if each.model_fields["type"].default == value["type"]]
    return read_leniently(models[0], value) if models else None
