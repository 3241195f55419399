"""The two kinds of model: what a client sends is strict, what it receives may grow."""

from pydantic import BaseModel, ConfigDict, ValidationError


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


def describe_fault(error: ValidationError, *, skip: int = 0) -> str:
    """The first fault as `field: what is wrong`, without the value, which may be a secret."""
    fault = error.errors(include_input=False, include_url=False)[0]
    field = ".".join(str(part)[:40] for part in fault["loc"][skip:])
    problem = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "extra_forbidden":
        problem = "there is no such field"
    return f"{field}: {problem}" if field else problem
