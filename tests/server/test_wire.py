"""Each of the server's Structs gives the same JSON as the model that it was made from."""

from typing import Any, Literal, get_args, get_origin

import msgspec
import pytest
from pydantic import BaseModel

from holecard import wire
from holecard_protocol import events, messages, records, site, standings, views
from holecard_protocol.base import alternatives
from holecard_protocol.rules import RuleChoice
from tests.server.player import assert_same_json

MODELS = [
    model
    for module in (events, messages, records, site, standings, views)
    for model in vars(module).values()
    if isinstance(model, type) and issubclass(model, BaseModel)
    if model.__module__.startswith(module.__name__)
]
SCALARS = {int: 2**53 - 1, float: -0.4375, bool: True, str: 'Ада "🎲" \\ \n\x7f\u2028</'}


def example(annotation, *, as_struct, in_full):
    """`in_full` gives every field a value. Otherwise each field that has a default keeps it."""

    def make(annotation):
        kind = alternatives(annotation)[0]
        origin, inner = get_origin(kind), get_args(kind)
        if kind is Any:
            return [*SCALARS.values()]
        if origin is Literal:
            return inner[0]
        if origin is list:
            return [make(each) for each in alternatives(inner[0])]
        if origin is tuple:
            return (make(inner[0]),)
        if origin is dict:
            return {make(inner[0]): make(inner[1])}
        if not issubclass(kind, BaseModel):
            return None if kind is type(None) else SCALARS[kind]
        fields = {
            name: make(field.annotation)
            for name, field in kind.model_fields.items()
            if in_full or field.is_required() or kind is RuleChoice
        }
        if as_struct and kind in MODELS:
            return getattr(wire, kind.__name__)(**fields)
        return kind.model_construct(**fields)

    return make(annotation)


@pytest.mark.parametrize("in_full", [True, False], ids=["in full", "with defaults"])
@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_a_struct_gives_its_models_json(model, in_full):
    struct = example(model, as_struct=True, in_full=in_full)
    expected = example(model, as_struct=False, in_full=in_full).model_dump_json()
    assert isinstance(struct, msgspec.Struct)
    assert_same_json(wire.to_json(struct).decode(), expected)


def test_a_choice_of_rules_leaves_out_what_was_not_chosen():
    assert wire.to_json(RuleChoice(decks=2, peek=False)) == b'{"decks":2,"peek":false}'


def test_no_two_models_share_a_name():
    assert len({model.__name__ for model in MODELS}) == len(MODELS)
