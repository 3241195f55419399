"""One WebSocket connection, from its first frame to its last."""

import asyncio

from holecard.node.codec import to_frame
from holecard.node.dispatch import dispatch, refuse
from holecard.node.node import Node
from holecard.node.visitor import Visitor
from holecard.web.limits import ConnectionAllowance
from holecard.web.wire import Wire
from holecard_protocol.errors import CloseCode, ErrorCode, Refusal
from holecard_protocol.messages import Error
from holecard_protocol.parsing import parse_command

_SLOW_DOWN = Refusal(ErrorCode.RATE_LIMITED, "Too many commands. Wait a moment.")
_NOT_TEXT = Error(reply_to=None, code=ErrorCode.BAD_MESSAGE, message="Send JSON in text frames.")
_REASONS = {
    CloseCode.RESTARTING: "The server is restarting. Come back.",
    CloseCode.NODE_FULL: "The server is full. Try again later.",
    CloseCode.NO_HELLO: "Say hello first.",
    CloseCode.BAD_ORIGIN: "Pages from that origin may not connect.",
    CloseCode.TOO_MANY: "Too many connections from your network.",
}


def close(wire: Wire, code: CloseCode) -> None:
    wire.close(code, _REASONS[code])


class Connection:
    def __init__(
        self, node: Node, wire: Wire, allowance: ConnectionAllowance, base_url: str
    ) -> None:
        self._node = node
        self._wire = wire
        self._allowance = allowance
        self._visitor = Visitor(wire.send, allowance, base_url)
        self._is_answering = False
        self._is_draining = False

    async def run(self, hello_seconds: float) -> None:
        loop = asyncio.get_running_loop()
        hello_timer = loop.call_later(hello_seconds, self._close_unless_greeted)
        self._node.admit(self._visitor)
        try:
            while (frame := await self._wire.receive()) is not None:
                self._is_answering = True
                await self._answer(frame)
                self._is_answering = False
                if self._is_draining:
                    self.drain()
        finally:
            hello_timer.cancel()
            self._node.dismiss(self._visitor)

    def drain(self, *, at_once: bool = False) -> None:
        """Tells the client to come back, once the command in hand is answered."""
        self._is_draining = True
        if at_once or not self._is_answering:
            self._visitor.stop_watching()
            close(self._wire, CloseCode.RESTARTING)

    async def _answer(self, frame: str | bytes) -> None:
        within_limit = self._allowance.commands.take()
        command = parse_command(frame) if isinstance(frame, str) else _NOT_TEXT
        if command.type == "error":
            self._visitor.send(to_frame(command))
            self._node.services.metrics.commands.labels("unreadable", command.code).inc()
        elif within_limit:
            await dispatch(self._node, self._visitor, command)
        else:
            refuse(self._node, self._visitor, command, _SLOW_DOWN)
        if not within_limit:
            # Every frame gets its answer, but a flood does not get the event loop.
            await self._allowance.slow_down()

    def _close_unless_greeted(self) -> None:
        if self._visitor.session is None:
            self._node.services.metrics.cut_offs.labels("no_hello").inc()
            close(self._wire, CloseCode.NO_HELLO)
