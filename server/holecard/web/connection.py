"""One WebSocket connection, from its first frame to its last."""

import asyncio
from collections.abc import Callable
from functools import partial

from holecard.node import dispatch
from holecard.node.node import Node
from holecard.node.session import Session
from holecard.web.limits import ConnectionAllowance
from holecard.web.websocket import WebSocket
from holecard_protocol.errors import CloseCode

_REASONS = {
    CloseCode.RESTARTING: "The server is restarting. Come back.",
    CloseCode.NODE_FULL: "The server is full. Try again later.",
    CloseCode.NO_HELLO: "Say hello first.",
    CloseCode.BAD_ORIGIN: "Pages from that origin may not connect.",
    CloseCode.TOO_MANY: "Too many connections from your network.",
}


def close(socket: WebSocket, code: CloseCode) -> None:
    socket.close(code, _REASONS[code])


class Connection:
    def __init__(
        self, node: Node, socket: WebSocket, allowance: ConnectionAllowance, base_url: str
    ) -> None:
        self.socket = socket
        self._node = node
        self._session = Session(socket.send, socket.read_next, allowance, base_url)

    def start(self, hello_seconds: float, on_end: Callable[[], None]) -> None:
        timer = asyncio.get_running_loop().call_later(hello_seconds, self._close_unless_greeted)
        self._node.services.metrics.connections.inc()
        receive = partial(dispatch.receive, self._node, self._session)
        self.socket.start(receive, partial(self._end, timer, on_end))

    def drain(self, *, at_once: bool = True) -> None:
        """Tells the client to come back. Unless at once, the command in hand is answered first."""
        if at_once or not self.socket.is_answering:
            self._session.stop_watching()
            close(self.socket, CloseCode.RESTARTING)
        else:
            self.socket.when_answered = self.drain

    def _end(self, hello_timer: asyncio.TimerHandle, on_end: Callable[[], None]) -> None:
        hello_timer.cancel()
        self._node.services.metrics.connections.dec()
        self._node.dismiss(self._session)
        on_end()

    def _close_unless_greeted(self) -> None:
        if self._session.identity is None:
            self._node.services.metrics.cut_offs.labels("no_hello").inc()
            close(self.socket, CloseCode.NO_HELLO)
