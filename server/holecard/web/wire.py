"""A connection at the level of bytes: our only use of what websockets keeps private.

It lets one frame serve a whole table, and it bounds what the library does not: the size of a
request, the bytes parsed in one turn of the event loop, the frames that carry no command, and what
is buffered for a client that has stopped reading.
"""

import asyncio
from functools import lru_cache
from typing import Any, Protocol

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import Event, State

from holecard.node.metrics import CutOff
from holecard.web.limits import Bucket, Rate

MAX_REQUEST_BYTES = 32 * 1024
EMPTY_HANDED_FRAMES = Rate(200, 10)
"""Pings, pongs and fragments. The library answers or keeps them without asking us."""

# One read can bring 40,000 tiny frames, and nobody else plays while they are parsed.
_BYTES_A_TURN = 2048
_EMPTY_HANDED = frozenset({Opcode.PING, Opcode.PONG, Opcode.CONT})


class Doorkeeper(Protocol):
    def on_open(self, wire: "Wire") -> None: ...

    def on_cut_off(self, reason: CutOff) -> None: ...

    def on_lost(self, wire: "Wire") -> None: ...


@lru_cache(maxsize=1)
def _framed(payload: bytes) -> bytes:
    """A broadcast asks for the same one again and again."""
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


class Wire(ServerConnection):
    def __init__(self, *args: Any, keeper: Doorkeeper, buffer_limit: int, **options: Any) -> None:
        super().__init__(*args, **options)
        self._keeper = keeper
        self._buffer_limit = buffer_limit
        self._request_bytes = 0
        self._empty_handed = Bucket(EMPTY_HANDED_FRAMES, self.loop.time)
        self._unparsed = bytearray()
        self._next_turn: asyncio.Handle | None = None

    def send_now(self, payload: bytes) -> None:
        """Writes a text frame. It never waits and never raises."""
        if self.protocol.state is State.OPEN and self._takes_more():
            self.transport.write(_framed(payload))

    def never_wait_for_reader(self) -> None:
        """A keep-alive ping would wait for a full buffer to empty before it starts its clock."""
        self.transport.set_write_buffer_limits(2**30)

    def abort(self) -> None:
        self.transport.abort()

    def cut_off(self, reason: CutOff) -> None:
        if not self.transport.is_closing():
            self._keeper.on_cut_off(reason)
            self.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.recv_messages.resume = self._parse_soon
        self._keeper.on_open(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._keeper.on_lost(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if len(data) <= _BYTES_A_TURN and not self._unparsed:
            self._parse(data)
        else:
            self._unparsed += data
            self.transport.pause_reading()
            self._parse_soon()

    def process_event(self, event: Event) -> None:
        is_empty_handed = isinstance(event, Frame) and event.opcode in _EMPTY_HANDED
        if is_empty_handed and self._takes_more() and not self._empty_handed.take():
            self.cut_off("frame_flood")
        super().process_event(event)

    def _parse(self, data: bytes) -> None:
        super().data_received(data)
        if self.request is None:
            self._request_bytes += len(data)
            if self._request_bytes > MAX_REQUEST_BYTES:
                self.cut_off("long_request")

    def _parse_soon(self) -> None:
        if self._next_turn is None:
            self._next_turn = self.loop.call_soon(self._parse_some)

    def _parse_some(self) -> None:
        self._next_turn = None
        if self._unparsed and self._wants_frames():
            piece = bytes(self._unparsed[:_BYTES_A_TURN])
            del self._unparsed[:_BYTES_A_TURN]
            self._parse(piece)
        if self._wants_frames():
            if self._unparsed:
                self._parse_soon()
            else:
                self.transport.resume_reading()

    def _wants_frames(self) -> bool:
        return not (self.recv_messages.paused or self.transport.is_closing())

    def _takes_more(self) -> bool:
        if self.transport.is_closing():
            return False
        if self.transport.get_write_buffer_size() > self._buffer_limit:
            self.cut_off("not_reading")
            return False
        return True
