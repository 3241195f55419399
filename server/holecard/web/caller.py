"""A socket that has not become a WebSocket: its HTTP requests, one after another.

The page is many small files, and keeping the connection saves a phone a round trip on each.
"""

import asyncio
from typing import Protocol, cast

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from holecard.node.metrics import CutOff

MAX_REQUEST_BYTES = 32 * 1024
REQUEST_SECONDS = 10.0
"""To send a request, counted from the last response, and to read the next one."""

_END_OF_REQUEST = b"\r\n\r\n"


class Reception(Protocol):
    def on_call(self, caller: "Caller") -> None: ...

    def on_request(self, caller: "Caller", request: Request) -> None: ...

    def on_cut_off(self, reason: CutOff) -> None: ...

    def on_hang_up(self, caller: "Caller") -> None: ...


class Caller(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, reception: Reception) -> None:
        self._reception = reception
        self._unread = bytearray()
        self._is_being_served = False
        self._is_behind = False
        self._has_said_all = False
        self._timer: asyncio.TimerHandle | None = None

    @property
    def peer(self) -> str:
        """Empty for one that has already gone."""
        address = self.transport.get_extra_info("peername")
        return address[0] if address else ""

    def respond(self, request: Request, response: Response) -> None:
        if self.transport.is_closing():
            return
        wishes = ",".join(request.headers.get_all("Connection")).lower()
        stays = (
            request.protocol == "HTTP/1.1" and "close" not in wishes and response.status_code < 400
        )
        if not stays and "Connection" not in response.headers:
            response.headers["Connection"] = "close"
        self.transport.write(response.serialize())
        self._is_being_served = False
        self._restart_timer()
        if stays:
            self._read_on()
        else:
            self.transport.close()

    def upgrade(self, request: Request) -> bytes | None:
        """Answers the handshake. Returns what followed it, or None if it was refused."""
        response = ServerProtocol().accept(request)
        if response.status_code != 101:
            self.respond(request, response)
            return None
        self._stop_timer()
        self.transport.write(response.serialize())
        return bytes(self._unread)

    def cut_off(self, reason: CutOff) -> None:
        self._reception.on_cut_off(reason)
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._restart_timer()
        self._reception.on_call(self)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if len(self._unread) > MAX_REQUEST_BYTES:
            self.cut_off("long_request")
        else:
            self._read_on()

    def eof_received(self) -> bool:
        """The socket stays open until what was asked has been answered."""
        self._has_said_all = True
        self._read_on()
        return True

    def pause_writing(self) -> None:
        self._is_behind = True

    def resume_writing(self) -> None:
        self._is_behind = False
        self._read_on()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        self._reception.on_hang_up(self)

    def _read_on(self) -> None:
        if self._is_being_served or self._is_behind or self.transport.is_closing():
            return
        head, end, self._unread = self._unread.partition(_END_OF_REQUEST)
        if not end:
            self._unread = head
            if self._has_said_all:
                self.transport.close()
            return
        parser = ServerProtocol()
        parser.receive_data(head + end)
        match parser.events_received():
            case [Request() as request]:
                self._is_being_served = True
                self._reception.on_request(self, request)
            case _:
                self.transport.writelines([data for data in parser.data_to_send() if data])
                self.transport.close()

    def _restart_timer(self) -> None:
        self._stop_timer()
        self._timer = asyncio.get_running_loop().call_later(REQUEST_SECONDS, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
