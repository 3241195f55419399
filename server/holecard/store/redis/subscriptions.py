"""The channels that a node listens to, kept across connections."""

import asyncio
import logging
from collections import deque
from typing import NoReturn

from holecard.store.interface import Listener, StoreUnavailable, settle
from holecard.store.redis.link import Link, LinkError, pack

logger = logging.getLogger(__name__)


class Subscriptions:
    """Redis answers a connection's commands in order, which pairs each with its confirmation."""

    def __init__(self, channel_prefix: str, refusal: str) -> None:
        self._prefix = channel_prefix
        self._refusal: str | None = refusal
        self._listeners: dict[bytes, Listener] = {}
        self._joining: dict[bytes, tuple[Listener, asyncio.Future[None]]] = {}
        self._unconfirmed: deque[asyncio.Future[None]] = deque()
        self._unsent: list[bytes] = []
        self._has_unsent = asyncio.Event()

    async def subscribe(self, channel: str, listener: Listener) -> None:
        if self._refusal is not None:
            raise StoreUnavailable(self._refusal)
        name = (self._prefix + channel).encode()
        confirmed = self._request(pack("SUBSCRIBE", name))
        joining = self._joining[name] = (listener, confirmed)
        try:
            await confirmed
        except asyncio.CancelledError:
            if self._joining.get(name) is joining or self._listeners.get(name) is listener:
                self.unsubscribe(channel)
            raise

    def unsubscribe(self, channel: str) -> None:
        name = (self._prefix + channel).encode()
        self._listeners.pop(name, None)
        self._joining.pop(name, None)
        self._send(pack("UNSUBSCRIBE", name))

    def has(self, channel: str) -> bool:
        return (self._prefix + channel).encode() in self._listeners

    def ping(self) -> asyncio.Future[None]:
        return self._request(pack("PING"))

    def restore(self) -> asyncio.Future[None]:
        """Start a new connection with the channels of the last. Done when all are confirmed."""
        self._unsent.clear()
        for name in self._listeners:
            self._request(pack("SUBSCRIBE", name)).cancel()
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
            settle(self._unconfirmed.popleft(), StoreUnavailable(reason))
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
                raise LinkError(f"it refused a listening connection ({reply})")
            kind = reply[0]
            if kind == b"message":
                if (listener := self._listeners.get(reply[1])) is not None:
                    try:
                        listener.on_message(reply[2])
                    except Exception:
                        logger.exception("A listener failed.")
            elif kind != b"unsubscribe":
                self._confirm(reply[1] if kind == b"subscribe" else b"")

    def _confirm(self, name: bytes) -> None:
        confirmed = self._unconfirmed.popleft()
        joining = self._joining.get(name)
        # Only from here on, so that a new listener hears nothing meant for the one before it.
        if joining is not None and joining[1] is confirmed:
            self._listeners[name] = self._joining.pop(name)[0]
        settle(confirmed, None)

    def _request(self, command: bytes) -> asyncio.Future[None]:
        confirmed = asyncio.get_running_loop().create_future()
        self._unconfirmed.append(confirmed)
        self._send(command)
        return confirmed

    def _send(self, command: bytes) -> None:
        self._unsent.append(command)
        self._has_unsent.set()
