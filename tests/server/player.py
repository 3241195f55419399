"""A client on the bare wire. It fails the test at a gap in the updates, or a frame off the spec."""

import asyncio
import contextlib
import json
import uuid

from pydantic import TypeAdapter
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from holecard_client.view import apply_update
from holecard_protocol.messages import ServerMessage
from holecard_protocol.parsing import parse_server_message
from tests.support.waiting import PATIENCE

_MESSAGE = TypeAdapter(ServerMessage)


def assert_same_json(ours, models):
    """Byte for byte, apart from the order of keys."""
    assert json.loads(ours, parse_float=str) == json.loads(models, parse_float=str)
    assert sorted(ours) == sorted(models)


def assert_is_what_the_models_write(frame):
    model = _MESSAGE.validate_json(frame, strict=True, extra="forbid")
    assert_same_json(frame, model.model_dump_json())


class Player:
    def __init__(self, socket):
        self.frames = []
        self.messages = []
        self.table = None
        self.welcome = None
        self._socket = socket
        self._changed = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @property
    def id(self):
        return self.welcome.player.id

    @property
    def seat(self):
        return next((s for s in self.table.seats if s and s.player.id == self.id), None)

    @property
    def audience(self):
        last = next(m for m in reversed(self.messages) if m.type in ("audience", "snapshot"))
        return getattr(last, "audience", last)

    def received(self, type):
        return [message for message in self.messages if message.type == type]

    def events(self, type):
        return [e for update in self.received("update") for e in update.events if e.type == type]

    async def ask(self, type, **fields):
        """Returns the reply, also when it is an error."""
        id, start = fields.setdefault("id", uuid.uuid4().hex), len(self.messages)
        await self._socket.send(json.dumps({"type": type, **fields}))
        return await self.until(
            lambda: next(
                (m for m in self.messages[start:] if getattr(m, "reply_to", 0) == id), None
            )
        )

    async def do(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply.type != "error", reply
        return reply

    async def refused(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply.type == "error", reply
        return reply.code

    async def reason(self, type, **fields):
        """Of the refusal."""
        reply = await self.ask(type, **fields)
        assert reply.type == "error", reply
        return reply.reason

    async def host(self, rules=None, bots=0, **settings):
        created = await self.do("create_table", rules=rules, settings=settings, bots=bots)
        await self.do("join", table=created.table)
        return created.table

    async def sit_at(self, table, **fields):
        await self.do("join", table=table, **fields)
        await self.do("sit")

    async def ready(self, amount=1000):
        await self.until(lambda: self.table.phase == "betting" and not self.seat.ready)
        round = self.table.round
        await self.do("bet", round=round, amount=amount)
        await self.do("deal", round=round)

    async def my_turn(self):
        def is_mine():
            turn = self.table.turn
            return turn and self.table.seats[turn.seat].player.id == self.id and turn

        return (await self.until(is_mine)).turn

    async def act(self, action):
        await self.do("act", turn=await self.my_turn(), action=action)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                if self._reader.done():
                    self._reader.result()
                    raise ConnectionError("the server closed the connection")
                self._changed.clear()
                await self._changed.wait()
        return result

    async def close_code(self):
        async with asyncio.timeout(PATIENCE):
            await self._socket.wait_closed()
        return self._socket.close_code

    async def close(self):
        await self._socket.close()
        await self._reader

    async def _read(self):
        try:
            with contextlib.suppress(ConnectionClosed):
                async for frame in self._socket:
                    self._take(frame)
                    self._changed.set()
        finally:
            self._changed.set()

    def _take(self, frame):
        assert_is_what_the_models_write(frame)
        message = parse_server_message(frame)
        self.frames.append(frame)
        self.messages.append(message)
        if message.type == "welcome":
            self.welcome = message
        elif message.type == "snapshot":
            self.table = message.table
        elif message.type == "update":
            assert (message.table, message.seq) == (self.table.id, self.table.seq + 1)
            self.table = apply_update(self.table, message)


async def connected(server):
    return Player(await connect(server.ws_url, proxy=None, max_size=None))
