"""One WebSocket connection, from its first frame to its last."""

import asyncio
import contextlib

from websockets.exceptions import ConnectionClosed

from holecard.node.codec import to_frame
from holecard.node.dispatch import dispatch, refuse
from holecard.node.node import Node
from holecard.node.visitor import Visitor
from holecard.web.limits import ConnectionAllowance
from holecard.web.wire import Wire
from holecard_protocol.errors import CloseCode, ErrorCode, Refusal
from holecard_protocol.messages import Error
from holecard_protocol.parsing import parse_command

CLOSE_SECONDS = 2

# With CLOSE_SECONDS, under the ten seconds that Docker allows before it kills.
_LAST_ANSWER_SECONDS = 5
_SLOW_DOWN = Refusal(ErrorCode.RATE_LIMITED, "Too many commands. Wait a moment.")
_NOT_TEXT = Error(reply_to=None, code=ErrorCode.BAD_MESSAGE, message="Send JSON in text frames.")
_REASONS = {
    CloseCode.RESTARTING: "The server is restarting. Come back.",
    CloseCode.NODE_FULL: "The server is full. Try again later.",
    CloseCode.NO_HELLO: "Say hello first.",
    CloseCode.BAD_ORIGIN: "Pages from that origin may not connect.",
    CloseCode.TOO_MANY: "Too many connections from your network.",
}


async def close(wire: Wire, code: CloseCode) -> None:
    """A client that has stopped reading would keep a polite close waiting for ever."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await wire.close(code, _REASONS[code])
    wire.abort()


class Connection:
    def __init__(
        self, node: Node, wire: Wire, allowance: ConnectionAllowance, base_url: str
    ) -> None:
        self._node = node
        self._wire = wire
        self._allowance = allowance
        self._visitor = Visitor(wire.send_now, allowance, base_url)
        self._answering = asyncio.Lock()
        self._draining = False

    async def run(self, hello_seconds: float) -> None:
        loop = asyncio.get_running_loop()
        hello_timer = loop.call_later(hello_seconds, self._close_unless_greeted)
        self._node.admit(self._visitor)
        try:
            with contextlib.suppress(ConnectionClosed):
                async for frame in self._wire:
                    if not self._draining:
                        await self._answer(frame)
        finally:
            hello_timer.cancel()
            self._node.dismiss(self._visitor)

    async def drain(self) -> None:
        """Answers the command in hand, then tells the client to come back."""
        self._draining = True
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LAST_ANSWER_SECONDS), self._answering:
                pass
        await close(self._wire, CloseCode.RESTARTING)

    async def _answer(self, frame: str | bytes) -> None:
        within_limit = self._allowance.commands.take()
        command = parse_command(frame) if isinstance(frame, str) else _NOT_TEXT
        if isinstance(command, Error):
            self._visitor.send(to_frame(command))
            self._node.services.metrics.commands.labels("unreadable", command.code).inc()
        elif within_limit:
            async with self._answering:
                await dispatch(self._node, self._visitor, command)
        else:
            refuse(self._node, self._visitor, command, _SLOW_DOWN)
        if not within_limit:
            # Every frame gets its answer, but a flood does not get the event loop.
            await self._allowance.slow_down()

    def _close_unless_greeted(self) -> None:
        if self._visitor.session is None:
            self._node.services.metrics.cut_offs.labels("no_hello").inc()
            self._node.chores.start(close(self._wire, CloseCode.NO_HELLO))
