"""The listening socket: who is let in, and how the server stops."""

import asyncio
import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from holecard.node.metrics import CutOff
from holecard.node.node import Node
from holecard.node.tasks import TaskSet
from holecard.web import peers
from holecard.web.connection import Connection
from holecard.web.cookie import SessionCookie
from holecard.web.http import HttpConnection, Request, Response
from holecard.web.limits import Addresses, ConnectionAllowance, Limits
from holecard.web.pages import Pages
from holecard.web.routing import Siblings
from holecard.web.websocket import CLOSE_SECONDS, WebSocket
from holecard.web.writes import Writes
from holecard_protocol.errors import CloseCode

log = logging.getLogger(__name__)

BACKLOG = 4096
KEEPALIVE_SECONDS = 20.0

# With CLOSE_SECONDS, under the ten seconds that Docker allows before it kills.
_LAST_ANSWER_SECONDS = 5
_KEPT_ALIVE_AT_ONCE = 64
_CLOSE_CODES: dict[CutOff, CloseCode] = {
    "bad_origin": CloseCode.BAD_ORIGIN,
    "node_full": CloseCode.NODE_FULL,
    "too_many": CloseCode.TOO_MANY,
}


@dataclass(frozen=True)
class WebOptions:
    limits: Limits = field(default_factory=Limits)
    public_url: str | None = None
    """For invite links. Without it, each client gets links to the address that it used."""
    allowed_origins: Sequence[str] = ()
    trusted_proxies: Sequence[peers.Network] = ()
    framing_origins: Sequence[str] = ()
    siblings: Siblings | None = None
    """With `--workers`."""
    goodbye_seconds: float = CLOSE_SECONDS
    """How long a server that stops waits for its clients to close their ends."""

    @property
    def root(self) -> str:
        """The path that the game is served under, such as `/club`, or nothing."""
        return urlsplit(self.public_url or "").path.rstrip("/")


@dataclass
class _Refused:
    """Drops what a client sends until it has taken the hint to close."""

    socket: WebSocket
    when_ended: Callable[[], None]

    def on_message(self, message: str | bytes) -> None:
        self.socket.read_next()

    def on_end(self) -> None:
        self.when_ended()


