"""Where things are in Redis. The store's own keys have a second colon, to stay apart."""

from typing import NamedTuple

DOCUMENT_PREFIX = "holecard:"
"""A string: the version, a zero byte, the value."""
LOG_PREFIX = "holecard::log:"
"""A sorted set of values, scored by position."""
INDEX_PREFIX = "holecard::index:"
"""A sorted set."""
FORMAT = "holecard::format"
FORMAT_1_DUES = "holecard::dues"
FORMAT_1_LOBBY = ("holecard::listings", "holecard::listing-order")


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
            return None if key.startswith(":") else Place(name, prefix, key)
    return None


def channel_prefix(database: int) -> str:
    """Unlike keys, channels are shared by all of a server's databases."""
    return f"holecard:{database}:"
