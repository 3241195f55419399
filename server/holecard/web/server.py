"""The listening socket: who is let in, and how the server stops."""

import asyncio
import logging
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from holecard.node.metrics import CutOff
from holecard.node.node import Node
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
REQUEST_SECONDS = 10.0
KEEPALIVE_SECONDS = 20.0

_LAST_REQUEST_SECONDS = 1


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
        clock = node.services.clock
        self._addresses = Addresses(options.limits, lambda: clock.now() / 1000)
        public = [options.public_url] if options.public_url else []
        self._origins = {
            url if url == "*" else peers.origin_of(url)
            for url in (*options.allowed_origins, *public)
        }
        self._outside: dict[Wire, str | None] = {}
        """Sockets that have not been let in, each with the address that it counts against."""
        self._connections: set[Connection] = set()
        self._server: Server | None = None
        self._draining = False
        self._has_hinted_at_proxy = False

    async def start(self, listener: socket.socket) -> None:
        wire = partial(Wire, keeper=self, buffer_limit=self._options.limits.send_buffer_bytes)
        self._server = await serve(
            self._handle,
            sock=listener,
            backlog=BACKLOG,
            create_connection=cast(type[Wire], wire),
            process_request=self._route,
            compression=None,
            max_size=MAX_FRAME_BYTES,
            max_queue=8,
            open_timeout=REQUEST_SECONDS,
            ping_interval=KEEPALIVE_SECONDS,
            ping_timeout=KEEPALIVE_SECONDS,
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
        closed = asyncio.ensure_future(self._server.wait_closed())
        await asyncio.wait([closed], timeout=_LAST_REQUEST_SECONDS)
        for wire in list(self._outside):
            wire.abort()
        closed.cancel()

    def on_open(self, wire: Wire) -> None:
        peer, proxies = _peer_of(wire), self._options.trusted_proxies
        # A proxy carries everyone's requests, and limits them itself.
        address = None if peers.is_proxy(peer, proxies) else peers.address_key(peer)
        if address is None or self._addresses.requests.take(address):
            self._outside[wire] = address
        else:
            wire.cut_off("too_many")

    def on_cut_off(self, reason: CutOff) -> None:
        log.debug("Cut off a connection: %s", reason)
        self._node.services.metrics.cut_offs.labels(reason).inc()

    def on_lost(self, wire: Wire) -> None:
        self._stop_counting_request(wire)

    def _stop_counting_request(self, wire: Wire) -> None:
        if address := self._outside.pop(wire, None):
            self._addresses.requests.give_back(address)

    async def _route(self, _: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if path == "/ws" and request.method == "GET":
            return None
        try:
            return await self._pages.respond(request, path)
        except Exception:
            log.exception("An HTTP request failed")
            raise

    async def _handle(self, wire: ServerConnection) -> None:
        assert isinstance(wire, Wire) and wire.request is not None
        headers, peer = wire.request.headers, _peer_of(wire)
        address = peers.client_address(peer, headers, self._options.trusted_proxies)
        self._hint_at_proxy(peer, headers)

        # A browser cannot see why a handshake was refused, so we accept and close with a reason.
        if self._draining:
            await close(wire, CloseCode.RESTARTING)
        elif not peers.is_origin_allowed(headers, self._origins):
            await self._turn_away(wire, CloseCode.BAD_ORIGIN, "bad_origin")
        elif len(self._connections) >= self._options.limits.connections:
            await self._turn_away(wire, CloseCode.NODE_FULL, "node_full")
        elif not self._addresses.connections.take(address):
            await self._turn_away(wire, CloseCode.TOO_MANY, "too_many")
        else:
            try:
                await self._serve(wire, address, peers.requested_url(headers))
            except Exception:
                log.exception("A connection failed")
            finally:
                self._addresses.connections.give_back(address)

    async def _turn_away(self, wire: Wire, code: CloseCode, reason: CutOff) -> None:
        self.on_cut_off(reason)
        await close(wire, code)

    async def _serve(self, wire: Wire, address: str, requested_url: str) -> None:
        limits = self._options.limits
        self._stop_counting_request(wire)
        wire.never_wait_for_reader()
        allowance = ConnectionAllowance(limits, self._addresses, address)
        base_url = self._options.public_url or requested_url
        connection = Connection(self._node, wire, allowance, base_url)
        self._connections.add(connection)
        try:
            await connection.run(limits.hello_seconds)
        finally:
            self._connections.discard(connection)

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


def _peer_of(wire: Wire) -> str:
    """Empty for a peer that has already gone."""
    return wire.remote_address[0] if wire.remote_address else ""
