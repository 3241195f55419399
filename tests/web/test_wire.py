"""The contract of web/wire.py with what websockets keeps private, on both event loops."""

import asyncio
import contextlib
import socket
from functools import partial

import pytest
import uvloop
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from holecard.web.running import listen
from holecard.web.wire import Wire
from tests.support.raw_client import LOOPBACK, eventually

LIMIT = 100_000


class Keeper:
    def __init__(self):
        self.events = []

    def on_open(self, wire):
        self.wire = wire
        self.events.append("open")

    def on_cut_off(self, reason):
        self.events.append(reason)

    def on_lost(self, wire):
        self.events.append("lost")


@pytest.fixture(params=[asyncio.new_event_loop, uvloop.new_event_loop], ids=["asyncio", "uvloop"])
def on_a_wire(request):
    """Runs a function of the server's end, the client's end and the doorkeeper."""

    async def run(scenario):
        keeper, listener = Keeper(), listen(LOOPBACK, 0)
        url = f"ws://{LOOPBACK}:{listener.getsockname()[1]}"
        wire = partial(Wire, keeper=keeper, buffer_limit=LIMIT)
        async with serve(Wire.wait_closed, sock=listener, create_connection=wire, compression=None):
            client = await connect(url, proxy=None)
            try:
                await scenario(keeper.wire, client, keeper)
            finally:
                keeper.wire.abort()
                client.transport.abort()

    with asyncio.Runner(loop_factory=request.param) as runner:
        yield lambda scenario: runner.run(run(scenario))


def frames(count):
    return b"".join(Frame(Opcode.TEXT, b"%d" % n).serialize(mask=True) for n in range(count))


def test_frames_of_every_length_arrive_as_text_in_order_with_the_librarys(on_a_wire):
    async def scenario(wire, client, _):
        for text in ["", "é", "a" * 125, "a" * 126, "a" * 65_535, "a" * 65_536]:
            wire.send_now(text.encode())
            await wire.send("between")
            wire.send_now(text.encode())
            assert [await client.recv() for _ in range(3)] == [text, "between", text]

    on_a_wire(scenario)


def test_nothing_follows_the_close_frame(on_a_wire):
    async def scenario(wire, client, keeper):
        closing = asyncio.create_task(wire.close(1012))
        await asyncio.sleep(0)
        wire.send_now(b"while closing")
        await closing
        wire.send_now(b"when closed")
        assert [message async for message in _until_closed(client)] == []
        assert (client.close_code, keeper.events) == (1012, ["open", "lost"])

    on_a_wire(scenario)


def test_the_buffer_never_holds_more_than_the_limit_and_one_frame(on_a_wire):
    async def scenario(wire, client, keeper):
        client.transport.pause_reading()
        payload, fullest = b"a" * 10_000, 0
        for _ in range(10_000):
            wire.send_now(payload)
            if "not_reading" not in keeper.events:
                fullest = max(fullest, wire.transport.get_write_buffer_size())
        assert LIMIT < fullest <= LIMIT + len(payload) + 4
        await eventually(lambda: keeper.events, ["open", "not_reading", "lost"])

    on_a_wire(scenario)


def test_a_flood_is_parsed_only_as_fast_as_it_is_answered_and_none_is_lost(on_a_wire):
    async def scenario(wire, client, _):
        client.transport.write(frames(10_000))
        deepest = 0
        for number in range(10_000):
            assert await wire.recv() == str(number)
            deepest = max(deepest, len(wire.recv_messages.frames))
        assert deepest < 400
        await client.send("after")
        assert await wire.recv() == "after"

    on_a_wire(scenario)


def test_reading_stops_while_nobody_takes_the_frames(on_a_wire):
    async def scenario(wire, client, _):
        client.transport.write(frames(100))
        await eventually(lambda: wire.recv_messages.paused)
        assert not wire.transport.is_reading()

    on_a_wire(scenario)


def test_small_frames_are_sent_without_delay(on_a_wire):
    async def scenario(wire, *_):
        raw = wire.transport.get_extra_info("socket")
        assert raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    on_a_wire(scenario)


async def _until_closed(client):
    with contextlib.suppress(ConnectionClosed):
        while True:
            yield await client.recv()
