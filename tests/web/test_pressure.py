"""A client that reads too little or sends too much harms nobody else."""

import asyncio
import json
import socket
from collections import Counter

from websockets.frames import Frame, Opcode

from holecard.web import server as web_server
from holecard.web import websocket
from holecard.web.limits import Addresses, Limits
from holecard_protocol.errors import CloseCode
from tests.support.clock import ManualClock
from tests.support.raw_client import LOOPBACK, figure
from tests.support.served import served
from tests.support.waiting import eventually


def frames(count, type, **fields):
    commands = (json.dumps({"type": type, "id": f"flood-{n}", **fields}) for n in range(count))
    return b"".join(Frame(Opcode.TEXT, text.encode()).serialize(mask=True) for text in commands)


async def deaf_watcher(clients, server, code):
    """It asks for 7 MB of snapshots, more than the kernel holds, and reads none."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect((LOOPBACK, server.port))
    deaf = await clients.connect(server, sock=narrow)
    await deaf.hello()
    await deaf.join(code)
    deaf.socket.transport.pause_reading()
    deaf.socket.transport.write(frames(130, "join", table=code))
    return deaf


async def chatty_room(clients, server):
    host = await clients.guest(server)
    code = await host.host()
    for _ in range(50):
        await host.do("say", text="🂡" * 280)
    return host, code


async def test_a_client_that_stops_reading_is_cut_off_and_its_table_plays_on(clients):
    async with served() as server:
        host, code = await chatty_room(clients, server)
        await deaf_watcher(clients, server, code)
        server.deck.stack("TS 9H KD 9C")
        await host.do("sit")
        await host.deal()
        await host.act("stand")
        assert (await host.view())["seats"][0]["stack"] == 101_000
        await eventually(lambda: figure(server, "cut_offs_total", reason="not_reading"), 1)
        await eventually(lambda: figure(server, "connections"), 1)


async def test_one_that_stops_reading_under_the_limit_does_not_hold_up_a_shutdown(
    clients, monkeypatch
):
    for module in (websocket, web_server):
        monkeypatch.setattr(module, "CLOSE_SECONDS", 0.3)
    limits = Limits(commands=None, chat=None, send_buffer_bytes=10**9)
    async with served(limits=limits, goodbye_seconds=0.3) as server:
        host, code = await chatty_room(clients, server)
        await deaf_watcher(clients, server, code)
        await eventually(lambda: figure(server, "commands_total", type="join"), 132)
    assert await host.close_code() == CloseCode.RESTARTING


async def test_keep_alive_drops_one_that_stops_reading_under_the_limit(clients, monkeypatch):
    monkeypatch.setattr(web_server, "KEEPALIVE_SECONDS", 1.5)
    async with served(limits=Limits(commands=None, chat=None, send_buffer_bytes=10**9)) as server:
        host, code = await chatty_room(clients, server)
        await host.socket.close()
        await deaf_watcher(clients, server, code)
        await eventually(lambda: figure(server, "connections"), 0)


async def test_keep_alive_reaches_every_connection(clients, monkeypatch):
    monkeypatch.setattr(web_server, "KEEPALIVE_SECONDS", 0.5)
    monkeypatch.setattr(web_server, "_KEPT_ALIVE_AT_ONCE", 2)
    async with served() as server:
        for _ in range(5):
            (await clients.guest(server)).socket.transport.pause_reading()
        await eventually(lambda: figure(server, "connections"), 0)


async def test_others_play_a_hand_before_a_flood_is_through(clients):
    async with served(limits=Limits()) as server:
        flooder, player = await clients.guest(server), await clients.guest(server)
        flooder.socket.transport.write(frames(20_000, "ping"))
        await flooder.receive(code="rate_limited")
        server.deck.stack("TS 9H KD 9C")
        await player.host()
        await player.do("sit")
        await player.deal()
        await player.act("stand")
        assert await figure(server, "commands_total", type="ping") < 10_000


async def test_every_command_of_a_flood_gets_its_reply_in_order(clients):
    async with served(limits=Limits(), clock=ManualClock()) as server:
        flooder = await clients.guest(server)
        flooder.socket.transport.write(frames(200, "ping"))
        replies = [await flooder.receive() for _ in range(200)]
        assert [reply["reply_to"] for reply in replies] == [f"flood-{n}" for n in range(200)]
        assert Counter(reply.get("code") for reply in replies) == {None: 59, "rate_limited": 141}


async def test_an_address_floods_no_faster_over_many_connections():
    addresses, woken = Addresses(Limits(), lambda: 0), []

    async def wait(address):
        await addresses.slow_down(address)
        woken.append(address)

    await asyncio.gather(*map(wait, ["many"] * 100 + ["one"]))
    assert woken.index("one") < 50
