"""web/wire.py against the library's own client, on both event loops."""

import asyncio
import contextlib
import random
import socket

import pytest
import uvloop
from holecard.web.caller import Caller
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from holecard.web import wire as wire_module
from holecard.web.limits import Limits
from holecard.web.running import listen
from holecard.web.websocket import Wire
from tests.support.raw_client import LOOPBACK
from tests.support.waiting import eventually

LIMIT = 100_000


class Reception:
    def __init__(self):
        self.cut_offs = []
        self.on_cut_off = self.cut_offs.append

    def on_call(self, caller):
        self.transport = caller.transport

    on_hang_up = on_call

    def on_request(self, caller, request):
        caller.upgrade(request)
        self.wire = Wire(caller.transport, Limits(send_buffer_bytes=LIMIT), self.on_cut_off)


@pytest.fixture(params=[asyncio.new_event_loop, uvloop.new_event_loop], ids=["asyncio", "uvloop"])
def on_a_wire(request):
    """Runs a function of the server's end, the client's end and the reception."""

    async def run(scenario):
        reception, listener = Reception(), listen(LOOPBACK, 0)
        url = f"ws://{LOOPBACK}:{listener.getsockname()[1]}"
        loop = asyncio.get_running_loop()
        with contextlib.closing(await loop.create_server(lambda: Caller(reception), sock=listener)):
            client = await connect(url, proxy=None, ping_interval=None)
            try:
                await asyncio.wait_for(scenario(reception.wire, client, reception), 60)
            finally:
                reception.wire.abort()
                client.transport.abort()

    with asyncio.Runner(loop_factory=request.param) as runner:
        yield lambda scenario: runner.run(run(scenario))


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def frames(count):
    return b"".join(masked(Opcode.TEXT, b"%d" % n) for n in range(count))


async def until_closed(client):
    messages = []
    with contextlib.suppress(ConnectionClosed):
        while True:
            messages.append(await client.recv())
    return messages


def test_frames_of_every_length_arrive_as_text(on_a_wire):
    async def scenario(wire, client, _):
        for text in ["", "é", "a" * 125, "a" * 126, "a" * 65_535, "a" * 65_536]:
            wire.send(text.encode(), b"after")
            assert [await client.recv() for _ in range(2)] == [text, "after"]

    on_a_wire(scenario)


def test_messages_read_the_same_however_the_bytes_are_cut(on_a_wire):
    async def scenario(wire, *_):
        chance, stream, sent = random.Random(1), b"", []
        for _ in range(150):
            text = chance.choice(["", "é" * 62 + "a", "é" * 63, "a" * 8192, "🂡"])
            data, cut = text.encode(), chance.randint(0, len(text.encode()))
            kind = chance.choice(["whole", "whole", "binary", "fragments"])
            sent.append(data if kind == "binary" else text)
            if kind == "fragments":
                stream += masked(Opcode.TEXT, data[:cut], False) + masked(Opcode.PING, b"between")
                stream += masked(Opcode.CONT, data[cut:])
            else:
                stream += masked(Opcode.BINARY if kind == "binary" else Opcode.TEXT, data)

        async def read_all():
            return [await wire.receive() for _ in sent]

        reading, at = asyncio.create_task(read_all()), 0
        while at < len(stream):
            size = chance.choice([1, 1, 2, 3, 7, 500])
            wire.data_received(stream[at : at + size])
            at += size
            await asyncio.sleep(0)
        assert await reading == sent

    on_a_wire(scenario)


@pytest.mark.parametrize(
    "stream",
    [
        Frame(Opcode.TEXT, b"unmasked").serialize(mask=False),
        b"\xc1" + masked(Opcode.TEXT, b"a reserved bit")[1:],
        b"\x83" + masked(Opcode.TEXT, b"an unknown opcode")[1:],
        masked(Opcode.CONT, b"of nothing"),
        masked(Opcode.TEXT, b"half", False) + masked(Opcode.TEXT, b"and a new one"),
    ],
)
def test_a_breach_of_the_protocol_closes_with_1002_and_nothing_more_is_read(on_a_wire, stream):
    async def scenario(wire, client, _):
        client.transport.write(stream + frames(3))
        assert await wire.receive() is None
        await client.wait_closed()
        assert client.close_code == 1002

    on_a_wire(scenario)


def test_a_command_just_before_the_clients_close_is_read(on_a_wire):
    async def scenario(wire, client, _):
        await client.send("last")
        closing = asyncio.create_task(client.close())
        assert [await wire.receive(), await wire.receive()] == ["last", None]
        await closing
        assert client.close_code == 1000

    on_a_wire(scenario)


def test_nothing_follows_the_close_frame_in_either_direction(on_a_wire):
    async def scenario(wire, client, _):
        client.transport.write(frames(3))
        wire.close(1012, "Come back.")
        wire.send(b"while closing")
        assert await wire.receive() is None
        wire.send(b"when closed")
        assert (await until_closed(client), client.close_code) == ([], 1012)

    on_a_wire(scenario)


def test_the_buffer_never_holds_more_than_the_limit_and_one_frame(on_a_wire):
    async def scenario(wire, client, reception):
        client.transport.pause_reading()
        payload, fullest = b"a" * 10_000, 0
        for _ in range(10_000):
            wire.send(payload)
            if not reception.cut_offs:
                fullest = max(fullest, reception.transport.get_write_buffer_size())
        assert LIMIT < fullest <= LIMIT + len(payload) + 4
        assert (await wire.receive(), reception.cut_offs) == (None, ["not_reading"])

    on_a_wire(scenario)


def test_a_flood_waits_in_the_kernel_and_none_of_it_is_lost(on_a_wire):
    async def scenario(wire, client, reception):
        client.transport.write(frames(10_000))
        await eventually(reception.transport.is_reading, False)
        for number in range(10_000):
            assert await wire.receive() == str(number)
        await client.send("after")
        assert await wire.receive() == "after"

    on_a_wire(scenario)


def test_a_quiet_client_that_answers_pings_is_kept(on_a_wire, monkeypatch):
    monkeypatch.setattr(wire_module, "KEEPALIVE_SECONDS", 0.5)

    async def scenario(wire, client, _):
        pings, process = [], client.process_event
        client.process_event = lambda frame: (pings.append(frame.opcode), process(frame))
        reading = asyncio.create_task(wire.receive())
        await eventually(lambda: pings.count(Opcode.PING) >= 2)
        await client.send("still here")
        assert await reading == "still here"

    on_a_wire(scenario)


def test_small_frames_are_sent_without_delay(on_a_wire):
    async def scenario(_, __, reception):
        raw = reception.transport.get_extra_info("socket")
        assert raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    on_a_wire(scenario)


def test_a_client_that_closes_and_is_gone_at_once_raises_nothing(on_a_wire):
    async def scenario(wire, client, reception):
        # Our answer then meets a reset, and the socket can no longer be shut down.
        reception.transport.pause_reading()
        client.transport.abort()
        await client.wait_closed()
        wire.data_received(masked(Opcode.CLOSE, b""))
        assert await wire.receive() is None

    on_a_wire(scenario)
