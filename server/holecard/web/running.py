"""A whole server, started and stopped in the right order."""

import contextlib
import errno
import socket
from collections.abc import AsyncIterator

from holecard.node.node import Node
from holecard.node.services import Services
from holecard.web.server import BACKLOG, WebOptions, WebServer


class CannotListen(Exception):
    """The message is one line for the operator."""


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = min(
            socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda info: info[0]
        )
        both_families = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=both_families
        )
        # Connections inherit this. Only uvloop would set it on those of a ready-made socket.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (socket.gaierror, UnicodeError):
        raise CannotListen(f"--host: {host!r} is not an address or a known name.") from None
    except OSError as error:
        causes = {
            errno.EADDRINUSE: f"Port {port} is in use. Free it, or choose another --port.",
            errno.EACCES: f"Port {port} needs privileges. Choose a --port above 1023.",
            errno.EADDRNOTAVAIL: f"--host: {host} is not an address of this machine.",
        }
        raise CannotListen(
            causes.get(error.errno or 0, f"Cannot listen on {host}:{port}: {error.strerror}.")
        ) from None


@contextlib.asynccontextmanager
async def running(
    services: Services, options: WebOptions, listener: socket.socket
) -> AsyncIterator[Node]:
    """Serves until the block ends, then drains. It closes the listener and the store."""
    async with contextlib.AsyncExitStack() as stack:
        stack.callback(listener.close)
        stack.push_async_callback(services.store.close)
        node = Node(services)
        stack.push_async_callback(node.close)
        await node.start()
        web = WebServer(node, options)
        stack.push_async_callback(web.drain)
        await web.start(listener)
        services.metrics.workers.set(1)
        node.tasks.start(services.metrics.watch_loop_lag())
        yield node
