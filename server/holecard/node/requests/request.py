"""One command, from its arrival to its one reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from msgspec import Struct

from holecard import wire
from holecard.node.node import Node
from holecard.node.session import Session
from holecard.node.storage import receipts
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.keys import PlayerKeys
from holecard.node.tables.table import LiveTable
from holecard.store.interface import Commit, StoreUnavailable
from holecard_protocol.commands import Command
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Millis

log = logging.getLogger(__name__)

_RETRIABLE_REFUSALS = 8
_CODES = frozenset(ErrorCode)
_BUSY_RETRY_AFTER: Millis = 1000
"""A full queue, unlike a rate, cannot tell when it will have room."""


class Request(Struct, gc=False):
    node: Node
    session: Session
    command: Command
    arrived_after: float
    """By the event loop's clock."""
    blocks_the_next: bool = True
    """The connection's next command waits for this one's reply."""

    def answer(self, outcome: bytes | Exception) -> None:
        session, command, result = self.session, self.command, "ok"
        if not isinstance(outcome, bytes):
            refusal = _as_refusal(command, outcome)
            if receipts.is_final(refusal):
                session.refused = (*session.refused, command.id)[-_RETRIABLE_REFUSALS:]
            outcome = error_frame(command.id, refusal)
            # A later release's receipt may hold a code that has no series here.
            result = refusal.code if refusal.code in _CODES else ErrorCode.INTERNAL_ERROR
        session.send(outcome)
        self.node.services.metrics.commands.labels(command.type, result).inc()
        if self.blocks_the_next:
            session.socket.read_next()

    def ok(self) -> bytes:
        return wire.to_json(wire.Ok(reply_to=self.command.id))

    def reply_with(self, type: bytes, json_object: bytes) -> bytes:
        """For a large reply whose fields were encoded once, for all who ask."""
        id = wire.to_json(self.command.id)
        return b'{"reply_to":%b,"type":"%b",%b' % (id, type, json_object[1:])

    def joined_table(self) -> LiveTable | None:
        """The table that the command is for, if the connection is there."""
        table = self.session.table
        return table if table and getattr(self.command, "table", None) in (None, table.id) else None

    def table(self) -> LiveTable:
        if table := self.joined_table():
            return table
        raise Reason.NOT_JOINED()

    def check_not_muted(self) -> None:
        if self.session.greeted.muted_until > self.node.services.clock.now():
            raise Reason.MUTED_ON_SITE()

    def check_name(self, name: str | None) -> None:
        """Others read a name as they do a line of chat, so a mute covers it too."""
        if name:
            self.check_not_muted()
            self.node.services.site.check_words(name)

    def receipt(self, key: str) -> receipts.Receipt:
        return receipts.Receipt(key, self.arrived_after, self.command.id in self.session.refused)

    async def commit_once(self, attempt: Callable[[], Awaitable[tuple[Commit, bytes]]]) -> bytes:
        """For a command that changes the player's own partition."""
        own, store = PlayerKeys(self.session.person.id), self.node.services.store
        receipt, now = self.receipt(own.receipt(self.command.id)), asyncio.get_running_loop().time
        return await receipts.commit_once(store, own.partition, receipt, now, attempt)


def error_frame(reply_to: str | None, refusal: Refusal) -> bytes:
    is_rate_limited = refusal.code == ErrorCode.RATE_LIMITED
    error = wire.Error(
        reply_to=reply_to,
        code=refusal.code,
        message=refusal.message,
        reason=refusal.reason,
        params=refusal.params,
        retry_after=(refusal.retry_after or _BUSY_RETRY_AFTER) if is_rate_limited else None,
    )
    return wire.to_json(error)


def _as_refusal(command: Command, error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreUnavailable):
        return Reason.STORE_AWAY()
    if isinstance(error, UnreadableData):
        log.error("%s: %s", command.type, error)
        return Reason.UNREADABLE_DATA(fault=str(error))
    log.error("%s failed", command.type, exc_info=error)
    return Reason.SERVER_FAILED()
