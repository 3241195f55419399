"""Stored values: one byte that names the format, then MessagePack."""

from typing import Any, Generic, TypeVar

import msgspec
from pydantic import BaseModel

FORMAT = 1

_HEADER = bytes([FORMAT])
T = TypeVar("T")


class UnreadableData(Exception):
    """A stored value is damaged, or from a later release. It is left as it is."""


def _to_model(kind: type[BaseModel], fields: object) -> BaseModel:
    return kind.model_validate(fields)


# A model's `vars` are its fields.
_encoder = msgspec.msgpack.Encoder(enc_hook=vars)


def encode(value: object) -> bytes:
    return _HEADER + _encoder.encode(value)


class Reader(Generic[T]):
    def __init__(self, kind: Any, what: str) -> None:
        self._decoder = msgspec.msgpack.Decoder(kind, dec_hook=_to_model)
        self._what = what

    def __call__(self, stored: bytes) -> T:
        if stored[:1] > _HEADER:
            raise UnreadableData(f"{self._what} was stored by a later release of Holecard")
        if stored[:1] != _HEADER:
            raise UnreadableData(f"{self._what} is damaged")
        try:
            value: T = self._decoder.decode(memoryview(stored)[1:])
        except (msgspec.DecodeError, ValueError):
            # The cause could quote the value, and with it a secret.
            raise UnreadableData(f"{self._what} is damaged") from None
        return value


def to_frame(message: BaseModel) -> bytes:
    """A message as it goes to clients."""
    return message.__pydantic_serializer__.to_json(message)