class WebServer:
    def __init__(self, node: Node, options: WebOptions) -> None:
        self._node = node
        self._options = options
        self._writes = Writes(node.services.metrics.broadcast_seconds.observe)
        self._pages = Pages(node, options.root, options.framing_origins)
        clock = node.services.clock
        self._addresses = Addresses(options.limits, lambda: clock.now() / 1000)
        self._cookie = SessionCookie(node, options.public_url, options.limits, self._addresses.now)
        public = [options.public_url] if options.public_url else []
        self._origins = {
            url if url == "*" else peers.origin_of(url)
            for url in (*options.allowed_origins, *public)
        }
        self._not_admitted: dict[HttpConnection, str | None] = {}
        """Each with the address that it counts against."""
        self._connections: set[Connection] = set()
        self._handlers = TaskSet()
        self._is_empty = asyncio.Event()
        self._server: asyncio.Server | None = None
        self._is_draining = False
        self._has_hinted_at_proxy = False

    async def start(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(
            lambda: HttpConnection(self), sock=listener, backlog=BACKLOG
        )
        self._node.tasks.repeat(KEEPALIVE_SECONDS, self._keep_alive)
        if siblings := self._options.siblings:
            siblings.start(lambda client, head: self._handlers.start(self._adopt(client, head)))

    async def drain(self) -> None:
        """Stops listening and sends every client off to reconnect. May be repeated."""
        self._is_draining = True
        if self._server:
            self._server.close()
        if self._options.siblings:
            self._options.siblings.stop()
        waits = (False, _LAST_ANSWER_SECONDS), (True, self._options.goodbye_seconds)
        for at_once, seconds in waits:
            for connection in self._connections:
                connection.drain(at_once=at_once)
            self._is_empty.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_empty.wait(), seconds if self._connections else 0)
        await self._handlers.finish(CLOSE_SECONDS / 2)
        for connection in list(self._connections):
            connection.socket.abort()
        for http in list(self._not_admitted):
            http.transport.abort()
        await self._handlers.close()

    def on_connect(self, http: HttpConnection) -> None:
        peer, proxies = http.peer, self._options.trusted_proxies
        # A proxy carries everyone's requests, and limits them itself.
        address = None if peers.is_proxy(peer, proxies) else peers.address_key(peer)
        if address is None or self._addresses.requests.take(address):
            self._not_admitted[http] = address
        else:
            self.on_cut_off("too_many")
            http.respond(Response(429, b"Too many connections came from your network.\n"))
            http.transport.close()

    def on_request(self, http: HttpConnection, request: Request) -> None:
        if (request.method, request.path) != ("GET", f"{self._options.root}/ws"):
            self._handlers.start(self._serve_http(http, request))
        elif self._options.siblings and self._options.siblings.pass_on(http, request):
            return
        elif (early_frames := http.upgrade(request)) is not None:
            websocket = WebSocket(
                http.transport, self._options.limits, self.on_cut_off, self._writes
            )
            websocket.data_received(early_frames)
            self._admit(http, websocket, request.headers)

    def on_cut_off(self, reason: CutOff) -> None:
        log.debug("Cut off a connection: %s", reason)
        self._node.services.metrics.cut_offs.labels(reason).inc()

    def on_disconnect(self, http: HttpConnection) -> None:
        if address := self._not_admitted.pop(http, None):
            self._addresses.requests.give_back(address)

    async def _keep_alive(self) -> None:
        """One pass costs far less than a timer for each connection."""
        for number, connection in enumerate(list(self._connections), 1):
            connection.socket.keep_alive()
            if number % _KEPT_ALIVE_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def _adopt(self, client: socket.socket, head: bytes) -> None:
        try:
            loop = asyncio.get_running_loop()
            transport, http = await loop.connect_accepted_socket(
                lambda: HttpConnection(self), client
            )
        except OSError:
            client.close()  # The client has gone.
            return
        if not transport.is_closing():
            http.data_received(head)

    async def _serve_http(self, http: HttpConnection, request: Request) -> None:
        response = Response(500, b"The server failed. Its log says why.\n")
        try:
            response = await self._route(http.peer, request)
        finally:
            http.respond(response)

    async def _route(self, peer: str, request: Request) -> Response:
        is_for_cookie = request.path == f"{self._options.root}/session"
        methods = ("POST",) if is_for_cookie else ("GET", "HEAD")
        if request.method not in methods:
            text = f"Use {methods[0]}.\n".encode()
            return Response(405, text, headers={"Allow": ", ".join(methods)})
        if is_for_cookie:
            address = peers.client_address(peer, request.headers, self._options.trusted_proxies)
            return await self._cookie.respond(request, address)
        return await self._pages.respond(request)

    def _admit(self, http: HttpConnection, websocket: WebSocket, headers: Headers) -> None:
        limits = self._options.limits
        address = peers.client_address(http.peer, headers, self._options.trusted_proxies)
        self._hint_at_proxy(http.peer, headers)

        # A browser cannot see why a handshake was refused, so we accept and close with a reason.
        if self._is_draining:
            self._refuse(http, websocket, CloseCode.RESTARTING)
        elif reason := self._reason_to_refuse(address, headers):
            self.on_cut_off(reason)
            self._refuse(http, websocket, _CLOSE_CODES[reason])
        else:
            self.on_disconnect(http)
            allowance = ConnectionAllowance(limits, self._addresses, address)
            base_url = self._options.public_url or peers.requested_url(headers)
            connection = Connection(
                self._node, websocket, allowance, base_url, peers.user_agent(headers)
            )
            self._connections.add(connection)
            connection.start(limits.hello_seconds, partial(self._on_end, connection, address))

    def _reason_to_refuse(self, address: str, headers: Headers) -> CutOff | None:
        """Without one, the connection now counts against its address."""
        if not peers.is_origin_allowed(headers, self._origins):
            return "bad_origin"
        if len(self._connections) >= self._options.limits.connections:
            return "node_full"
        return None if self._addresses.connections.take(address) else "too_many"

    def _refuse(self, http: HttpConnection, websocket: WebSocket, code: CloseCode) -> None:
        websocket.close(code)
        websocket.start(_Refused(websocket, partial(self.on_disconnect, http)))

    def _on_end(self, connection: Connection, address: str) -> None:
        self._connections.discard(connection)
        self._addresses.connections.give_back(address)
        if not self._connections:
            self._is_empty.set()

    def _hint_at_proxy(self, peer: str, headers: Headers) -> None:
        if self._has_hinted_at_proxy or self._options.trusted_proxies:
            return
        if "X-Forwarded-For" in headers and peers.is_nearby(peer):
            self._has_hinted_at_proxy = True
            log.warning(
                "%s sends X-Forwarded-For. If it is your proxy, name it with --trust-proxy: "
                "until then, all who come through it share one address's limits.",
                peer,
            )
