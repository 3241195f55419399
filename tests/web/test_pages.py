"""The HTTP routes."""

import asyncio
import contextlib
import gzip
import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

from holecard.web import caller
from holecard.web.limits import Limits
from holecard.web.pages import without_block_comments
from holecard_protocol.asyncapi import asyncapi_document
from tests.support.raw_client import LOOPBACK, figure, http
from tests.support.served import served
from tests.support.waiting import PATIENCE, eventually

STATIC = Path(str(files("holecard_client") / "static"))
SHIPPED = [path for path in STATIC.rglob("*.*") if path.is_file() and path.suffix != ".ts"]


@contextlib.asynccontextmanager
async def half_sent(server, request=b""):
    reader, writer = await asyncio.open_connection(LOOPBACK, server.port)
    with contextlib.closing(writer):
        writer.write(request)
        yield reader


async def the_rest(reader):
    with contextlib.suppress(ConnectionError):
        return await asyncio.wait_for(reader.read(), PATIENCE)
    return b""


@pytest.mark.parametrize("path", ["/", "/?from=chat", "/t/K7M4QX", "/t/k7m4qx?tv"])
async def test_the_lobby_and_invite_links_get_the_page(server, path):
    reply = await http(server.port, path)
    assert (reply.status, reply.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert re.sub(rb"/~\w+/", b"/", reply.body) == (STATIC / "index.html").read_bytes()
    assert int(reply.headers["content-length"]) == len(reply.body)


async def test_every_shipped_file_is_served_with_its_type(server):
    types = {}
    for path in SHIPPED:
        reply = await http(server.port, f"/static/{path.relative_to(STATIC).as_posix()}?v=1")
        assert reply.status == 200, path
        types[path.suffix] = reply.headers["content-type"].partition(";")[0]
    wanted = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    assert wanted.items() <= types.items()


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        (b"/** One. */\na();\n", b"\na();\n"),
        (b"a();\n  /**\n   * Two.\n   */\nb();\n", b"a();\n\n\n\nb();\n"),
        (b"/** @type {A} */ (a).b();\n/** c */\n", b"/** @type {A} */ (a).b();\n\n"),
        (b'a("/*");\nb(); /* c */\n', b'a("/*");\nb(); /* c */\n'),
    ],
)
def test_only_comments_on_lines_of_their_own_are_left_out(written, sent):
    assert without_block_comments(written) == sent


@pytest.mark.parametrize("path", ["/", "/healthz", "/asyncapi.json", "/missing"])
async def test_head_has_the_headers_of_get_and_no_body(server, path):
    got, head = await http(server.port, path), await http(server.port, path, method="HEAD")
    assert got.body
    assert head == got._replace(body=b"")


@pytest.mark.parametrize(
    "path",
    [
        "/static/../__init__.py",
        "/static/%2e%2e/__init__.py",
        "/static/..\\__init__.py",
        "/static/core/../index.html",
        "/static/index.html%00",
        "/static/",
        f"/static/{STATIC}/index.html",
        "/<script>",
    ],
)
async def test_nothing_outside_the_map_is_served_or_echoed(server, path):
    reply = await http(server.port, path)
    assert (reply.status, reply.body) == (404, b"There is no such page. The game is at /\n")


@pytest.mark.parametrize("path", ["/", "/ws"])
async def test_other_methods_are_refused(server, path):
    reply = await http(server.port, path, method="DELETE")
    assert (reply.status, reply.headers["allow"]) == (405, "GET, HEAD")


async def test_a_post_with_a_body_is_refused(server):
    request = b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi"
    async with half_sent(server, request) as reader:
        assert b" 200 " not in await the_rest(reader)
    assert (await http(server.port, "/healthz")).status == 200


async def test_the_socket_route_tells_a_browser_to_upgrade(server):
    assert (await http(server.port, "/ws")).status == 426


