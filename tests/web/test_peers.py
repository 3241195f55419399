"""Origins, forwarded addresses, and the address that links carry."""

from ipaddress import ip_network

import pytest
from websockets.datastructures import Headers

from holecard.web.limits import Limits
from holecard.web.peers import client_address
from holecard_protocol.errors import CloseCode
from tests.support.raw_client import LOOPBACK
from tests.support.served import served

PROXIES = [ip_network("10.0.0.0/8")]


async def test_a_program_that_sends_no_origin_is_let_in(server, clients):
    client = await clients.guest(server)
    assert "Origin" not in client.socket.request.headers


async def test_a_page_of_the_same_host_is_let_in(server, clients):
    await clients.guest(server, {"Origin": server.url})


@pytest.mark.parametrize(
    "origin", ["https://evil.test", "null", "http://127.0.0.1:1", "{url}.evil.test", "{url}/", ""]
)
async def test_any_other_page_is_told_why_not(server, clients, origin):
    client = await clients.connect(server, {"Origin": origin.format(url=server.url)})
    assert await client.close_code() == CloseCode.BAD_ORIGIN
    assert "origin" in client.socket.close_reason


async def test_the_operator_names_more_origins(clients):
    options = {"allowed_origins": ["https://Club.test:443"], "public_url": "https://cards.test"}
    async with served(**options) as server:
        for origin in ("https://club.test", "https://cards.test", server.url):
            await clients.guest(server, {"Origin": origin})
        await clients.guest(server)
        refused = await clients.connect(server, {"Origin": "http://club.test"})
        assert await refused.close_code() == CloseCode.BAD_ORIGIN


async def test_a_star_allows_every_origin(clients):
    async with served(allowed_origins=["*"]) as server:
        await clients.guest(server, {"Origin": "https://anywhere.test"})


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("198.51.100.1", ["203.0.113.9"], "198.51.100.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.66, 203.0.113.9"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.66", "203.0.113.9, 10.0.0.2"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.66, nonsense"], "10.0.0.1"),
        ("10.0.0.1", ["203.0.113.9:4711"], "203.0.113.9"),
        ("10.0.0.1", ["[2001:db8::1]:4711"], "2001:db8::/64"),
        ("::ffff:10.0.0.1", ["::ffff:203.0.113.9"], "203.0.113.9"),
        ("2001:db8:1:2:a:b:c:d", [], "2001:db8:1:2::/64"),
    ],
)
def test_the_client_is_the_last_hop_that_is_no_named_proxy(peer, forwarded, expected):
    headers = Headers([("X-Forwarded-For", hops) for hops in forwarded])
    assert client_address(peer, headers, PROXIES) == expected


@pytest.mark.parametrize("proxies", [[], PROXIES])
async def test_a_stranger_cannot_name_its_own_address(clients, proxies):
    async with served(limits=Limits(connections_per_address=1), trusted_proxies=proxies) as server:
        await clients.guest(server, {"X-Forwarded-For": "203.0.113.1"})
        second = await clients.connect(server, {"X-Forwarded-For": "203.0.113.2"})
        assert await second.close_code() == CloseCode.TOO_MANY


@pytest.mark.parametrize(("proxies", "hints"), [([], 1), ([ip_network(LOOPBACK)], 0)])
async def test_a_proxy_that_was_not_named_is_pointed_out_once(clients, caplog, proxies, hints):
    async with served(trusted_proxies=proxies) as server:
        for _ in range(2):
            await clients.guest(server, {"X-Forwarded-For": "203.0.113.1"})
    assert caplog.text.count("--trust-proxy") == hints


@pytest.mark.parametrize(
    ("headers", "scheme"), [({}, "http"), ({"X-Forwarded-Proto": "https"}, "https")]
)
async def test_links_use_the_address_that_the_client_used(server, clients, headers, scheme):
    client = await clients.guest(server, headers)
    code = await client.host()
    assert (await client.do("get_invite"))["link"] == f"{scheme}://127.0.0.1:{server.port}/t/{code}"
