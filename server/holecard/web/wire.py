"""An open WebSocket, on the sans-I/O layer of websockets.

Nearly every frame is one whole text message. Those are read and written here, so that one frame
serves a whole table; the library gets all the others, and with them every error and the closing
handshake. Frames are parsed only when asked for, so a flood waits in the kernel.
"""

import asyncio
from collections.abc import Callable
from functools import lru_cache

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from holecard.node.metrics import CutOff
from holecard.web.limits import Bucket, Limits, Rate

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

KEEPALIVE_SECONDS = 20.0
CLOSE_SECONDS = 2.0
EMPTY_HANDED_FRAMES = Rate(200, 10)
"""Pings, pongs and fragments: frames that no limit on commands counts."""

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_EXTRA_LENGTH_BYTES = {126: 2, 127: 8}
_FRAMES_A_TURN = 16


@lru_cache(maxsize=8)
def _framed(payloads: tuple[bytes, ...]) -> bytes:
    """A broadcast asks for the same ones again and again."""
    parts = []
    for payload in payloads:
        size = len(payload)
        if size < 126:
            parts.append(b"\x81%c%b" % (size, payload))
        elif size < 2**16:
            parts.append(b"\x81\x7e%b%b" % (size.to_bytes(2), payload))
        else:
            parts.append(b"\x81\x7f%b%b" % (size.to_bytes(8), payload))
    return b"".join(parts)


class Wire(asyncio.Protocol):
    """It takes over a transport whose handshake is done."""

    def __init__(
        self,
        transport: asyncio.Transport,
        limits: Limits,
        on_cut_off: Callable[[CutOff], None],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._transport = transport
        self._buffer_limit = limits.send_buffer_bytes
        self._frame_limit = limits.frame_bytes
        self._on_cut_off = on_cut_off
        self._library = Protocol(Side.SERVER, max_size=self._frame_limit)
        self._is_open = True
        self._is_lost = False
        self._unparsed = bytearray()
        self._fragments: list[Frame] = []
        self._frames_this_turn = 0
        self._empty_handed = Bucket(EMPTY_HANDED_FRAMES, self._loop.time)
        self._arrival: asyncio.Future[None] | None = None
        self._silent_periods = 0
        self._timer = self._loop.call_later(KEEPALIVE_SECONDS, self._keep_alive)
        transport.set_protocol(self)

    def send(self, *payloads: bytes) -> None:
        """Writes text frames, in one piece. It never waits and never raises."""
        if self._is_open:
            self._write(_framed(payloads))

    async def receive(self) -> str | bytes | None:
        """The next message, or None once the connection has ended."""
        while True:
            start, end = self._next_frame() if self._unparsed else (0, 0)
            if not end:
                if self._is_lost:
                    return None
                self._frames_this_turn = 0
                self._transport.resume_reading()
                self._arrival = self._loop.create_future()
                await self._arrival
            elif self._frames_this_turn >= _FRAMES_A_TURN:
                self._frames_this_turn = 0
                await asyncio.sleep(0)
            elif (message := self._take_frame(start, end)) is not None:
                return message

    def close(self, code: int, reason: str) -> None:
        if self._is_open:
            self._library.send_close(code, reason)
            self._follow_library()

    def abort(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._silent_periods = 0
        self._unparsed += data
        if len(self._unparsed) > 2 * self._frame_limit:
            self._transport.pause_reading()
        self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open, self._is_lost = False, True
        self._timer.cancel()
        # A last command or two still count. A flood does not.
        if len(self._unparsed) > self._frame_limit:
            self._unparsed.clear()
        self._wake()

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    def _next_frame(self) -> tuple[int, int]:
        """Where its payload starts and ends. Both are 0 until all of it has arrived."""
        data = self._unparsed
        if len(data) < 2:
            return 0, 0
        size, start = data[1] & ~_MASKED, 6 if data[1] & _MASKED else 2
        if size >= 126:
            extra = _EXTRA_LENGTH_BYTES[size]
            size, start = int.from_bytes(data[2 : 2 + extra]), start + extra
        if size > self._frame_limit and len(data) >= start:
            return 0, start  # The library refuses it on its header.
        return (start, start + size) if len(data) >= start + size else (0, 0)

    def _take_frame(self, start: int, end: int) -> str | bytes | None:
        self._frames_this_turn += 1
        frame = self._unparsed[:end]
        del self._unparsed[:end]
        is_plain = frame[0] == _WHOLE_TEXT and frame[1] & _MASKED and start and not self._fragments
        if is_plain and self._library.state is State.OPEN:
            return self._decode(apply_mask(frame[start:], frame[start - 4 : start]))
        self._library.receive_data(frame)
        self._follow_library()
        for event in self._library.events_received():
            if isinstance(event, Frame) and self._library.state is State.OPEN:
                return self._assemble(event)
        return None

    def _assemble(self, frame: Frame) -> str | bytes | None:
        is_first = frame.opcode in (Opcode.TEXT, Opcode.BINARY)
        if not is_first and not self._empty_handed.take():
            self._cut_off("frame_flood")
        if is_first or frame.opcode is Opcode.CONT:
            self._fragments.append(frame)
            if frame.fin:
                fragments, self._fragments = self._fragments, []
                data = b"".join(fragment.data for fragment in fragments)
                return self._decode(data) if fragments[0].opcode is Opcode.TEXT else data
        return None

    def _decode(self, data: bytes) -> str | None:
        try:
            return data.decode()
        except UnicodeDecodeError:
            self._library.fail(CloseCode.INVALID_DATA, "Text frames hold UTF-8.")
            self._follow_library()
            return None

    def _follow_library(self) -> None:
        for data in self._library.data_to_send():
            if data:
                self._write(data)
            elif not self._transport.is_closing():
                try:
                    self._transport.write_eof()
                except OSError:
                    # The client has gone. uvloop says so by itself, and asyncio raises.
                    self._transport.abort()
        if self._is_open and self._library.state is not State.OPEN:
            # A client that has stopped reading would keep a polite close waiting for ever.
            self._is_open = False
            self._timer.cancel()
            self._timer = self._loop.call_later(CLOSE_SECONDS, self._transport.abort)

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._buffer_limit:
            self._cut_off("not_reading")
        else:
            transport.write(data)

    def _keep_alive(self) -> None:
        """A ping after one whole period of silence, and the end after another."""
        self._silent_periods += 1
        if self._silent_periods > 2:
            self._transport.abort()
            return
        if self._silent_periods == 2:
            self._library.send_ping(b"")
            self._follow_library()
        self._timer = self._loop.call_later(KEEPALIVE_SECONDS, self._keep_alive)

    def _cut_off(self, reason: CutOff) -> None:
        if not self._transport.is_closing():
            self._on_cut_off(reason)
            self._unparsed.clear()
            self._transport.abort()
