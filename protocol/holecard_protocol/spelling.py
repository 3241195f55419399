"""Fields as people type them into files and flags. Commands on the wire get none of this."""

import re
import unicodedata
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from holecard_protocol.base import alternatives

_FILLER = re.compile(r"[\W_]+")
_SEPARATOR = re.compile(r"[,;]")
# Not "1.000" or "1,000": each is a thousand in some countries, and one in others.
_WHOLE = re.compile(r"([+-]?[0-9]{1,20})(\.00?)?")
_FRACTION = re.compile(r"[0-9]*\.?[0-9]{1,20}")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def respell(annotation: Any, typed: Any, *, names: bool = True) -> Any:
    """`typed` in the one spelling that the type accepts, or unchanged for validation to refuse.

    With `names`, the names of fields are respelled too.
    """
    kind = alternatives(annotation)[0]
    if isinstance(typed, float) and typed.is_integer():
        typed = int(typed)
    if get_origin(kind) is list:
        if isinstance(typed, str):
            typed = _split(get_args(kind)[0], typed)
        if isinstance(typed, list):
            return [respell(get_args(kind)[0], each, names=names) for each in typed]
    elif isinstance(typed, dict) and get_origin(kind) is dict:
        return _respell_entries(kind, typed)
    elif isinstance(typed, dict) and isinstance(kind, type) and issubclass(kind, BaseModel):
        return _respell_fields(kind, typed, names)
    elif kind is bool and isinstance(typed, str | int):
        return _TRUTHS.get(str(typed).strip().lower(), typed)
    elif isinstance(typed, str):
        return _respell_text(kind, typed.strip())
    return typed


def _split(item: Any, text: str) -> list[str]:
    """Spaces part the items too, except within a name such as `perfect pairs`."""
    names = get_args(item) if get_origin(item) is Literal else ()
    if names and _letters(text) == "none":
        return []
    return [
        word
        for part in _SEPARATOR.split(text)
        for word in ([part] if _respell_text(item, part) in names else part.split())
    ]


def _respell_entries(mapping: Any, typed: dict[str, Any]) -> dict[str, Any]:
    """A key that repeats another in other letters stays as it is, and so is refused."""
    key_kind, value_kind = get_args(mapping)
    entries = {}
    for key, value in typed.items():
        if value is not None:
            meant = respell(key_kind, key)
            entries[key if meant in typed or meant in entries else meant] = respell(
                value_kind, value
            )
    return entries


def _respell_fields(model: type[BaseModel], typed: dict[str, Any], names: bool) -> dict[str, Any]:
    known = model.model_fields
    fields = {}
    for name, value in typed.items():
        if names and name not in known:
            meant = _by_letters(*known).get(_letters(name), name)
            name = name if meant in typed or meant in fields else meant
        if name not in known:
            fields[name] = value
        elif value is not None or known[name].is_required() or known[name].default is None:
            fields[name] = respell(known[name].annotation, value, names=names)
    return fields


def _respell_text(kind: Any, text: str) -> Any:
    if kind is str:
        return text
    text = unicodedata.normalize("NFKC", text)
    if get_origin(kind) is Literal:
        return _by_letters(*get_args(kind)).get(_letters(text), text)
    if kind is int and (whole := _WHOLE.fullmatch(text)):
        return int(whole[1])
    return float(text) if kind is float and _FRACTION.fullmatch(text) else text


def _letters(word: str) -> str:
    return _FILLER.sub("", word).lower()


@cache
def _by_letters(*words: str) -> dict[str, str]:
    return {_letters(word): word for word in words}
