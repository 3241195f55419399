"""Writing straight to a connection's transport: our only use of what websockets keeps private.

It lets one frame serve a whole table, and lets us cut off a client that has stopped reading,
which `websockets.broadcast` would buffer for without limit.
"""

from functools import lru_cache

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State


@lru_cache(maxsize=1)
def _framed(payload: bytes) -> bytes:
    """A broadcast asks for the same one again and again."""
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


class Wire:
    __slots__ = ("_buffer_limit", "_protocol", "_transport")

    def __init__(self, connection: ServerConnection, buffer_limit: int) -> None:
        self._protocol = connection.protocol
        self._transport = connection.transport
        self._buffer_limit = buffer_limit

    def send(self, payload: bytes) -> None:
        transport = self._transport
        if self._protocol.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._buffer_limit:
            transport.abort()
        else:
            transport.write(_framed(payload))


def abort(connection: ServerConnection) -> None:
    connection.transport.abort()
