"""A stored type cannot change without a new format number, and what each format stored still opens.

fixtures/shapes.txt has the shape of each type's present format. fixtures/format_N.json has a value
of each type as format N stored it, in hex. Those values are never edited.
"""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import msgspec
import pytest
from pydantic import BaseModel
from pydantic_core import PydanticUndefined

from holecard.node.storage import formats
from holecard.node.storage.codec import Format, UnreadableData
from holecard.node.storage.formats import Profile, Transfer, Wallet
from holecard.stored import Stored
from holecard.table.state import Clock, Room
from holecard_protocol.records import RECORD_FORMAT, RoundRecord

FIXTURES = Path(__file__).parent / "fixtures"
FORMATS = {name: each for name, each in vars(formats).items() if isinstance(each, Format)}
TYPES = {
    **{name: (each.number, each.kind) for name, each in FORMATS.items()},
    "RECORD": (RECORD_FORMAT, RoundRecord),
}
NO_DEFAULT = (msgspec.NODEFAULT, PydanticUndefined)


def fields_of(kind):
    """Each with its name, type and default. A default counts, since it is stored by its absence."""
    if issubclass(kind, BaseModel):
        return [
            (name, field.annotation, field.get_default(call_default_factory=True))
            for name, field in kind.model_fields.items()
        ]
    assert issubclass(kind, Stored), f"{kind} would drop the fields that it does not know"
    return [
        (each.encode_name, each.type, each.default_factory() if made else each.default)
        for each in msgspec.structs.fields(kind)
        for made in [each.default_factory is not msgspec.NODEFAULT]
    ]


def spell(kind, found):
    """The type in words. `found` gets a line for each field of each class within it."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return spell(inner[0], found)
    if origin is Literal:
        return " | ".join(map(repr, inner))
    if origin in (Union, UnionType):
        return " | ".join(spell(each, found) for each in inner)
    if origin:
        return f"{origin.__name__}[{', '.join(spell(each, found) for each in inner)}]"
    if kind in (NoneType, ...):
        return "..." if kind is ... else "None"
    if issubclass(kind, BaseModel | msgspec.Struct):
        if tag := issubclass(kind, msgspec.Struct) and kind.__struct_config__.tag:
            found.add(f"{kind.__name__} is tagged {tag!r}")
        for name, annotation, default in fields_of(kind):
            usually = "" if default in NO_DEFAULT else f" = {default!r}"
            found.add(f"{kind.__name__}.{name}: {spell(annotation, found)}{usually}")
    return kind.__name__


def shape_of(kind):
    found = set()
    return [spell(kind, found), *sorted(found)]


def pinned_shapes():
    blocks = (FIXTURES / "shapes.txt").read_text().strip().split("\n\n")
    return {heading: lines for heading, *lines in map(str.splitlines, blocks)}


def stored_in_format(number):
    values = json.loads((FIXTURES / f"format_{number}.json").read_text())
    return {name: bytes.fromhex(value) for name, value in values.items()}


def plain(stored):
    return msgspec.msgpack.decode(stored[1:])


@pytest.mark.parametrize("name", TYPES)
def test_a_shape_changes_only_with_its_number(name):
    (number, kind), pinned = TYPES[name], pinned_shapes()
    heading, shape = f"{name} {number}", shape_of(kind)
    assert heading in pinned, "\n".join(["Put this in fixtures/shapes.txt:", heading, *shape])
    assert shape == pinned[heading], (
        f"{name} has changed, and needs a new format number. Leave the pinned shape as it is, and "
        "follow 'Changing stored data' in docs/architecture.md."
    )


def test_every_pinned_shape_is_of_a_type_that_is_still_stored():
    assert {heading.split()[0] for heading in pinned_shapes()} == set(TYPES)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        (name, number)
        for name, each in FORMATS.items()
        for number in range(1, each.number + 1)
        if name != "TABLE_MESSAGE" or number == each.number
    ],
)
def test_a_value_of_every_format_opens_and_is_stored_again_in_the_present_one(name, number):
    present, stored = FORMATS[name], stored_in_format(number).get(name)
    assert stored, f"Add {name}.encode(VALUE).hex() to fixtures/format_{number}.json."
    again = present.encode(value := present.decode(stored))
    assert (stored[0], again[0], present.decode(again)) == (number, present.number, value)
    if number == present.number:
        assert plain(again) == plain(stored)


def test_values_of_format_1_keep_their_meaning():
    old = {name: FORMATS[name].decode(value) for name, value in stored_in_format(1).items()}
    state, bob = old["STATE"], "1c1d620903aa96d1617c"
    assert (state.play.dealer, state.play.stacks[0], state.shoe.drawn) == (("7D", "QD"), 97_000, 8)
    assert state.clock == Clock(expires_at=1798228704761, started_at=0)
    assert state.players[state.seats[0].player].stack == 97_000
    assert (state.settings.stand_in, state.resting) == ("full", True)
    assert old["PROFILE"] == Profile("Bob", old["PROFILE"].devices, regular=True, visits=())
    assert old["WALLET"] == Wallet(0, "ONLINE1", claim=0)
    assert old["TRANSFER"] == Transfer(bob, used_by=None)


def test_a_tables_encoder_gives_the_plain_bytes_whatever_changes():
    state, encoder = formats.STATE.decode(stored_in_format(3)["STATE"]), formats.StateEncoder()
    play, box = state.play, state.play.boxes[0]
    for change in (
        {},
        {"seq": 9},
        {"rules": state.rules.model_copy(update={"decks": 1})},
        {"settings": state.settings.model_copy(update={"rebuy": not state.settings.rebuy})},
        {"room": Room()},
        {"seats": state.seats[::-1]},
        {"play": msgspec.structs.replace(play, boxes=(msgspec.structs.replace(box, bet=700),))},
        {"play": msgspec.structs.replace(play, boxes=(box, box)), "seats": state.seats[1:]},
        {"players": dict(reversed(state.players.items()))},
        {"players": {}},
        {"play": None},
    ):
        state = msgspec.structs.replace(state, **change)
        assert encoder.encode(state) == formats.STATE.encode(state)


@pytest.mark.parametrize("number", [1, 2])
def test_a_message_from_a_node_of_an_earlier_format_is_not_followed(number):
    with pytest.raises(UnreadableData):
        formats.TABLE_MESSAGE.decode(bytes([number]) + stored_in_format(2)["TABLE_MESSAGE"][1:])


@pytest.mark.parametrize("name", FORMATS)
def test_a_later_format_and_a_damaged_value_are_refused(name):
    present = FORMATS[name]
    stored = stored_in_format(present.number)[name]
    with pytest.raises(UnreadableData, match="later release"):
        present.decode(bytes([present.number + 1]) + stored[1:])
    for damaged in (b"", stored[:1], stored[:-1], b"\x00" + stored[1:], b"\x01\xc0"):
        with pytest.raises(UnreadableData, match="is damaged"):
            present.decode(damaged)


@pytest.mark.parametrize("part", [None, "rules", "settings", "room", "play", "shoe"])
def test_a_field_that_this_release_does_not_know_is_refused_rather_than_dropped(part):
    stored = stored_in_format(formats.STATE.number)["STATE"]
    state = plain(stored)
    (state[part] if part else state)["jackpot"] = 5
    with pytest.raises(UnreadableData):
        formats.STATE.decode(stored[:1] + msgspec.msgpack.encode(state))
