"""The site as its operator has set it up, and what it keeps about a player."""

from holecard_protocol.base import Output
from holecard_protocol.units import Millis


class SiteView(Output):
    """As it is for one player."""

    name: str | None = None
    """Null where the operator has given none."""
    contact_url: str | None = None
    terms_url: str | None = None
    privacy_url: str | None = None
    chat: bool = True
    may_host: bool = True
    """A room or a tournament."""
    may_list: bool = True
    """May put a room in the lobby."""
    house_tables: bool = True
    """False where `find_table` has no table to offer."""


class AnnouncementView(Output):
    text: str | None
    restart_at: Millis | None
    until: Millis
    """When to stop showing it."""


class Device(Output):
    id: str
    browser: str | None
    system: str | None
    """Both are read from its `User-Agent`, such as `Firefox` and `Android`."""
    added_at: Millis | None
    """Null for a token that an earlier release gave out."""
    seen_at: Millis | None
    """Its last `hello`."""
    current: bool
    """It is the one that asks."""
