"""The two kinds of model: what a client sends is strict, what it receives may grow."""

from functools import cache, lru_cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError

from holecard_protocol.errors import ErrorCode, Refusal

_Model = TypeVar("_Model", bound=BaseModel)


class Input(BaseModel):
    model_config = ConfigDict(
        frozen=True, strict=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True
    )


class Output(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="ignore",
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


@cache
def alternatives(annotation: Any) -> tuple[Any, ...]:
    """The plain types that an annotation allows, with its unions and `Annotated` opened."""
    if get_origin(annotation) is Annotated:
        return alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return tuple(kind for member in get_args(annotation) for kind in alternatives(member))
    return (annotation,)


@lru_cache(maxsize=256)
def _first_equal(model: BaseModel) -> BaseModel:
    return model


def interned(model: _Model) -> _Model:
    """One object for equal ones, so tables with the same rules share memory and cache lines."""
    return cast(_Model, _first_equal(model))


def is_unused(value: object) -> bool:
    """An `exclude_if` that leaves out a newer field while it is empty: an old server refuses it."""
    return not value


def is_left_out(value: object) -> bool:
    """Like `is_unused`, for a field where 0 or false is a choice."""
    return value is None


def bad_message(fault: str) -> Refusal:
    return Refusal(ErrorCode.BAD_MESSAGE, fault, "bad_message", {"fault": fault})


def describe_fault(error: ValidationError, *, skip: int = 0) -> str:
    """The first fault as `field: what is wrong`, without the value, which may be a secret."""
    fault = error.errors(include_input=False, include_url=False)[0]
    field = ".".join(str(part)[:40] for part in fault["loc"][skip:])
    problem = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "extra_forbidden":
        problem = "there is no such field"
    return f"{field}: {problem}" if field else problem
