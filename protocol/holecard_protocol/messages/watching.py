"""What a table sends to those who watch it."""

from typing import Literal

from holecard_protocol.base import Output
from holecard_protocol.events import Event
from holecard_protocol.messages.base import Reply
from holecard_protocol.messages.reading import Ledger
from holecard_protocol.units import Millis, TableId
from holecard_protocol.views import (
    AudienceView,
    BackersView,
    BackingView,
    ChatLine,
    Notice,
    TableView,
)


class Snapshot(Reply):
    """The whole public table. It replaces what the client knew; the next update is `seq` + 1."""

    type: Literal["snapshot"] = "snapshot"
    table: TableView
    reason: str
    """`join`; `changed`, right after an update that a client may not know how to apply; or
    `resync`, when a node cannot continue the sequence."""
    chat: list[ChatLine]
    """Recent lines, oldest first. Empty with `changed`, where the client has missed none."""
    audience: AudienceView
    notice: Notice | None = None
    """With `join` only: for this player, and from the last seven days."""
    backers: BackersView | None = None
    """Where the rules have `bet_behind`."""
    backing: BackingView | None = None
    """With `join` only, where the rules have `bet_behind` and this player has no seat. After any
    other snapshot it comes as a message of its own."""


class Update(Output):
    """One commit. Everyone gets the same bytes, and the sender gets them before its `ok`."""

    type: Literal["update"] = "update"
    table: TableId
    seq: int
    at: Millis
    events: list[Event]


class Detached(Output):
    """The connection no longer watches the table."""

    type: Literal["detached"] = "detached"
    table: TableId
    reason: str
    """`closed`, `removed`, `banned`, or `unsupported` when new rules need a feature."""
    ledger: Ledger | None = None
    """A closed room's final ledger."""


class Chat(Output):
    """A line of chat, outside `seq`."""

    type: Literal["chat"] = "chat"
    table: TableId
    line: ChatLine


class ChatDeleted(Output):
    """Lines that were taken out of the chat, outside `seq`."""

    type: Literal["chat_deleted"] = "chat_deleted"
    table: TableId
    lines: list[str]


class Audience(AudienceView):
    """Who watches now, outside `seq`."""

    type: Literal["audience"] = "audience"
    table: TableId


class Backers(BackersView):
    """Outside `seq`, a few times a second at most. It replaces the one before."""

    type: Literal["backers"] = "backers"
    table: TableId


class Backing(BackingView):
    """Only for the player whose chips these are, whenever they change while they have no seat."""

    type: Literal["backing"] = "backing"
    table: TableId
