"""An HTTP/1.1 connection, on h11, until it closes or becomes a WebSocket.

Every request gets a response: a proxy takes a node that hangs up for one that is down.
"""

import asyncio
import contextlib
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple, Protocol, cast

import h11
from websockets import Headers, InvalidHeader, ServerProtocol, http11

from holecard.node.metrics import CutOff

MAX_REQUEST_BYTES = 32 * 1024
REQUEST_SECONDS = 10.0
"""To read the last response and send the next request."""


class Request(NamedTuple):
    method: str
    path: str
    headers: Headers
    body: bytearray
    query: str = ""


class Response(NamedTuple):
    status: int
    body: bytes = b""
    content_type: str = "text/plain; charset=utf-8"
    headers: Mapping[str, str] = {}


class Handler(Protocol):
    def on_connect(self, http: "HttpConnection") -> None: ...

    def on_request(self, http: "HttpConnection", request: Request) -> None:
        """Leads to one call of `respond` or `upgrade`, now or later."""

    def on_cut_off(self, reason: CutOff) -> None: ...

    def on_disconnect(self, http: "HttpConnection") -> None: ...


class HttpConnection(asyncio.Protocol):
    transport: asyncio.Transport
    peer: str
    """Empty for a client that has already gone."""

    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._parser = h11.Connection(h11.SERVER, max_incomplete_event_size=MAX_REQUEST_BYTES)
        self._request: Request | None = None
        self._request_bytes = 0
        self._is_writable = True
        self._is_closing = False
        self._timer = asyncio.get_running_loop().call_later(REQUEST_SECONDS, self._time_out)

    def respond(self, response: Response) -> None:
        if self._is_closing or self.transport.is_closing():
            return
        status, body, content_type, extra = response
        headers = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff", **extra}
        if body:
            headers |= {"Content-Type": content_type, "Content-Length": str(len(body))}
        if status >= 400:
            headers["Connection"] = "close"
        send, reason = self._parser.send, HTTPStatus(status).phrase
        data = send(h11.Response(status_code=status, reason=reason, headers=[*headers.items()]))
        if body and not (self._request and self._request.method == "HEAD"):
            data += send(h11.Data(body))
        self.transport.write(data + send(h11.EndOfMessage()))
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(REQUEST_SECONDS, self._time_out)
        if self._parser.our_state is self._parser.their_state is h11.DONE:
            self._parser.start_next_cycle()
            self._request = None
            self._read_on()
        else:
            self._close()

    def upgrade(self, request: Request) -> bytes | None:
        """Answers a WebSocket handshake. Returns what followed it, or None if it was refused."""
        answer = ServerProtocol().accept(http11.Request(request.path, request.headers))
        if answer.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            why = bytes(answer.body)
            self.respond(Response(answer.status_code, why, headers={"Upgrade": "websocket"}))
            return None
        self._timer.cancel()
        self.transport.write(answer.serialize())
        return self.unread()

    def unread(self) -> bytes:
        """What has arrived beyond the request in hand."""
        return self._parser.trailing_data[0]

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or [""])[0]
        self._handler.on_connect(self)

    def data_received(self, data: bytes) -> None:
        if not self._is_closing:
            self._parser.receive_data(data)
            self._read_on()

    def eof_received(self) -> bool:
        """The socket stays open until what was asked has been answered."""
        self.data_received(b"")
        return not self._is_closing

    def pause_writing(self) -> None:
        self._is_writable = False

    def resume_writing(self) -> None:
        self._is_writable = True
        self._read_on()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._handler.on_disconnect(self)

    def _read_on(self) -> None:
        if self._is_closing:
            return
        if not self._is_writable or self._parser.their_state not in (h11.IDLE, h11.SEND_BODY):
            # Further requests wait in the kernel until this one's response is on its way.
            self.transport.pause_reading()
            return
        self.transport.resume_reading()
        try:
            request = self._next_request()
        except InvalidHeader:
            self.respond(Response(400, b"A header holds a control character.\n"))
        except h11.RemoteProtocolError as error:
            status, text = error.error_status_hint, "This is not a valid HTTP/1.1 request.\n"
            if status in (413, 431):
                self._handler.on_cut_off("long_request")
                text = f"A request may have {MAX_REQUEST_BYTES} bytes at most.\n"
            self.respond(Response(status, text.encode()))
        else:
            if request:
                self._handler.on_request(self, request)

    def _next_request(self) -> Request | None:
        """None until all of it has arrived."""
        while True:
            match self._parser.next_event():
                case h11.Request() as head:
                    path, _, query = head.target.decode().partition("?")
                    method = head.method.decode()
                    self._request = Request(method, path, Headers(), bytearray(), query)
                    self._request_bytes = len(head.target)
                    for name, value in head.headers:
                        self._request.headers[name.decode()] = value.decode("latin-1")
                        self._request_bytes += len(name) + len(value)
                    if self._request_bytes > MAX_REQUEST_BYTES:
                        raise h11.RemoteProtocolError("Long head", 431)
                    if self._parser.they_are_waiting_for_100_continue:
                        go_on = h11.InformationalResponse(status_code=100, headers=[])
                        self.transport.write(self._parser.send(go_on))
                case h11.Data() as part if self._request:
                    self._request.body.extend(part.data)
                    if self._request_bytes + len(self._request.body) > MAX_REQUEST_BYTES:
                        raise h11.RemoteProtocolError("Long body", 413)
                case h11.EndOfMessage():
                    return self._request
                case h11.ConnectionClosed():
                    self.transport.close()
                    return None
                case _:
                    return None

    def _close(self) -> None:
        """Closing over unread input would reset the connection, and could lose the response."""
        self._is_closing = True
        if self._parser.trailing_data[1]:
            self.transport.close()
            return
        self.transport.resume_reading()
        with contextlib.suppress(OSError):
            self.transport.write_eof()

    def _time_out(self) -> None:
        has_begun = self._request or self._parser.trailing_data[0]
        if has_begun and self._is_writable and not self._is_closing:
            self.respond(Response(408, b"The request took too long.\n"))
        else:
            self.transport.abort()
