"""Where things are in Redis. The store's own keys have a second colon, to stay apart."""

DOCUMENT_PREFIX = "holecard:"
"""A string: the version, a zero byte, the value."""
LOG_PREFIX = "holecard::log:"
"""A sorted set of values, scored by position."""
INDEX_PREFIX = "holecard::index:"
"""A sorted set."""
FORMAT = "holecard::format"
FORMAT_1_DUES = "holecard::dues"
FORMAT_1_LOBBY = ("holecard::listings", "holecard::listing-order")


def channel_prefix(database: int) -> str:
    """Unlike keys, channels are shared by all of a server's databases."""
    return f"holecard:{database}:"
