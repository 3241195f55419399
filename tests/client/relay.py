"""Stands between a client and the real server, and meddles with whole messages."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class Relay:
    def __init__(self, port):
        self._target = f"ws://127.0.0.1:{port}/ws"
        self.port = self.address = None
        self.commands = []
        """All that clients sent."""
        self.refuse = lambda command: None
        """Gives an error code to answer with, and the server never sees the command."""
        self.rewrite = lambda message: [message]
        """Gives what the client gets for one of the server's messages."""

    def sent(self, type):
        return [command for command in self.commands if command["type"] == type]

    async def _link(self, client):
        async with connect(self._target) as server:
            await asyncio.gather(self._up(client, server), self._down(server, client))

    async def _up(self, client, server):
        with suppress(ConnectionClosed):
            async for frame in client:
                self.commands.append(command := json.loads(frame))
                if code := self.refuse(command):
                    await client.send(json.dumps(error(command["id"], code)))
                else:
                    await server.send(frame)
        await server.close()

    async def _down(self, server, client):
        with suppress(ConnectionClosed):
            async for frame in server:
                for message in self.rewrite(json.loads(frame)):
                    await client.send(json.dumps(message))
        await client.close()


def error(reply_to, code):
    return {"type": "error", "reply_to": reply_to, "code": code, "message": "Not now."}


@asynccontextmanager
async def relaying(port):
    relay = Relay(port)
    async with serve(relay._link, "127.0.0.1", 0) as listener:
        relay.port = listener.sockets[0].getsockname()[1]
        relay.address = f"http://127.0.0.1:{relay.port}"
        yield relay
