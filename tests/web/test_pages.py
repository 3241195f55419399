"""The HTTP routes."""

import gzip
import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

from holecard_protocol.asyncapi import asyncapi_document
from tests.support.raw_client import http

STATIC = Path(str(files("holecard_client") / "static"))
SHIPPED = list(STATIC.iterdir())


@pytest.mark.parametrize("path", ["/", "/?from=chat", "/t/K7M4QX", "/t/k7m4qx?tv"])
async def test_the_lobby_and_invite_links_get_the_page(server, path):
    reply = await http(server.port, path)
    assert (reply.status, reply.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert re.sub(rb"/~\w+/", b"/", reply.body) == (STATIC / "index.html").read_bytes()
    assert int(reply.headers["content-length"]) == len(reply.body)


async def test_every_shipped_file_is_served_as_it_is_with_its_type(server):
    types = {}
    for path in SHIPPED:
        reply = await http(server.port, f"/static/{path.relative_to(STATIC).as_posix()}?v=1")
        assert reply.status == 200, path
        assert reply.body == path.read_bytes() or path.name == "index.html"
        types[path.suffix] = reply.headers["content-type"].partition(";")[0]
    wanted = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    assert wanted.items() <= types.items()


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


async def test_the_pages_own_edition_of_a_file_is_kept_for_good_and_no_other_is_served(server):
    page, edition = await http(server.port, "/"), await http(server.port, "/edition")
    script = f"/static/~{edition.body.decode()}/app.js"
    assert f'"{script}"' in page.body.decode()
    own, other = await http(server.port, script), await http(server.port, "/static/~0a/app.js")
    assert (own.body, other.status) == ((STATIC / "app.js").read_bytes(), 404)
    assert [reply.headers["cache-control"] for reply in (page, edition, own, other)] == [
        "no-cache",
        "no-store",
        "max-age=31536000, immutable",
        "no-cache",
    ]
