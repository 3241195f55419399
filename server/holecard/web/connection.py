"""One WebSocket connection, from its first frame to its last."""

import asyncio
from collections.abc import Callable

from holecard.node import dispatch
from holecard.node.node import Node
from holecard.node.session import Session
from holecard.web.limits import ConnectionAllowance
from holecard.web.websocket import WebSocket
from holecard_protocol.errors import CloseCode


class Connection(Session):
    """A session on a WebSocket."""

    __slots__ = ("_hello_timer", "_node", "_on_end")
    socket: WebSocket

    def __init__(
        self,
        node: Node,
        socket: WebSocket,
        allowance: ConnectionAllowance,
        base_url: str,
        user_agent: str,
    ) -> None:
        super().__init__(socket, allowance, base_url, allowance.address, user_agent)
        self._node = node

    def start(self, hello_seconds: float, on_end: Callable[[], None]) -> None:
        loop, self._on_end = asyncio.get_running_loop(), on_end
        self._hello_timer = loop.call_later(hello_seconds, self._close_unless_greeted)
        self._node.services.metrics.connections.inc()
        self.socket.start(self)

    def on_message(self, message: str | bytes) -> None:
        dispatch.receive(self._node, self, message)

    def drain(self, *, at_once: bool = True) -> None:
        """Tells the client to come back. Unless at once, the command in hand is answered first."""
        if at_once or not self.socket.is_answering:
            self.close(CloseCode.RESTARTING)
        else:
            self.socket.when_answered = self.drain

    def on_end(self) -> None:
        self._hello_timer.cancel()
        self._node.services.metrics.connections.dec()
        self._node.dismiss(self)
        self._on_end()

    def _close_unless_greeted(self) -> None:
        if self.identity is None:
            self._node.services.metrics.cut_offs.labels("no_hello").inc()
            self.close(CloseCode.NO_HELLO)