async def test_the_page_has_a_strict_policy_and_names_no_software(server):
    headers = (await http(server.port, "/")).headers
    policy = dict(part.split(" ", 1) for part in headers["content-security-policy"].split("; "))
    assert policy["default-src"] == "'self'"
    assert policy["connect-src"] == "'self' ws://cards.test wss://cards.test"
    assert policy["frame-ancestors"] == policy["object-src"] == policy["base-uri"] == "'none'"
    assert "unsafe" not in str(policy)
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["referrer-policy"] == "no-referrer"
    assert "server" not in headers


async def test_a_host_header_cannot_write_the_policy(server):
    reply = await http(server.port, "/", host="a; script-src *")
    assert "*" not in reply.headers["content-security-policy"]


@pytest.mark.parametrize("accepted", ["gzip", "br, GZIP;q=0.5", "gzip, deflate;q=0"])
async def test_gzip_is_sent_to_those_who_take_it(server, accepted):
    reply = await http(server.port, "/asyncapi.json", f"Accept-Encoding: {accepted}")
    assert (reply.headers["content-encoding"], reply.headers["vary"]) == ("gzip", "Accept-Encoding")
    assert json.loads(gzip.decompress(reply.body)) == asyncapi_document()


@pytest.mark.parametrize("accepted", ["identity", "gzip;q=0", "gzip; q=0.0, br"])
async def test_gzip_is_not_sent_to_others(server, accepted):
    reply = await http(server.port, "/asyncapi.json", f"Accept-Encoding: {accepted}")
    assert json.loads(reply.body) == asyncapi_document()


async def test_a_cached_file_is_checked_and_not_sent_again(server):
    first = await http(server.port, "/")
    assert first.headers["cache-control"] == "no-cache"
    again = await http(server.port, "/", f"If-None-Match: {first.headers['etag']}")
    assert (again.status, again.body) == (304, b"")
    assert (await http(server.port, "/", 'If-None-Match: W/"older"')).status == 200


async def test_a_long_request_is_cut_off(server):
    padding = b"X-Padding: " + b"a" * 4000 + b"\r\n"
    async with half_sent(server, b"GET / HTTP/1.1\r\n" + padding * 10 + b"\r\n") as reader:
        assert await the_rest(reader) == b""
    assert await figure(server, "cut_offs_total", reason="long_request") == 1


async def test_large_cookies_fit(server):
    assert (await http(server.port, "/", f"Cookie: a={'b' * 8000}")).status == 200


async def test_a_request_that_never_ends_is_dropped(monkeypatch):
    monkeypatch.setattr(caller, "REQUEST_SECONDS", 0.1)
    async with served() as server, half_sent(server, b"GET / HT") as reader:
        assert await the_rest(reader) == b""


async def test_an_address_holds_so_many_unfinished_requests(clients):
    async def is_served():
        async with half_sent(server, b"GET /healthz HTTP/1.0\r\nHost: a\r\n\r\n") as reader:
            return b" 200 " in await the_rest(reader)

    async with served(limits=Limits(requests_per_address=2)) as server:
        players = [await clients.guest(server) for _ in range(3)]
        async with half_sent(server), half_sent(server):
            assert not await is_served()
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


@pytest.mark.parametrize("framing", [b"Content-Length: 35", b"Transfer-Encoding: chunked"])
async def test_a_body_is_never_taken_for_the_next_request(server, framing):
    hidden = b"GET /metrics HTTP/1.1\r\nHost: a\r\n\r\n"
    request = b"GET / HTTP/1.1\r\nHost: a\r\n%b\r\n\r\n%b" % (framing, hidden)
    async with half_sent(server, request) as reader:
        assert b" 200 " not in await the_rest(reader)


async def test_the_pages_own_edition_of_a_file_is_kept_for_good_and_no_other(server):
    page = await http(server.port, "/")
    script = re.search(r'src="(.*?app\.js)"', page.body.decode())[1]
    own, other = await http(server.port, script), await http(server.port, "/static/~0a/app.js")
    assert own.body == other.body == without_block_comments((STATIC / "app.js").read_bytes())
    assert [reply.headers["cache-control"] for reply in (page, own, other)] == [
        "no-cache",
        "max-age=31536000, immutable",
        "no-cache",
    ]
