"""One WebSocket connection, from its first frame to its last."""

import asyncio
import contextlib

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from holecard.node.codec import to_frame
from holecard.node.dispatch import dispatch, refuse
from holecard.node.node import Node
from holecard.node.visitor import Visitor
from holecard.web.limits import Bucket, Limits
from holecard.web.wire import abort
from holecard_protocol.errors import CloseCode, ErrorCode, Refusal
from holecard_protocol.messages import Error
from holecard_protocol.parsing import parse_command

CLOSE_SECONDS = 2

_SLOW_DOWN = Refusal(ErrorCode.RATE_LIMITED, "Too many commands. Wait a moment.")
_OVER_LIMIT_PAUSE_SECONDS = 0.002
_NOT_TEXT = Error(reply_to=None, code=ErrorCode.BAD_MESSAGE, message="Send JSON in text frames.")


async def close(socket: ServerConnection, code: CloseCode, reason: str) -> None:
    """A client that has stopped reading would keep a polite close waiting for ever."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await socket.close(code, reason)
    abort(socket)


class Connection:
    def __init__(
        self, node: Node, socket: ServerConnection, visitor: Visitor, limits: Limits
    ) -> None:
        self._node = node
        self._socket = socket
        self._visitor = visitor
        self._hello_seconds = limits.hello_seconds
        self._commands = Bucket(limits.commands)
        self._answering = asyncio.Lock()
        self._draining = False

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        hello_timer = loop.call_later(self._hello_seconds, self._close_unless_greeted)
        self._node.admit(self._visitor)
        try:
            with contextlib.suppress(ConnectionClosed):
                async for frame in self._socket:
                    async with self._answering:
                        if not self._draining:
                            await self._answer(frame)
        finally:
            hello_timer.cancel()
            self._node.dismiss(self._visitor)

    async def drain(self) -> None:
        """Answers the command in hand, then tells the client to come back."""
        self._draining = True
        async with self._answering:
            pass
        await close(self._socket, CloseCode.RESTARTING, "The server is restarting. Come back.")

    async def _answer(self, frame: str | bytes) -> None:
        within_limit = self._commands.take()
        command = parse_command(frame) if isinstance(frame, str) else _NOT_TEXT
        if isinstance(command, Error):
            self._visitor.send(to_frame(command))
            self._node.services.metrics.commands.labels("unreadable", command.code).inc()
        elif within_limit:
            await dispatch(self._node, self._visitor, command)
        else:
            refuse(self._node, self._visitor, command, _SLOW_DOWN)
        if not within_limit:
            # Every frame gets its answer, but a flood does not get the event loop.
            await asyncio.sleep(_OVER_LIMIT_PAUSE_SECONDS)

    def _close_unless_greeted(self) -> None:
        if self._visitor.session is None:
            self._node.chores.start(close(self._socket, CloseCode.NO_HELLO, "Say hello first."))
