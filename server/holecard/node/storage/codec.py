"""A stored value is one byte, its type's format number, and then MessagePack."""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from pydantic import BaseModel

from holecard.store.interface import Document
from holecard_protocol.base import interned

T = TypeVar("T")
Upgrade: TypeAlias = Callable[[Any], Any]
"""From one format to the next, on plain dicts and lists."""

# A model's `vars` are its fields.
_encode = msgspec.msgpack.Encoder(enc_hook=vars).encode


class UnreadableData(Exception):
    """A stored value is damaged, or from a later release. It is left as it is."""


def _to_model(kind: type[BaseModel], fields: object) -> BaseModel:
    return interned(kind.model_validate(fields, extra="forbid"))


class Format(Generic[T]):
    """A stored type. Its number is 1, and one more for each upgrade."""

    def __init__(self, what: str, kind: Any, *upgrades: Upgrade) -> None:
        self.kind = kind
        self.number = 1 + len(upgrades)
        self._what = what
        self._upgrades = upgrades
        self._header = bytes([self.number])
        self._decode = msgspec.msgpack.Decoder(kind, dec_hook=_to_model).decode

    def encode(self, value: T) -> bytes:
        return self._header + _encode(value)

    def decode(self, stored: bytes) -> T:
        number, body = stored[0] if stored else 0, stored[1:]
        if number > self.number:
            raise UnreadableData(f"{self._what} was stored by a later release of Holecard")
        try:
            for upgrade in self._upgrades[number - 1 :]:
                body = _encode(upgrade(msgspec.msgpack.decode(body)))
            value: T = self._decode(body if number else b"")
        except (msgspec.DecodeError, ValueError, TypeError, KeyError, AttributeError):
            # The cause could quote the value, and with it a secret.
            raise UnreadableData(f"{self._what} is damaged") from None
        return value

    def read(self, document: Document | None) -> T | None:
        return self.decode(document.value) if document else None


def pre_encoded(value: object) -> Any:
    """Stands in for `value` inside another, and is then only copied."""
    return msgspec.Raw(_encode(value))


def version_of(document: Document | None) -> str | None:
    return document.version if document else None
