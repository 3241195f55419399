"""One bot's connection.

The Python client would hide a lost connection by mending it, and would build the whole table for
every seat. This one reports the loss, and reads only the head of most messages.
"""

import asyncio
import contextlib
import secrets
import time
from typing import Any, Protocol

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from holecard_protocol import PROTOCOL_VERSION
from holecard_protocol.errors import CloseCode, ErrorCode, Refusal

PATIENCE_SECONDS = 15


class Lost(Exception):
    """The connection is of no more use. The message says why."""


class _Head(msgspec.Struct):
    type: str
    reply_to: str | None = None
    seq: int | None = None


_read_head = msgspec.json.Decoder(_Head).decode


class Listener(Protocol):
    def on_news(self, guest: "Guest", frame: bytes) -> None:
        """An update, a snapshot or `detached`. It may raise `ValueError` or `LookupError`."""

    def on_lost(self, guest: "Guest") -> None: ...


class Guest:
    def __init__(self, url: str, listener: Listener) -> None:
        self.seq = -1
        self.heard_at = 0.0
        """When it reached `seq`."""
        self.fault: Exception | None = None
        self._url = url
        self._listener = listener
        self._token: str | None = None
        self._socket: ClientConnection | None = None
        self._reader: asyncio.Task[None] | None = None
        self._asked = ""
        self._answer: asyncio.Future[bytes | None] | None = None

    async def connect(self) -> None:
        """As the same player, if it has connected before."""
        await self.close()
        try:
            self._socket = await connect(
                self._url,
                compression=None,
                open_timeout=PATIENCE_SECONDS,
                close_timeout=1,
                ping_interval=None,
            )
        except (OSError, WebSocketException) as error:
            raise Lost(str(error) or "it did not answer") from error
        self.fault = None
        self._reader = asyncio.create_task(self._read(self._socket))
        welcome = await self.ask("hello", protocol=PROTOCOL_VERSION, token=self._token)
        self._token = welcome.get("token")

    async def ask(self, command: str, **fields: object) -> dict[str, Any]:
        """One at a time. Raises `Refusal` or `Lost`."""
        assert self._socket
        frame = None
        if not self.fault:
            self._answer = asyncio.get_running_loop().create_future()
            self._asked = secrets.token_hex(12)
            sent = msgspec.json.encode({"type": command, "id": self._asked, **fields})
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    with contextlib.suppress(ConnectionClosed):
                        await self._socket.send(sent, text=True)
                    frame = await self._answer
            except TimeoutError:
                self.give_up(Lost(f"no answer in {PATIENCE_SECONDS} s"))
        if frame is None:
            assert self.fault
            raise self.fault
        reply: dict[str, Any] = msgspec.json.decode(frame)
        if reply["type"] == "error":
            raise Refusal(str(reply.get("code")), str(reply.get("message")))
        return reply

    def give_up(self, fault: Exception) -> None:
        if self._socket and not self.fault:
            self.fault = fault
            self._socket.transport.abort()
            self._settle(None)
            self._listener.on_lost(self)

    async def close(self) -> None:
        if self._socket and self._reader:
            self._reader.cancel()
            await self._socket.close()

    async def _read(self, socket: ClientConnection) -> None:
        try:
            while True:
                self._receive(await socket.recv(decode=False))
        except ConnectionClosed as closed:
            reason = (closed.rcvd and closed.rcvd.reason) or "the connection closed"
            is_limit = closed.rcvd and closed.rcvd.code == CloseCode.TOO_MANY
            self.give_up(Refusal(ErrorCode.RATE_LIMITED, reason) if is_limit else Lost(reason))
        except (msgspec.DecodeError, ValueError, LookupError):
            self.give_up(Lost("it does not speak Holecard's protocol"))

    def _receive(self, frame: bytes) -> None:
        head = _read_head(frame)
        if head.type == "snapshot":
            head.seq = int(msgspec.json.decode(frame)["table"]["seq"])
        if head.type in ("update", "snapshot", "detached"):
            self.seq, self.heard_at = self.seq if head.seq is None else head.seq, time.monotonic()
            self._listener.on_news(self, frame)
        if head.reply_to == self._asked:
            self._settle(frame)

    def _settle(self, frame: bytes | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(frame)
