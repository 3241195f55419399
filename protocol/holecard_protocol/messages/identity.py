"""Replies about the player: their profile, their devices and their data."""

from typing import Any, Literal

from pydantic import Field

from holecard_protocol.base import Output
from holecard_protocol.messages.base import Reply, Shareable
from holecard_protocol.site import AnnouncementView, Device, SiteView
from holecard_protocol.units import Cents, Millis, TableId
from holecard_protocol.views import (
    Player,
)


class _AboutMe(Reply):
    player: Player
    bankroll: Cents
    """Chips for the house tables. 0 while a seat holds them."""
    seated_at: TableId | None
    """The house table whose seat holds the bankroll."""
    seated_stack: Cents | None
    """That seat's stack, with a bet that is not dealt yet."""
    site: SiteView | None = None
    has_recovery_key: bool = False


class Welcome(_AboutMe):
    """Answers `hello`."""

    type: Literal["welcome"] = "welcome"
    token: str = Field(repr=False)
    """Keep it, and send it in the next `hello`: it alone identifies the player."""
    now: Millis
    features: list[str] = Field(default_factory=list)
    """All that this server has."""
    version: str | None = None
    """The server's release, such as `0.2.0`."""
    announcement: AnnouncementView | None = None
    routed: bool = False
    """Several nodes serve the site. It then costs them less if a client connects to
    `/ws?table=CODE` for the table that it plays at."""


class Profile(_AboutMe):
    """Answers `get_profile`."""

    type: Literal["profile"] = "profile"


class ProfileChanged(Output):
    """The name, the bankroll or the rooms may have changed on another device. Read them again."""

    type: Literal["profile_changed"] = "profile_changed"


class TransferCode(Shareable):
    """Answers `create_transfer_code`. The link is `/#transfer=CODE`."""

    type: Literal["transfer_code"] = "transfer_code"
    expires_at: Millis


class RecoveryKey(Reply):
    """Answers `create_recovery_key`. The server keeps only its hash, so it is shown this once."""

    type: Literal["recovery_key"] = "recovery_key"
    key: str = Field(repr=False)


class Devices(Reply):
    """Answers `get_devices`."""

    type: Literal["devices"] = "devices"
    devices: list[Device]
    """The last seen first."""


class MyData(Reply):
    """Answers `get_my_data`."""

    type: Literal["my_data"] = "my_data"
    items: list[dict[str, Any]]
    """Each has a `kind`. A page may be empty, though more follow."""
    cursor: str | None
    """For the next page; null on the last."""
