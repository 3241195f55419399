"""A client's connection in memory, with as much of a WebSocket as the Python client uses."""

import asyncio
import contextvars

from websockets.exceptions import ConnectionClosed

from tests.faults.simulation.weather import Lane


class Socket:
    close_code = None

    def __init__(self, weather):
        loop = asyncio.get_running_loop()
        self.transport = self
        self._weather = weather
        self._up, self._down = (Lane(loop, weather, contextvars.Context()) for _ in range(2))
        self._for_node, self._for_client = asyncio.Queue(), asyncio.Queue()
        self._is_open = True
        self._passes_replies = True

    async def send(self, frame):
        if not self._is_open:
            raise ConnectionClosed(None, None)
        self._up.send(self._for_node.put_nowait, frame)
        if self._weather.strikes("client link cut"):
            self.abort()
        elif self._weather.strikes("client link silent"):
            self._passes_replies = False

    async def recv(self, decode=None):
        if (frame := await self._for_client.get()) is None:
            raise ConnectionClosed(None, None)
        return frame

    async def close(self):
        self.abort()

    def abort(self):
        """As with TCP, the node still reads what was sent before, however late it gets to it."""
        if self._is_open:
            self._is_open = False
            self._up.send(self._for_node.put_nowait, None)
            self._down.send(self._for_client.put_nowait, None)

    @property
    def is_sound(self):
        return self._is_open and self._passes_replies

    def send_to_client(self, *frames):
        for frame in frames if self.is_sound else ():
            self._down.send(self._for_client.put_nowait, frame)

    async def next_for_node(self):
        """None at the end."""
        return await self._for_node.get()


class NodeEnd:
    def __init__(self, socket, read_next):
        self.send, self.read_next = socket.send_to_client, read_next
        self._socket = socket

    def close(self, code):
        self._socket.close_code = code
        self._socket.abort()

    def send_to_all(self, sockets, *frames):
        for socket in sockets:
            socket.send(*frames)
