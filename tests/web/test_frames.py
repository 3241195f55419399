"""What one frame may be, and what the library's defaults would have let through."""

import json

import pytest
from websockets.frames import Frame, Opcode

from holecard.web.limits import Limits
from holecard.web.websocket import UNCOUNTED_FRAMES
from holecard_protocol.errors import CloseCode
from holecard_protocol.units import MAX_FRAME_BYTES
from tests.support.raw_client import figure
from tests.support.served import served

PING = json.dumps({"type": "ping", "id": "p"})


async def test_a_frame_of_exactly_the_limit_is_answered(server, clients):
    client = await clients.guest(server)
    await client.socket.send(PING.ljust(MAX_FRAME_BYTES))
    assert (await client.receive(reply_to="p"))["type"] == "pong"


@pytest.mark.parametrize(
    "message",
    [PING.ljust(MAX_FRAME_BYTES + 1), "é" * 4097, [" " * 5000, " " * 5000]],
    ids=["one byte over", "counted in bytes", "in fragments"],
)
async def test_a_longer_message_closes_with_1009(server, clients, message):
    client = await clients.guest(server)
    parts = [message] if isinstance(message, str) else message
    for index, part in enumerate(parts):
        frame = Frame(Opcode.CONT if index else Opcode.TEXT, part.encode(), index + 1 == len(parts))
        client.socket.transport.write(frame.serialize(mask=True))
    assert await client.close_code() == CloseCode.TOO_BIG


@pytest.mark.parametrize("limit", [100, 1000, 100_000])
async def test_the_operator_can_move_the_limit(clients, limit):
    async with served(limits=Limits(frame_bytes=limit)) as server:
        client = await clients.guest(server)
        await client.socket.send(PING.ljust(limit))
        assert (await client.receive(reply_to="p"))["type"] == "pong"
        await client.socket.send(PING.ljust(limit + 1))
        assert await client.close_code() == CloseCode.TOO_BIG


async def test_a_huge_frame_is_refused_on_its_header_alone(server, clients):
    client = await clients.guest(server)
    client.socket.transport.write(b"\x81\xff" + (2**40).to_bytes(8) + b"mask")
    assert await client.close_code() == CloseCode.TOO_BIG


@pytest.mark.parametrize(
    "frame",
    [
        "[" * 4000 + "]" * 4000,
        '{"a":' * 1300 + "1" + "}" * 1300,
        '{"type":"ping","id":"\\ud800"}',
        "",
        PING.encode(),
    ],
    ids=["nested arrays", "nested objects", "a lone surrogate", "empty", "binary"],
)
async def test_an_unreadable_frame_gets_bad_message_and_the_line_stays_open(server, clients, frame):
    client = await clients.guest(server)
    await client.socket.send(frame)
    assert (await client.receive(reply_to=None))["code"] == "bad_message"
    await client.do("ping")


async def test_text_that_is_not_utf8_closes_with_1007(server, clients):
    client = await clients.guest(server)
    await client.socket.send(b"\xff\xfe", text=True)
    assert await client.close_code() == 1007


async def test_a_command_may_come_in_fragments(server, clients):
    client = await clients.guest(server)
    await client.socket.send([PING[:9], PING[9:]])
    assert (await client.receive(reply_to="p"))["type"] == "pong"


async def test_a_clients_keep_alive_is_answered(server, clients):
    client = await clients.guest(server)
    assert await (await client.socket.ping()) >= 0


@pytest.mark.parametrize("opcode", [Opcode.PING, Opcode.PONG, Opcode.CONT])
async def test_a_flood_of_frames_that_carry_no_command_is_cut_off(server, clients, opcode):
    before = await figure(server, "cut_offs_total", reason="frame_flood")
    client = await clients.guest(server)
    opening = Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True)
    frame = Frame(opcode, b"", fin=opcode is not Opcode.CONT).serialize(mask=True)
    client.socket.transport.write(opening + frame * 10 * UNCOUNTED_FRAMES.count)
    assert await client.close_code() == 1006
    assert await figure(server, "cut_offs_total", reason="frame_flood") == before + 1


async def test_compression_is_declined(server, clients):
    client = await clients.connect(server, compression="deflate")
    assert "Sec-WebSocket-Extensions" in client.socket.request.headers
    assert "Sec-WebSocket-Extensions" not in client.socket.response.headers
