"""An open WebSocket, on the sans-I/O layer of websockets.

Nearly every frame is one whole text message. Those are read here and written by `writes.py`, so
that one frame serves a whole table. The library gets all the others, and with them every error and
the closing handshake. Frames are parsed only when asked for, so a flood waits in the kernel.
"""

import asyncio
import typing
from collections.abc import Callable, Iterable
from typing import Self

from websockets.frames import CloseCode as StandardCloseCode
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side, State

from holecard.node.metrics import CutOff
from holecard.web.limits import Bucket, Limits, Rate
from holecard.web.writes import Writes
from holecard_protocol.errors import CloseCode

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

CLOSE_SECONDS = 2.0
UNCOUNTED_FRAMES = Rate(200, 10)
"""Pings, pongs and fragments: frames that no limit on commands counts."""

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_EXTRA_LENGTH_BYTES = {126: 2, 127: 8}
_FRAMES_A_TURN = 16
_REASONS = {
    CloseCode.RESTARTING: "The server is restarting. Come back.",
    CloseCode.NODE_FULL: "The server is full. Try again later.",
    CloseCode.NO_HELLO: "Say hello first.",
    CloseCode.BAD_ORIGIN: "Pages from that origin may not connect.",
    CloseCode.SIGNED_OUT: "This device is signed out.",
    CloseCode.BANNED: "You are banned from this site.",
    CloseCode.TOO_MANY: "Too many connections from your network.",
}


class Receiver(typing.Protocol):
    def on_message(self, message: str | bytes) -> None: ...

    def on_end(self) -> None:
        """Comes last."""


class WebSocket(asyncio.Protocol):
    """It takes over a transport whose handshake is done."""

    __slots__ = (
        "_close_timer", "_fragments", "_frame_limit", "_is_backed_up", "_is_lost", "_is_open",
        "_is_paused", "_is_reading", "_library", "_loop", "_on_cut_off", "_receiver",
        "_silent_periods", "_uncounted", "_unparsed", "_writes", "is_answering", "is_writable",
        "transport", "when_answered",
    )  # fmt: skip

    def __init__(
        self,
        transport: asyncio.Transport,
        limits: Limits,
        on_cut_off: Callable[[CutOff], None],
        writes: Writes,
    ) -> None:
        self.is_answering = True
        self.when_answered: Callable[[], None] | None = None
        self.is_writable = True
        self.transport = transport
        self._loop = asyncio.get_running_loop()
        self._writes = writes
        self._is_backed_up = False
        self._frame_limit = limits.frame_bytes
        self._on_cut_off = on_cut_off
        self._library = Protocol(Side.SERVER, max_size=self._frame_limit)
        self._is_open = True
        self._is_lost = False
        self._unparsed = b""
        self._fragments: list[Frame] = []
        self._is_reading = self._is_paused = False
        self._uncounted = Bucket(UNCOUNTED_FRAMES, self._loop.time)
        self._silent_periods = 0
        self._close_timer: asyncio.TimerHandle | None = None
        transport.set_protocol(self)
        transport.set_write_buffer_limits(limits.send_buffer_bytes, limits.send_buffer_bytes)

    def start(self, receiver: Receiver) -> None:
        """After each message, nothing more is read until `read_next`."""
        self._receiver = receiver
        self.read_next()

    def send(self, *payloads: bytes) -> None:
        """Queues text frames. It never waits and never raises."""
        self._writes.add((self,), payloads)

    def send_to_all(self, sockets: Iterable[Self], *payloads: bytes) -> None:
        self._writes.add(sockets, payloads)

    def on_unwritable(self) -> None:
        if self._is_backed_up:
            self._cut_off("not_reading")

    def pause_writing(self) -> None:
        self._is_backed_up, self.is_writable = True, False

    def resume_writing(self) -> None:
        self._is_backed_up, self.is_writable = False, self._is_open

    def read_next(self) -> None:
        self.is_answering = False
        if self.when_answered:
            self.when_answered()
        if (self._unparsed or self._is_lost or self._is_paused) and not self._is_reading:
            self._loop.call_soon(self._read)

    def close(self, code: CloseCode) -> None:
        if self._is_open:
            self._library.send_close(code, _REASONS[code])
            self._follow_library()

    def abort(self) -> None:
        self.transport.abort()

    def keep_alive(self) -> None:
        """Called once a period. It pings after a whole one of silence, and ends after another."""
        self._silent_periods += 1
        if self._silent_periods == 2 and self._is_open:
            self._library.send_ping(b"")
            self._follow_library()
        elif self._silent_periods > 2 and self._is_open:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._silent_periods = 0
        self._unparsed += data
        self._read()
        if len(self._unparsed) > 2 * self._frame_limit and not self.transport.is_closing():
            self._is_paused = True
            self.transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open, self._is_lost = False, True
        self.is_writable = False
        if self._close_timer:
            self._close_timer.cancel()
        # A last command or two still count. A flood does not.
        if len(self._unparsed) > self._frame_limit:
            self._unparsed = b""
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
                self._receiver.on_message(message)
        self._is_reading = False

    def _wait_for_data(self) -> None:
        if self._is_lost:
            self.is_answering = True  # For good, so that the end is told once.
            self._receiver.on_end()
        elif self._is_paused and not self.transport.is_closing():
            self._is_paused = False
            self.transport.resume_reading()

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
        # Mostly one frame is all that came, and then neither slice copies anything.
        frame, self._unparsed = self._unparsed[:end], self._unparsed[end:]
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
            self._library.fail(StandardCloseCode.INVALID_DATA, "Text frames hold UTF-8.")
            self._follow_library()
            return None

    def _follow_library(self) -> None:
        self._writes.flush_one(self)
        for data in self._library.data_to_send():
            if self._is_backed_up:
                self._cut_off("not_reading")
            if self.transport.is_closing():
                break
            if data:
                self.transport.write(data)
            else:
                try:
                    self.transport.write_eof()
                except OSError:
                    # The client has gone. uvloop says so by itself, and asyncio raises.
                    self.transport.abort()
        if self._is_open and self._library.state is not State.OPEN:
            # A client that has stopped reading would keep a polite close waiting for ever.
            self._is_open = False
            self.is_writable = False
            self._close_timer = self._loop.call_later(CLOSE_SECONDS, self.transport.abort)

    def _cut_off(self, reason: CutOff) -> None:
        if not self.transport.is_closing():
            self._on_cut_off(reason)
            self._unparsed = b""
            self.transport.abort()
