"""Putting a player's new name in place of the old, in stored values and in titles."""

import re
from collections.abc import Collection, Iterator
from operator import is_
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from holecard.table.state import Person
from holecard_protocol.text import MAX_TABLE_NAME
from holecard_protocol.units import PlayerId

T = TypeVar("T")

# Chinese, Japanese and Korean put no space after a name.
_LETTER = r"[^\W\u2e80-\U0003ffff]"


def with_person(value: T, person: Person) -> T:
    """With `person` wherever their id has a name, however deep. The same object if none changes."""
    old: Any = value
    if isinstance(old, Person):
        new: Any = person if old.id == person.id and old != person else old
    elif all(map(is_, parts := [with_person(part, person) for part in _parts(old)], _parts(old))):
        new = old
    elif isinstance(old, dict):
        new = dict(zip(old, parts, strict=True))
    elif isinstance(old, Struct):
        new = type(old)(**dict(zip(old.__struct_fields__, parts, strict=True)))
    else:
        new = tuple(parts)
    return new  # type: ignore[no-any-return]


def names_in(value: object, player: PlayerId) -> Iterator[str]:
    if not isinstance(value, Person):
        for part in _parts(value):
            yield from names_in(part, player)
    elif value.id == player:
        yield value.name


def retitled(title: str, old_names: Collection[str], name: str) -> str:
    """Only whole words change, so "Ann" leaves "Annual" alone, though not "Anns Tisch"."""
    # The new name stands for itself, so that "Ann Lee" does not grow when this is done again.
    names = "|".join(map(re.escape, sorted({*old_names, name}, key=len, reverse=True)))
    pattern = rf"(?<!{_LETTER})({names})(?=s?(?!{_LETTER}))"

    def new(found: re.Match[str]) -> str:
        return name if found[0] in old_names or found[0].lower() != name.lower() else found[0]

    return re.sub(pattern, new, title, flags=re.IGNORECASE)[:MAX_TABLE_NAME]


def _parts(value: object) -> Collection[Any]:
    if isinstance(value, Struct):
        return astuple(value)
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, tuple) else ()
