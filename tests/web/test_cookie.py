"""`POST /session`, and the cookie that backs up a token."""

import asyncio
import json
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from types import SimpleNamespace

import pytest

from holecard.store.interface import StoreUnavailable
from holecard.web.limits import Limits
from tests.support.clock import ManualClock
from tests.support.raw_client import LOOPBACK, http
from tests.support.served import served
from tests.support.waiting import PATIENCE


async def post(server, body, cookie=None, headers=()):
    def exchange():
        connection = HTTPConnection(LOOPBACK, server.port, timeout=PATIENCE)
        sent = {"Content-Type": "application/json", "Origin": server.url, **dict(headers)}
        if cookie:
            sent["Cookie"] = f'other={{"a": 1}}; {cookie.key}={cookie.value}; bare'
        text = body if isinstance(body, bytes) else json.dumps(body).encode()
        connection.request("POST", "/session", text, sent)
        reply = connection.getresponse()
        cookies = SimpleCookie(reply.headers.get("Set-Cookie", "")).values()
        result = SimpleNamespace(status=reply.status, headers=reply.headers, body=reply.read())
        result.cookie = next(iter(cookies), None)
        connection.close()
        return result

    return await asyncio.to_thread(exchange)


async def new_token(clients, server):
    return {"token": (await clients.guest(server)).welcome["token"]}


async def test_a_token_comes_back_from_its_cookie_which_is_renewed(server, clients):
    token = await new_token(clients, server)
    assert json.loads((await post(server, {})).body) == {"token": None}
    kept = await post(server, token)
    back = await post(server, {}, kept.cookie)
    assert (kept.status, back.status, json.loads(back.body)) == (204, 200, token)
    assert (back.cookie, back.headers["Cache-Control"]) == (kept.cookie, "no-store")
    cookie = kept.cookie
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Strict", "/session")
    assert int(cookie["max-age"]) > 365 * 24 * 3600
    assert not cookie["secure"]


async def test_it_is_secure_on_https_alone(clients):
    async with served(public_url="https://cards.test") as server:
        token = await new_token(clients, server)
        for headers in ({"X-Forwarded-Proto": "https"}, {"Origin": "https://cards.test"}):
            assert (await post(server, token, headers=headers)).cookie["secure"]
        assert not (await post(server, token)).cookie["secure"]


@pytest.mark.parametrize("unknown", ["a.b", "", "a; Path=/", "é\r\n", "a" * 5000], ids=range(5))
async def test_an_unknown_token_leaves_the_cookie_alone(server, clients, unknown):
    cookie = (await post(server, await new_token(clients, server))).cookie
    refused = await post(server, {"token": unknown}, cookie)
    assert (refused.status, refused.cookie) == (403, None)


async def test_the_cookie_is_named_for_the_store(server, clients, tmp_path):
    store = f"sqlite:///{tmp_path}/right.db"
    async with served(store) as right:
        token = await new_token(clients, right)
        cookie = (await post(right, token)).cookie
    assert json.loads((await post(server, {}, cookie)).body) == {"token": None}
    assert (await post(server, await new_token(clients, server))).cookie.key != cookie.key
    async with served(store) as right_again:
        assert json.loads((await post(right_again, {}, cookie)).body) == token


async def test_a_socket_gains_nothing_from_the_cookie(server, clients):
    token = await new_token(clients, server)
    cookie = (await post(server, token)).cookie
    guest = await clients.guest(server, {"Cookie": f"{cookie.key}={cookie.value}"})
    assert guest.welcome["token"].partition(".")[0] != token["token"].partition(".")[0]


async def test_no_other_site_may_ask_even_one_that_may_open_sockets(clients):
    async with served(allowed_origins=["*"]) as server:
        token = await new_token(clients, server)
        for headers, status in [
            ({"Origin": "https://club.test"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null", "Content-Type": "text/plain; application/json"}, 415),
        ]:
            reply = await post(server, token, headers=headers)
            assert (reply.status, reply.cookie) == (status, None)
        preflight = await http(server.port, "/session", "Origin: null", method="OPTIONS")
        assert (preflight.status, preflight.headers["allow"]) == (405, "POST")


@pytest.mark.parametrize(
    "body",
    [b"", b"abc", b"[]", b'{"token": 1}', b'{"token": "\xff"}', b'{"a":' + b"[" * 30_000],
    ids=range(6),
)
async def test_a_bad_body_is_told_what_to_send(server, body):
    reply = await post(server, body)
    assert (reply.status, b'{"token"' in reply.body) == (400, True)


async def test_a_store_that_is_away_is_not_taken_for_an_unknown_token(server, clients, monkeypatch):
    async def away(_token):
        raise StoreUnavailable

    token = await new_token(clients, server)
    cookie = (await post(server, token)).cookie
    monkeypatch.setattr(server.node, "knows_token", away)
    assert [(await post(server, body, cookie)).status for body in (token, {})] == [503, 503]


async def test_an_address_may_ask_four_times_a_minute_for_each_connection_it_may_have():
    async with served(limits=Limits(connections_per_address=1), clock=ManualClock()) as server:
        assert [(await post(server, {})).status for _ in range(5)] == [200] * 4 + [429]
