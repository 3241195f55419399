"""Outgoing frames wait here until this turn of the event loop is over.

An update and the `ok` after it then share one system call, and the kernel's work for a whole batch
of commits is done in one stretch, which is kinder to the processor's caches.
"""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import Protocol


class Writable(Protocol):
    transport: asyncio.Transport
    is_writable: bool

    def on_unwritable(self) -> None:
        """Frames for it were dropped."""


def text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return b"\x81%c%b" % (size, payload)
    if size < 2**16:
        return b"\x81\x7e%b%b" % (size.to_bytes(2), payload)
    return b"\x81\x7f%b%b" % (size.to_bytes(8), payload)


class Writes:
    def __init__(self, on_flushed: Callable[[float], None]) -> None:
        self._on_flushed = on_flushed
        self._unsent: dict[Writable, bytes] = {}

    def add(self, sockets: Iterable[Writable], payloads: Iterable[bytes]) -> None:
        """The frames are built once, however many sockets get them."""
        unsent, frames = self._unsent, b""
        for payload in payloads:
            frames += text_frame(payload)
        if not unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        for socket in sockets:
            unsent[socket] = unsent[socket] + frames if socket in unsent else frames

    def flush_one(self, socket: Writable) -> None:
        if socket in self._unsent:
            _write([(socket, self._unsent.pop(socket))])

    def _flush(self) -> None:
        began, unsent, self._unsent = time.perf_counter(), self._unsent, {}
        _write(unsent.items())
        self._on_flushed(time.perf_counter() - began)


def _write(unsent: Iterable[tuple[Writable, bytes]]) -> None:
    for socket, frames in unsent:
        try:
            socket.transport.write(frames) if socket.is_writable else socket.on_unwritable()
        except RuntimeError:
            continue  # uvloop raises this for a transport that closed within this turn.
