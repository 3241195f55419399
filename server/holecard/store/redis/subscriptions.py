"""The channels that a node listens to, kept across connections."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from redis.exceptions import ClusterDownError

from holecard.store.interface import Listener, StoreUnavailable, settle
from holecard.store.redis.link import REDIRECTS, Link, LinkError, Redirected, pack

logger = logging.getLogger(__name__)

CLOSED = "The store is closed."


class Subscriptions:
    """Redis answers a connection's commands in order, which pairs each with its confirmation."""

    _SUBSCRIBE, _UNSUBSCRIBE, _MESSAGE = b"subscribe", b"unsubscribe", b"message"

    def __init__(self, channel_prefix: str) -> None:
        self._prefix = channel_prefix
        self._refusal: str | None = CLOSED
        self._listeners: dict[bytes, Listener] = {}
        self._joining: dict[bytes, tuple[Listener, asyncio.Future[None]]] = {}
        self._unconfirmed: deque[tuple[bytes, asyncio.Future[None]]] = deque()
        """Each with its channel. A ping has none."""
        self._unsent: list[bytes] = []
        self._has_unsent = asyncio.Event()

    async def subscribe(self, channel: str, listener: Listener) -> None:
        name, confirmed = (self._prefix + channel).encode(), self.join(channel, listener)
        try:
            await confirmed
        except asyncio.CancelledError:
            is_joining = self._joining.get(name) == (listener, confirmed)
            if is_joining or self._listeners.get(name) is listener:
                self.unsubscribe(channel)
            raise

    def join(self, channel: str, listener: Listener) -> asyncio.Future[None]:
        if self._refusal is not None:
            refused = asyncio.get_running_loop().create_future()
            refused.set_exception(StoreUnavailable(self._refusal))
            return refused
        name = (self._prefix + channel).encode()
        self._joining[name] = listener, (confirmed := self._request(name))
        return confirmed

    def unsubscribe(self, channel: str) -> None:
        name = (self._prefix + channel).encode()
        self._listeners.pop(name, None)
        self._joining.pop(name, None)
        self._send(pack(self._UNSUBSCRIBE, name))

    def has(self, channel: str) -> bool:
        return (self._prefix + channel).encode() in self._listeners

    def ping(self) -> asyncio.Future[None]:
        return self._request(b"")

    def restore(self) -> asyncio.Future[None]:
        """Start a new connection with the channels of the last. Done when all are confirmed."""
        self._unsent.clear()
        for name in self._listeners:
            self._request(name).cancel()
        return self.ping()

    def accept(self) -> None:
        """Take new subscriptions again, and tell the old ones what they may have missed."""
        self._refusal = None
        for name, listener in list(self._listeners.items()):
            if self._listeners.get(name) is listener:
                try:
                    listener.on_gap()
                except Exception:
                    logger.exception("A listener failed.")

    def refuse(self, reason: str) -> None:
        self._refusal = reason
        while self._unconfirmed:
            settle(self._unconfirmed.popleft()[1], StoreUnavailable(reason))
        self._joining.clear()
        self._unsent.clear()

    async def write_to(self, link: Link) -> NoReturn:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            commands, self._unsent = self._unsent, []
            await link.send([b"".join(commands)])

    async def read_from(self, link: Link) -> NoReturn:
        while True:
            reply = await link.receive()
            if isinstance(reply, Exception):
                self._on_error(reply)
            elif reply[0] == self._MESSAGE:
                if (listener := self._listeners.get(reply[1])) is not None:
                    try:
                        listener.on_message(reply[2])
                    except Exception:
                        logger.exception("A listener failed.")
            elif reply[0] == self._UNSUBSCRIBE:
                self._on_unsubscribed(reply[1])
            else:
                self._confirm()

    def _on_error(self, error: Exception) -> None:
        raise LinkError(f"it refused a listening connection ({error})")

    def _on_unsubscribed(self, name: bytes) -> None:
        pass

    def _confirm(self) -> None:
        name, confirmed = self._unconfirmed.popleft()
        joining = self._joining.get(name)
        # Only from here on, so that a new listener hears nothing meant for the one before it.
        if joining is not None and joining[1] is confirmed:
            self._listeners[name] = self._joining.pop(name)[0]
        settle(confirmed, None)

    def _request(self, name: bytes) -> asyncio.Future[None]:
        confirmed = asyncio.get_running_loop().create_future()
        self._unconfirmed.append((name, confirmed))
        self._send(pack(self._SUBSCRIBE, name) if name else pack("PING"))
        return confirmed

    def _send(self, command: bytes) -> None:
        self._unsent.append(command)
        self._has_unsent.set()


class ShardSubscriptions(Subscriptions):
    """On a cluster's primary, which refuses or ends a subscription whose slot is elsewhere."""

    _SUBSCRIBE, _UNSUBSCRIBE, _MESSAGE = b"ssubscribe", b"sunsubscribe", b"smessage"

    def __init__(self, channel_prefix: str, on_moved: Callable[[], None]) -> None:
        super().__init__(channel_prefix)
        self._on_moved = on_moved

    def unsubscribe(self, channel: str) -> None:
        super().unsubscribe(channel)
        # It too may be refused. With a ping behind it, that is not taken for a later command's.
        self.ping().cancel()

    def _on_error(self, error: Exception) -> None:
        if not isinstance(error, (*REDIRECTS, ClusterDownError)):
            super()._on_error(error)
        if self._unconfirmed[0][0]:
            name, confirmed = self._unconfirmed.popleft()
            if name in self._joining and self._joining[name][1] is confirmed:
                del self._joining[name]
            self._on_unsubscribed(name)
            settle(confirmed, Redirected())

    def _on_unsubscribed(self, name: bytes) -> None:
        # After an unsubscribe of our own, the listener has already gone.
        if self._listeners.pop(name, None):
            self._on_moved()
