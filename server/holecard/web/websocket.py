"""An open WebSocket, on the sans-I/O layer of websockets.

Nearly every frame is one whole text message. Those are read and written here, so that one frame
serves a whole table; the library gets all the others, and with them every error and the closing
handshake. Frames are parsed only when asked for, so a flood waits in the kernel.
"""

import asyncio
import time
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
UNCOUNTED_FRAMES = Rate(200, 10)
"""Pings, pongs and fragments: frames that no limit on commands counts."""

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_EXTRA_LENGTH_BYTES = {126: 2, 127: 8}
_FRAMES_A_TURN = 16


@lru_cache(maxsize=8)
def _framed(payloads: tuple[bytes, ...]) -> bytes:
    """A broadcast asks for the same ones again and again."""
    return b"".join(map(_frame, payloads))


def _frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return b"\x81%c%b" % (size, payload)
    if size < 2**16:
        return b"\x81\x7e%b%b" % (size.to_bytes(2), payload)
    return b"\x81\x7f%b%b" % (size.to_bytes(8), payload)


class Writes(list["WebSocket"]):
    """The sockets that have frames to write once this turn of the event loop is over.

    An update and the `ok` after it then share one system call, and the kernel's work for a whole
    batch of commits is done in one stretch, which is kinder to the processor's caches.
    """

    def __init__(self, on_flushed: Callable[[float], None]) -> None:
        self._on_flushed = on_flushed

    def flush(self) -> None:
        began = time.perf_counter()
        for socket in self:
            socket.flush()
        self.clear()
        self._on_flushed(time.perf_counter() - began)


class WebSocket(asyncio.Protocol):
    """It takes over a transport whose handshake is done."""

    def __init__(
        self,
        transport: asyncio.Transport,
        limits: Limits,
        on_cut_off: Callable[[CutOff], None],
        writes: Writes,
    ) -> None:
        self.is_answering = True
        self.when_answered: Callable[[], None] | None = None
        self._loop = asyncio.get_running_loop()
        self._transport = transport
        self._writes = writes
        self._unsent = b""
        self._is_backed_up = False
        self._frame_limit = limits.frame_bytes
        self._on_cut_off = on_cut_off
        self._library = Protocol(Side.SERVER, max_size=self._frame_limit)
        self._is_open = True
        self._is_lost = False
        self._unparsed = bytearray()
        self._fragments: list[Frame] = []
        self._is_reading = self._is_paused = False
        self._uncounted = Bucket(UNCOUNTED_FRAMES, self._loop.time)
        self._silent_periods = 0
        self._timer = self._loop.call_later(KEEPALIVE_SECONDS, self._keep_alive)
        transport.set_protocol(self)
        transport.set_write_buffer_limits(limits.send_buffer_bytes, limits.send_buffer_bytes)

    def start(self, on_message: Callable[[str | bytes], None], on_end: Callable[[], None]) -> None:
        """After each message, nothing more is read until `read_next`. `on_end` comes last."""
        self._on_message, self._on_end = on_message, on_end
        self.read_next()

    def send(self, *payloads: bytes) -> None:
        """Queues text frames. It never waits and never raises."""
        if not self._unsent:
            if not self._writes:
                self._loop.call_soon(self._writes.flush)
            self._writes.append(self)
        self._unsent += _framed(payloads)

    def flush(self) -> None:
        if self._is_backed_up and self._unsent:
            self._cut_off("not_reading")
        elif self._is_open and not self._transport.is_closing():
            self._transport.write(self._unsent)
        self._unsent = b""

    def pause_writing(self) -> None:
        self._is_backed_up = True

    def resume_writing(self) -> None:
        self._is_backed_up = False

    def read_next(self) -> None:
        self.is_answering = False
        if self.when_answered:
            self.when_answered()
        if (self._unparsed or self._is_lost or self._is_paused) and not self._is_reading:
            self._loop.call_soon(self._read)

    def close(self, code: int, reason: str) -> None:
        if self._is_open:
            self._library.send_close(code, reason)
            self._follow_library()

    def abort(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._silent_periods = 0
        self._unparsed += data
        self._read()
        if len(self._unparsed) > 2 * self._frame_limit and not self._transport.is_closing():
            self._is_paused = True
            self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open, self._is_lost = False, True
        self._timer.cancel()
        # A last command or two still count. A flood does not.
        if len(self._unparsed) > self._frame_limit:
            self._unparsed.clear()
        self._read()

    def _read(self) -> None:
        self._is_reading, frames = True, 0
        while not self.is_answering:
            start, end = self._next_frame()
            if not end:
                self._wait_for_data()
                break
            if (frames := frames + 1) > _FRAMES_A_TURN:
                # The other connections get their turn.
                self.is_answering = True
                self._loop.call_soon(self.read_next)
            elif (message := self._take_frame(start, end)) is not None:
                self.is_answering = True
                self._on_message(message)
        self._is_reading = False

    def _wait_for_data(self) -> None:
        if self._is_lost:
            self.is_answering = True  # For good, so that the end is told once.
            self._on_end()
        elif self._is_paused and not self._transport.is_closing():
            self._is_paused = False
            self._transport.resume_reading()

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
        frame = self._unparsed[:end]
        del self._unparsed[:end]
        is_plain = frame[0] == _WHOLE_TEXT and frame[1] & _MASKED and start and not self._fragments
        if is_plain and self._is_open:
            return self._decode(apply_mask(frame[start:], frame[start - 4 : start]))
        self._library.receive_data(frame)
        self._follow_library()
        for event in self._library.events_received():
            if isinstance(event, Frame) and self._library.state is State.OPEN:
                return self._assemble(event)
        return None

    def _assemble(self, frame: Frame) -> str | bytes | None:
        is_first = frame.opcode in (Opcode.TEXT, Opcode.BINARY)
        if not is_first and not self._uncounted.take():
            self._cut_off("frame_flood")
        if is_first or frame.opcode is Opcode.CONT:
            # The library bounds a message's bytes, which empty fragments would never reach.
            self._fragments += [frame] if is_first or frame.data else []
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
        self.flush()
        for data in self._library.data_to_send():
            if self._is_backed_up:
                self._cut_off("not_reading")
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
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
