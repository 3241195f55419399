"""A loopback TCP proxy that breaks on request. It runs on the test's event loop."""

import asyncio
from contextlib import suppress

HOST = "127.0.0.1"


class ProxiedLink:
    """One connection through the proxy. Once it has lost bytes it is only good for cutting."""

    def __init__(self, *, passes_requests, passes_replies):
        self.passes_requests = passes_requests
        self.passes_replies = passes_replies
        self.writers = []

    def go_silent(self):
        self.passes_requests = self.passes_replies = False

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()


class Proxy:
    """`async with Proxy(server.port) as proxy`, then connect to `proxy.port`."""

    def __init__(self, target_port):
        self._target_port = target_port
        self._passes_requests = self._passes_replies = True
        self._tasks = set()
        self.links = []
        """The open connections, the oldest first."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, HOST, 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def cut(self):
        """Break the open connections. New ones are still taken."""
        for link in self.links:
            link.cut()

    def go_silent(self):
        """Swallow everything in both directions, on new connections too, until `heal`."""
        self._passes_requests = self._passes_replies = False
        for link in self.links:
            link.go_silent()

    def drop_replies(self):
        """Let requests through and swallow what comes back, until `heal`."""
        self._passes_replies = False
        for link in self.links:
            link.passes_replies = False

    def heal(self):
        """New connections work again. Broken ones stay as they are, for the client to notice."""
        self._passes_requests = self._passes_replies = True

    def _accept(self, reader, writer):
        task = asyncio.create_task(self._relay(reader, writer))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _relay(self, from_client, to_client):
        link = ProxiedLink(
            passes_requests=self._passes_requests, passes_replies=self._passes_replies
        )
        link.writers.append(to_client)
        self.links.append(link)
        try:
            with suppress(OSError):
                from_server, to_server = await asyncio.open_connection(HOST, self._target_port)
                link.writers.append(to_server)
                await asyncio.gather(
                    _copy(from_client, to_server, lambda: link.passes_requests),
                    _copy(from_server, to_client, lambda: link.passes_replies),
                )
        finally:
            link.cut()
            self.links.remove(link)


async def _copy(reader, writer, passes):
    with suppress(OSError):
        while data := await reader.read(65536):
            if passes():
                writer.write(data)
                await writer.drain()
    writer.close()
