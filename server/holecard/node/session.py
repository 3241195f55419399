"""A client's session: one connection, as the node sees it. The web layer supplies the socket."""

from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Literal, Protocol, TypeAlias

from holecard.node.players.profiles import Identity
from holecard.node.tables.connections import Socket
from holecard.node.tables.table import LiveTable
from holecard.store.interface import StoreUnavailable
from holecard.table.state import Person
from holecard_protocol.errors import CloseCode, Refusal
from holecard_protocol.refusals import Reason

RateLimited: TypeAlias = Literal["session", "room", "guess", "report", "chat", "lookup"]


class Allowance(Protocol):
    take_command: Callable[[], bool]

    def too_many_commands(self) -> Refusal:
        """For a command that `take_command` had no room for."""

    async def slow_down(self) -> None: ...

    def spend(self, what: RateLimited) -> None:
        """Raises a `rate_limited` refusal, with its `retry_after`, when there is none left."""

    def refund(self, what: RateLimited) -> None: ...

    def hashing_turn(self) -> AbstractAsyncContextManager[None]:
        """An address has one password hashed at a time, so others never wait behind many."""


class Session:
    __slots__ = (
        "address", "allowance", "base_url", "features", "identity", "refused", "slow_requests",
        "socket", "table", "user_agent",
    )  # fmt: skip

    def __init__(
        self,
        socket: Socket,
        allowance: Allowance,
        base_url: str,
        address: str = "",
        user_agent: str = "",
    ) -> None:
        self.socket = socket
        self.allowance = allowance
        self.base_url = base_url
        """Where others reach this server, for links."""
        self.address = address
        """What the limits count by: one IPv4 address, or an IPv6 /64."""
        self.user_agent = user_agent
        self.identity: Identity | None = None
        self.features: frozenset[str] = frozenset()
        self.table: LiveTable | None = None
        self.slow_requests = 0
        self.refused: tuple[str, ...] = ()
        """The ids of the last few commands that it was refused, which it may send again."""

    @property
    def greeted(self) -> Identity:
        if self.identity is None:
            raise Reason.HELLO_FIRST()
        return self.identity

    @property
    def person(self) -> Person:
        return self.greeted.person

    async def know_as(self, identity: Identity) -> None:
        """Takes a fresh copy of the same player's identity, and shows a new name at the table."""
        before = self.person
        if identity.person.id == before.id:
            self.identity = identity
            if self.table and identity.person != before:
                await self.table.rename(identity.person)

    def send(self, frame: bytes) -> None:
        """After whatever its table has broadcast so far."""
        if self.table:
            self.table.connections.send(self, frame)
        else:
            self.socket.send(frame)

    def close(self, code: CloseCode) -> None:
        """What was sent to it still arrives, and no further command of its is read."""
        self.stop_watching()
        self.socket.close(code)

    @contextmanager
    def spending(self, what: RateLimited) -> Iterator[None]:
        """Clients try again and again through an outage, which must not use up their allowance."""
        self.allowance.spend(what)
        try:
            yield
        except StoreUnavailable:
            self.allowance.refund(what)
            raise

    def check_has_guesses(self) -> None:
        """An address with no guesses left must not learn that a code is right."""
        self.allowance.spend("guess")
        self.allowance.refund("guess")

    def check_can_follow(self, needed: frozenset[str]) -> None:
        if missing := needed - self.features:
            raise Reason.NEEDS_FEATURES(features=", ".join(sorted(missing)))

    def on_detached(self) -> None:
        self.table = None

    def stop_watching(self) -> None:
        if self.table:
            self.table.detach(self)
            self.table = None
