"""The listening socket: who is let in, and how the server stops."""

import asyncio
import logging
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from holecard.node.node import Node
from holecard.node.visitor import Visitor
from holecard.web import peers
from holecard.web.connection import CLOSE_SECONDS, Connection, close
from holecard.web.limits import Addresses, ConnectionAllowance, Limits
from holecard.web.pages import Pages
from holecard.web.wire import Wire
from holecard_protocol.errors import CloseCode
from holecard_protocol.units import MAX_FRAME_BYTES

# The library logs every request and every dropped connection, and at debug level every token.
_library_log = logging.getLogger("holecard.websockets")
_library_log.setLevel(logging.CRITICAL)

log = logging.getLogger(__name__)

BACKLOG = 4096


@dataclass(frozen=True)
class WebOptions:
    limits: Limits = field(default_factory=Limits)
    public_url: str | None = None
    """For invite links. Without it, each client gets links to the address that it used."""
    allowed_origins: Sequence[str] = ()
    trusted_proxies: Sequence[peers.Network] = ()


class WebServer:
    def __init__(self, node: Node, options: WebOptions) -> None:
        self._node = node
        self._options = options
        self._pages = Pages(node)
        self._addresses = Addresses(options.limits)
        public = [options.public_url] if options.public_url else []
        self._origins = {
            url if url == "*" else peers.origin_of(url)
            for url in (*options.allowed_origins, *public)
        }
        self._connections: set[Connection] = set()
        self._server: Server | None = None
        self._draining = False

    async def start(self, listener: socket.socket) -> None:
        self._server = await serve(
            self._handle,
            sock=listener,
            backlog=BACKLOG,
            process_request=self._route,
            compression=None,
            max_size=MAX_FRAME_BYTES,
            max_queue=8,
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            logger=_library_log,
        )

    async def drain(self) -> None:
        """Stops listening and sends every client off to reconnect. May be repeated."""
        self._draining = True
        if self._server is None:
            return
        self._server.close(close_connections=False)
        await asyncio.gather(*(connection.drain() for connection in self._connections))
        # A peer that never finishes its request is not waited for.
        await asyncio.wait([asyncio.ensure_future(self._server.wait_closed())], timeout=1)

    async def _route(self, _: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        return None if path == "/ws" else await self._pages.respond(request, path)

    async def _handle(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        options, headers = self._options, socket.request.headers
        peer = socket.remote_address[0] if socket.remote_address else ""
        address = peers.client_address(peer, headers, options.trusted_proxies)

        # A browser cannot see why a handshake was refused, so we accept and close with a reason.
        if self._draining:
            await close(socket, CloseCode.RESTARTING, "The server is restarting. Come back.")
        elif not peers.is_origin_allowed(headers, self._origins):
            await close(socket, CloseCode.BAD_ORIGIN, "Pages from that origin may not connect.")
        elif len(self._connections) >= options.limits.connections:
            await close(socket, CloseCode.NODE_FULL, "The server is full. Try again later.")
        elif not self._addresses.connect(address):
            await close(socket, CloseCode.TOO_MANY, "Too many connections from your network.")
        else:
            try:
                await self._serve(socket, address, peers.requested_url(headers))
            except Exception:
                log.exception("A connection failed")
            finally:
                self._addresses.disconnect(address)

    async def _serve(self, socket: ServerConnection, address: str, requested_url: str) -> None:
        limits = self._options.limits
        visitor = Visitor(
            Wire(socket, limits.send_buffer_bytes).send,
            ConnectionAllowance(limits, self._addresses, address),
            self._options.public_url or requested_url,
        )
        connection = Connection(self._node, socket, visitor, limits)
        self._connections.add(connection)
        try:
            await connection.run()
        finally:
            self._connections.discard(connection)
