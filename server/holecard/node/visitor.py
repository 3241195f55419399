"""One connection, as the node sees it. The web layer supplies the socket and the limits."""

import math
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Literal, Protocol, TypeAlias

from holecard.node.codec import to_frame
from holecard.node.live.crowd import Write
from holecard.node.live.table import LiveTable
from holecard.node.receipts import Receipt, receipt_for
from holecard.node.sessions import Session
from holecard.store.interface import StoreUnavailable
from holecard.table.state import Person
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.messages import Reply

Rationed: TypeAlias = Literal["session", "room", "guess", "chat", "lookup"]


class Allowance(Protocol):
    def spend(self, what: Rationed) -> None:
        """Raises a `rate_limited` refusal when there is none left."""

    def refund(self, what: Rationed) -> None: ...

    def hashing_turn(self) -> AbstractAsyncContextManager[None]:
        """An address has one password hashed at a time, so others never wait behind many."""


class Visitor:
    def __init__(self, write: Write, allowance: Allowance, base_url: str) -> None:
        self.write = write
        self.allowance = allowance
        self.base_url = base_url
        """Where others reach this server, for links."""
        self.session: Session | None = None
        self.table: LiveTable | None = None
        self.slow_requests = 0
        self.command_arrived_after = math.inf
        self.refused: tuple[str, ...] = ()
        """The ids of the last few changes that it was refused, which it may send again."""

    def send(self, frame: bytes) -> None:
        """After whatever its table has broadcast so far."""
        if self.table:
            self.table.watchers.catch_up(self)
        self.write(frame)

    @contextmanager
    def spending(self, what: Rationed) -> Iterator[None]:
        """Clients try again and again through an outage, which must not use up their allowance."""
        self.allowance.spend(what)
        try:
            yield
        except StoreUnavailable:
            self.allowance.refund(what)
            raise

    def on_detached(self) -> None:
        self.table = None

    def stop_watching(self) -> None:
        if self.table:
            self.table.detach(self)
            self.table = None

    @property
    def greeted(self) -> Session:
        if self.session is None:
            raise Refusal(ErrorCode.HELLO_FIRST, "Send hello first.")
        return self.session

    @property
    def person(self) -> Person:
        return self.greeted.person

    def know_as(self, person: Person) -> None:
        self.session = Session(person, self.greeted.token)

    def table_for(self, command: TableCommand) -> LiveTable:
        if self.table is None or command.table not in (None, self.table.id):
            raise Refusal(ErrorCode.NOT_JOINED, "Join the table first.")
        return self.table

    def receipt(self, reply: Reply) -> Receipt:
        assert reply.reply_to is not None
        return receipt_for(
            self.person.id, reply.reply_to, to_frame(reply), self.command_arrived_after
        )
