"""Where things are in Redis. The store's own keys have a second colon, to stay apart."""

import re
from typing import NamedTuple

from redis.crc import key_slot

DOCUMENT_PREFIX = "holecard:"
"""A string: the version, a zero byte, the value."""
LOG_PREFIX = "holecard::log:"
"""A sorted set of values, scored by position."""
INDEX_PREFIX = "holecard::index:"
"""A sorted set."""
FORMAT = "holecard::format"
FENCE = "holecard::fence"
NEVER_WRITTEN_PREFIX = "holecard::none:"
FORMAT_1_DUES = "holecard::dues"
FORMAT_1_LOBBY = ("holecard::listings", "holecard::listing-order")

_ADDED_TAG = re.compile(r"^\{([^:]+)\}(?=\1(?::|$))")


class Place(NamedTuple):
    name: str
    """In Redis."""
    prefix: str
    key: str


def place_of(name: str) -> Place | None:
    """None for the store's own keys."""
    for prefix in (LOG_PREFIX, INDEX_PREFIX, DOCUMENT_PREFIX):
        if name.startswith(prefix):
            key = name.removeprefix(prefix)
            return None if key.startswith(":") else Place(name, prefix, untagged(key))
    return None


def tagged(key: str) -> str:
    """On a cluster, a key with no hash tag gets its first word as one, and so does its log."""
    opening = key.find("{")
    if opening >= 0 and key.find("}", opening) > opening + 1:
        return key
    return f"{{{key.partition(':')[0]}}}{key}"


def untagged(key: str) -> str:
    return _ADDED_TAG.sub("", key)


def slot_of(name: str | bytes) -> int:
    return key_slot(name.encode() if isinstance(name, str) else name)


def channel_prefix(database: int) -> str:
    """Unlike keys, channels are shared by all of a server's databases."""
    return f"holecard:{database}:"
