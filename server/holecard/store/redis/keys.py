"""Where things are in Redis. The store's own keys have a second colon, to stay apart."""

DOCUMENT_PREFIX = "holecard:"
"""A string: the version, a zero byte, the value."""
LOG_PREFIX = "holecard::log:"
"""A sorted set of values, scored by position."""
LISTINGS = "holecard::listings"
"""A hash."""
LISTING_ORDER = "holecard::listing-order"
"""A sorted set of the hash's keys, all scored 0 so that they sort by their bytes."""
DUES = "holecard::dues"
"""A sorted set of tables, scored by time."""
FORMAT = "holecard::format"


def channel_prefix(database: int) -> str:
    """Unlike keys, channels are shared by all of a server's databases."""
    return f"holecard:{database}:"
