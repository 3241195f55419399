"""web/websocket.py against the library's own client, on both event loops."""

import asyncio
import contextlib
import random
import select
import socket

import pytest
import uvloop
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from holecard.web.http import HttpConnection
from holecard.web.limits import Limits
from holecard.web.running import listen
from holecard.web.websocket import WebSocket
from holecard.web.writes import Writes
from holecard_protocol.errors import CloseCode
from tests.support.raw_client import LOOPBACK
from tests.support.waiting import eventually

LIMIT = 100_000


class Handler:
    def __init__(self):
        self.cut_offs = []
        self.on_cut_off = self.cut_offs.append

    def on_connect(self, http):
        self.transport = http.transport

    on_disconnect = on_connect

    def on_request(self, http, request):
        http.upgrade(request)
        limits = Limits(send_buffer_bytes=LIMIT)
        self.end = ServerEnd(http.transport, limits, self.on_cut_off, Writes(lambda _: None))


class ServerEnd(WebSocket):
    """Reads one message at a time, when asked."""

    _inbox = None

    def on_message(self, message):
        self._inbox.put_nowait(message)

    def on_end(self):
        self._inbox.put_nowait(None)

    async def receive(self):
        """None at the end."""
        if self._inbox is None:
            self._inbox = asyncio.Queue()
            self.start(self)
        else:
            self.read_next()
        return await self._inbox.get()


@pytest.fixture(params=[asyncio.new_event_loop, uvloop.new_event_loop], ids=["asyncio", "uvloop"])
def on_a_socket(request):
    """Runs a function of the server's end, the client's end and the handler."""

    async def run(scenario):
        handler, listener = Handler(), listen(LOOPBACK, 0)
        url = f"ws://{LOOPBACK}:{listener.getsockname()[1]}"
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: HttpConnection(handler), sock=listener)
        with contextlib.closing(server):
            client = await connect(url, proxy=None, ping_interval=None)
            try:
                await asyncio.wait_for(scenario(handler.end, client, handler), 60)
            finally:
                handler.end.abort()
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


def test_frames_of_every_length_arrive_as_text(on_a_socket):
    async def scenario(end, client, _):
        for text in ["", "é", "a" * 125, "a" * 126, "a" * 65_535, "a" * 65_536]:
            end.send(text.encode(), b"after")
            assert [await client.recv() for _ in range(2)] == [text, "after"]

    on_a_socket(scenario)


def test_messages_read_the_same_however_the_bytes_are_cut(on_a_socket):
    async def scenario(end, *_):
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
            return [await end.receive() for _ in sent]

        reading, at = asyncio.create_task(read_all()), 0
        while at < len(stream):
            size = chance.choice([1, 1, 2, 3, 7, 500])
            end.data_received(stream[at : at + size])
            at += size
            await asyncio.sleep(0)
        assert await reading == sent

    on_a_socket(scenario)


@pytest.mark.parametrize(
    "stream",
    [
        Frame(Opcode.TEXT, b"unmasked").serialize(mask=False),
        b"\xc1" + masked(Opcode.TEXT, b"a reserved bit")[1:],
        b"\x83" + masked(Opcode.TEXT, b"an unknown opcode")[1:],
        masked(Opcode.CONT, b"of nothing"),
        masked(Opcode.TEXT, b"half", False) + masked(Opcode.TEXT, b"and a new one"),
    ],
    ids=["unmasked", "reserved bit", "unknown opcode", "stray continuation", "interleaved"],
)
def test_a_breach_of_the_protocol_closes_with_1002_and_nothing_more_is_read(on_a_socket, stream):
    async def scenario(end, client, _):
        client.transport.write(stream + frames(3))
        assert await end.receive() is None
        await client.wait_closed()
        assert client.close_code == 1002

    on_a_socket(scenario)


def test_a_command_just_before_the_clients_close_is_read(on_a_socket):
    async def scenario(end, client, _):
        await client.send("last")
        closing = asyncio.create_task(client.close())
        assert [await end.receive(), await end.receive()] == ["last", None]
        await closing
        assert client.close_code == 1000

    on_a_socket(scenario)


def test_nothing_follows_the_close_frame_in_either_direction(on_a_socket):
    async def scenario(end, client, _):
        client.transport.write(frames(3))
        end.close(CloseCode.RESTARTING)
        end.send(b"while closing")
        assert await end.receive() is None
        end.send(b"when closed")
        assert (await until_closed(client), client.close_code) == ([], 1012)

    on_a_socket(scenario)


def test_the_buffer_never_holds_more_than_the_limit_and_one_frame(on_a_socket):
    async def scenario(end, client, handler):
        client.transport.pause_reading()
        payload, fullest = b"a" * 10_000, 0
        for _ in range(10_000):
            end.send(payload)
            await asyncio.sleep(0)
            if not handler.cut_offs:
                fullest = max(fullest, handler.transport.get_write_buffer_size())
        assert LIMIT < fullest <= LIMIT + len(payload) + 4
        assert (await end.receive(), handler.cut_offs) == (None, ["not_reading"])

    on_a_socket(scenario)


def test_the_frames_of_one_turn_share_a_write_and_go_before_a_close(on_a_socket):
    async def scenario(end, client, handler):
        end.send(b"update")
        end.send(b"ok")
        assert not select.select([client.transport.get_extra_info("socket")], [], [], 0)[0]
        end.close(CloseCode.RESTARTING)
        assert await until_closed(client) == ["update", "ok"]

    on_a_socket(scenario)


def test_a_flood_waits_in_the_kernel_and_none_of_it_is_lost(on_a_socket):
    async def scenario(end, client, handler):
        client.transport.write(frames(10_000))
        await eventually(handler.transport.is_reading, False)
        for number in range(10_000):
            assert await end.receive() == str(number)
        await client.send("after")
        assert await end.receive() == "after"

    on_a_socket(scenario)


def test_a_quiet_client_is_pinged_and_kept_while_it_answers(on_a_socket):
    async def scenario(end, client, _):
        heard, process = [], client.process_event
        client.process_event = lambda frame: (heard.append(frame.opcode), process(frame))
        for _ in range(3):
            reading = asyncio.create_task(end.receive())
            end.keep_alive()
            end.send(b"no ping yet")
            await client.recv()
            end.keep_alive()
            await eventually(lambda: heard, [Opcode.TEXT, Opcode.PING])
            await client.send("still here")
            assert await reading == "still here"
            heard.clear()

    on_a_socket(scenario)


def test_one_that_does_not_answer_is_dropped_a_period_later(on_a_socket):
    async def scenario(end, client, _):
        client.transport.pause_reading()
        for is_dropped in (False, False, True):
            end.keep_alive()
            assert end.transport.is_closing() == is_dropped
        assert await end.receive() is None

    on_a_socket(scenario)


def test_small_frames_are_sent_without_delay(on_a_socket):
    async def scenario(_, __, handler):
        raw = handler.transport.get_extra_info("socket")
        assert raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    on_a_socket(scenario)


def test_a_client_that_closes_and_is_gone_at_once_raises_nothing(on_a_socket):
    async def scenario(end, client, handler):
        # Our answer then meets a reset, and the socket can no longer be shut down.
        handler.transport.pause_reading()
        client.transport.abort()
        await client.wait_closed()
        end.data_received(masked(Opcode.CLOSE, b""))
        assert await end.receive() is None

    on_a_socket(scenario)
