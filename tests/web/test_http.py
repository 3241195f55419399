"""The HTTP connection: every request gets a response."""

import asyncio
import contextlib
import re

import pytest

from holecard.web.limits import Limits
from holecard.web.pages import Pages
from tests.support.raw_client import LOOPBACK, figure, http
from tests.support.served import served
from tests.support.waiting import PATIENCE, eventually

POST = b"POST / HTTP/1.1\r\nHost: a\r\n"
GET = b"GET /healthz HTTP/1.1\r\nHost: a\r\n"
LAST = GET + b"Connection: close\r\n\r\n"


@contextlib.asynccontextmanager
async def half_sent(server, request=b""):
    reader, writer = await asyncio.open_connection(LOOPBACK, server.port)
    with contextlib.closing(writer):
        writer.write(request)
        yield reader


async def the_rest(reader):
    return await asyncio.wait_for(reader.read(), PATIENCE)


def statuses(replies):
    return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+) ", replies)]


REFUSED = {
    "three bytes": (POST + b"Content-Length: 3\r\n\r\nabc", 405),
    "chunks": (POST + b"Transfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n0\r\n\r\n", 405),
    "broken chunks": (POST + b"Transfer-Encoding: chunked\r\n\r\nabc def\r\n", 400),
    "unknown coding": (POST + b"Transfer-Encoding: gzip\r\n\r\n", 501),
    "negative length": (POST + b"Content-Length: -1\r\n\r\n", 400),
    "no HTTP": (b"hello\r\n\r\n", 400),
    "TLS": (b"\x16\x03\x01\x02\x00", 400),
    "no colon": (GET + b"Accept\r\n\r\n", 400),
    "control character": (GET + b"Accept: a\x01b\r\n\r\n", 400),
    "tunnel": (b"CONNECT a:1 HTTP/1.1\r\nHost: a\r\n\r\n", 405),
    "half a handshake": (b"GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\n\r\n", 426),
    "broken HEAD": (b"HEAD / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nx\r\n", 400),
}
OVERSIZED = {
    "long head": (GET + b"Accept: " + b"a" * 40_000 + b"\r\n\r\n", 431),
    "endless head": (GET + b"Accept: " + b"a" * 1_000_000, 431),
    "long body": (POST + b"Content-Length: 1000000\r\n\r\n" + b"a" * 1_000_000, 413),
}


@pytest.mark.parametrize("case", [*REFUSED, *OVERSIZED])
async def test_a_bad_request_gets_a_response_and_is_no_bug(server, caplog, case):
    request, status = (REFUSED | OVERSIZED)[case]
    before = await figure(server, "cut_offs_total", reason="long_request")
    async with half_sent(server, request) as reader:
        assert statuses(await the_rest(reader)) == [status]
    counted = await figure(server, "cut_offs_total", reason="long_request") - before
    assert (counted, caplog.text) == (case in OVERSIZED, "")


async def test_a_client_that_waits_to_send_its_body_is_told_to_go_on(server):
    request = POST + b"Content-Length: 3\r\nExpect: 100-continue\r\n\r\n"
    async with half_sent(server, request) as reader:
        assert statuses(await asyncio.wait_for(reader.readline(), PATIENCE)) == [100]


@pytest.mark.parametrize(
    ("sent", "expected"),
    [(b"", []), (b"GET / HT", [408]), (POST + b"Content-Length: 3\r\n\r\na", [408])],
)
async def test_a_request_that_never_ends_times_out(server, monkeypatch, sent, expected):
    monkeypatch.setattr("holecard.web.http.REQUEST_SECONDS", 0.3)
    async with half_sent(server, sent) as reader:
        assert statuses(await the_rest(reader)) == expected


async def test_a_bug_in_a_route_is_answered_and_logged(server, monkeypatch, caplog):
    monkeypatch.delattr(Pages, "respond")
    assert (await http(server.port, "/")).status == 500
    await eventually(lambda: "AttributeError" in caplog.text)


async def test_large_cookies_fit(server):
    assert (await http(server.port, "/", f"Cookie: a={'b' * 8000}")).status == 200


async def test_an_address_holds_so_many_unfinished_requests(clients):
    async def is_served():
        async with half_sent(server, b"GET /healthz HTTP/1.0\r\nHost: a\r\n\r\n") as reader:
            return b" 200 " in await the_rest(reader)

    async with served(limits=Limits(requests_per_address=2)) as server:
        players = [await clients.guest(server) for _ in range(3)]
        async with half_sent(server), half_sent(server):
            async with half_sent(server) as third:
                assert statuses(await the_rest(third)) == [429]
            await players[0].do("ping")
        await eventually(is_served)


async def test_one_connection_serves_requests_in_order_until_it_asks_to_close(server):
    paths = [b"/healthz", b"/static/favicon.svg", b"/healthz"]
    requests = b"\r\n".join(b"GET %b HTTP/1.1\r\nHost: a\r\n" % path for path in paths)
    async with half_sent(server, requests + b"Connection: close\r\n\r\n") as reader:
        replies = (await the_rest(reader)).split(b"HTTP/1.1 200 OK")[1:]
    assert [b"<svg" in reply for reply in replies] == [False, True, False]


async def test_a_client_that_shuts_its_side_after_asking_gets_every_answer(server):
    reader, writer = await asyncio.open_connection(LOOPBACK, server.port)
    with contextlib.closing(writer):
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n" * 3)
        writer.write_eof()
        assert (await the_rest(reader)).count(b"HTTP/1.1 200 OK") == 3


async def test_a_body_is_never_taken_for_the_next_request(server):
    hidden = b"GET /missing HTTP/1.1\r\nHost: a\r\n\r\n"
    request = GET + b"Content-Length: %d\r\n\r\n%b" % (len(hidden), hidden)
    async with half_sent(server, request + LAST) as reader:
        assert statuses(await the_rest(reader)) == [200, 200]


async def test_more_responses_than_the_kernel_holds_all_arrive(server):
    requests = b"GET /asyncapi.json HTTP/1.1\r\nHost: a\r\n\r\n" * 200
    async with half_sent(server, requests + LAST) as reader:
        assert statuses(await the_rest(reader)) == [200] * 201
