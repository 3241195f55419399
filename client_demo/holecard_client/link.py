"""One WebSocket, from its opening to its loss."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeAlias

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from holecard_client.composing import compose
from holecard_client.errors import Disconnected
from holecard_client.proxies import explain_failure
from holecard_client.timing import Timing
from holecard_protocol.commands import Ping
from holecard_protocol.commands.base import BaseCommand
from holecard_protocol.messages import Reply, ServerMessage
from holecard_protocol.parsing import parse_server_message

Listener: TypeAlias = Callable[[ServerMessage, BaseCommand | None], None]
"""Gets each message in order, with the command that it answers. It may raise `LinkLost`."""
Parser: TypeAlias = Callable[[bytes], ServerMessage | None]

_MAX_MESSAGE_BYTES = 16 * 1024 * 1024


class LinkLost(Exception):
    """This link is of no more use, but a new one may be."""

    def __init__(self, why: str, close_code: int | None = None) -> None:
        super().__init__(why)
        self.close_code = close_code


class NoAnswer(LinkLost):
    """The attempt to connect was neither taken nor refused."""


class Link:
    """Pairs replies with commands, and ends itself when the server goes silent."""

    def __init__(
        self, socket: ClientConnection, listener: Listener, timing: Timing, parse: Parser
    ) -> None:
        self.fault: Exception | None = None
        self._socket = socket
        self._listener = listener
        self._timing = timing
        self._parse = parse
        self._asked: dict[str, tuple[BaseCommand, asyncio.Future[Reply | None]]] = {}
        self._reader = asyncio.create_task(self._read())
        self._watchdog = asyncio.create_task(self._watch_for_silence())

    @classmethod
    async def open(
        cls, url: str, listener: Listener, timing: Timing, parse: Parser = parse_server_message
    ) -> Self:
        try:
            socket = await connect(
                url,
                compression=None,
                open_timeout=timing.silence,
                close_timeout=1,
                ping_interval=None,
                max_size=_MAX_MESSAGE_BYTES,
            )
        # The last two are for a proxy: SOCKS without its library, or a port that is no number.
        except (OSError, WebSocketException, ImportError, ValueError) as error:
            kind = NoAnswer if isinstance(error, TimeoutError) else LinkLost
            raise kind(explain_failure(url, error)) from None
        return cls(socket, listener, timing, parse)

    @property
    def alive(self) -> bool:
        return self.fault is None

    async def ask(self, command: BaseCommand) -> Reply:
        """The reply, which may be an `error`. Raises `LinkLost`."""
        reply = None
        if self.alive:
            answer: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()
            # It stays until it is answered: the listener must hear of a cancelled `join` too.
            self._asked[command.id] = command, answer
            with suppress(ConnectionClosed):
                await self._socket.send(command.model_dump_json(exclude_none=True))
            reply = await answer
        if reply is None:
            raise LinkLost(str(self.fault), self._socket.close_code)
        return reply

    def when_lost(self, callback: Callable[[], None]) -> None:
        self._reader.add_done_callback(lambda _: callback())

    async def wait_lost(self) -> None:
        await asyncio.wait([self._reader])

    async def close(self) -> None:
        """Raises what ended the link, if a new link would end the same way."""
        self._watchdog.cancel()
        await self._socket.close()
        await asyncio.wait([self._reader, self._watchdog])
        if self.fault and not isinstance(self.fault, LinkLost):
            raise self.fault

    async def _read(self) -> None:
        try:
            while self.alive:
                self._receive(await self._socket.recv(decode=False))
        except ConnectionClosed as closed:
            reason, code = (closed.rcvd.reason, closed.rcvd.code) if closed.rcvd else ("", None)
            self.end(LinkLost(reason or "the connection closed", code))
        except Exception as fault:
            self.end(fault)

    def _receive(self, frame: bytes) -> None:
        try:
            message = self._parse(frame)
        except (ValueError, LookupError, TypeError) as error:
            raise Disconnected("The server sent a message that this client cannot read.") from error
        if isinstance(message, Reply) and message.reply_to in self._asked:
            command, answer = self._asked.pop(message.reply_to)
            if not answer.done():
                answer.set_result(message)
            self._listener(message, command)
        elif message:
            self._listener(message, None)

    async def _watch_for_silence(self) -> None:
        try:
            while True:
                await asyncio.sleep(self._timing.ping_every)
                async with asyncio.timeout(self._timing.silence):
                    await self.ask(compose(Ping))
        except (TimeoutError, LinkLost):
            self.end(LinkLost("the server went silent"))

    def end(self, fault: Exception) -> None:
        if not self.alive:
            return
        self.fault = fault
        # A polite close would wait for a silent server, and deliver what is still buffered.
        self._socket.transport.abort()
        for _, answer in self._asked.values():
            if not answer.done():
                answer.set_result(None)
        self._asked.clear()
