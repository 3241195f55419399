"""A client that speaks plain JSON and HTTP, and does nothing of its own accord."""

import asyncio
import contextlib
import itertools
import json
import secrets
import socket
from typing import NamedTuple

from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import connect

from tests.support.waiting import PATIENCE

LOOPBACK = "127.0.0.1"


class RawClient:
    def __init__(self, connection):
        self.socket = connection
        self.heard = []
        """Every message so far."""
        self._ids = (f"{secrets.token_hex(4)}-{number}" for number in itertools.count())

    async def send(self, type, **fields):
        command = {"type": type, "id": next(self._ids)} | fields
        await self.socket.send(json.dumps(command))
        return command["id"]

    async def receive(self, **wanted):
        """The next message that has these fields."""
        async with asyncio.timeout(PATIENCE):
            while True:
                self.heard.append(message := json.loads(await self.socket.recv()))
                if wanted.items() <= message.items():
                    return message

    async def ask(self, type, **fields):
        return await self.receive(reply_to=await self.send(type, **fields))

    async def do(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] != "error", reply
        return reply

    async def result(self, type, **fields):
        """`ok`, or the code of the refusal."""
        reply = await self.ask(type, **fields)
        return reply["code"] if reply["type"] == "error" else "ok"

    async def hello(self, **fields):
        self.welcome = await self.do("hello", protocol=1, **fields)

    async def host(self, name=None, **settings):
        """Opens a room, joins it and returns its code."""
        created = await self.do(
            "create_table", name=name, settings={"pause_seconds": 0, "turn_seconds": 0, **settings}
        )
        await self.join(created["table"])
        return created["table"]

    async def join(self, table, **fields):
        self.table = table
        return (await self.do("join", table=table, **fields))["table"]

    async def view(self):
        return await self.join(self.table)

    async def deal(self, amount=1000):
        round = (await self.view())["round"]
        await self.do("bet", round=round, amount=amount)
        await self.do("deal", round=round)

    async def deal_until_my_turn(self):
        """For a real shoe, which can end a round with a blackjack."""
        while not (view := await self.view())["turn"]:
            if view["offers"]:
                await self.do("answer_offer", round=view["round"])
            else:
                await self.deal()
        return view

    async def act(self, action):
        await self.do("act", turn=(await self.view())["turn"]["turn"], action=action)

    async def close_code(self):
        async with asyncio.timeout(PATIENCE):
            await self.socket.wait_closed()
        return self.socket.close_code


class RawClients(contextlib.AsyncExitStack):
    """Makes clients, and drops them all at the end."""

    async def connect(self, server, headers=None, **options):
        """`server` has a `ws_url`."""
        connection = await connect(
            server.ws_url,
            additional_headers=headers,
            proxy=None,
            open_timeout=PATIENCE,
            **{"max_queue": None, "ping_interval": None, **options},
        )
        self.callback(connection.transport.abort)
        return RawClient(connection)

    async def guest(self, server, headers=None, **hello):
        client = await self.connect(server, headers)
        await client.hello(**hello)
        return client


class HttpReply(NamedTuple):
    status: int
    headers: dict
    body: bytes


async def http(port, path, *lines, method="GET", host="cards.test", ssl=None):
    """Sends the path as it is, and reads all that comes back."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port, ssl=ssl)
    head = [f"{method} {path} HTTP/1.1", f"Host: {host}", "Connection: close", *lines]
    with contextlib.closing(writer):
        writer.write("\r\n".join([*head, "", ""]).encode())
        reply = await asyncio.wait_for(reader.read(), PATIENCE)
    head, _, body = reply.partition(b"\r\n\r\n")
    status, *fields = head.decode().split("\r\n")
    headers = {name.lower(): value for name, value in (field.split(": ", 1) for field in fields)}
    assert len(headers) == len(fields), f"A header is repeated: {fields}"
    return HttpReply(int(status.split()[1]), headers, body)


async def figure(server, name, **labels):
    """The sum of the samples of `holecard_NAME` on /metrics that have these labels."""
    text = (await http(server.port, "/metrics")).body.decode()
    return sum(
        sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == f"holecard_{name}" and labels.items() <= sample.labels.items()
    )


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
