"""On a site of several nodes, the client asks for the node of its table."""

import asyncio

import pytest

from holecard.web.server import WebServer
from holecard_client import connect, link, session
from holecard_protocol import commands as cmd
from holecard_protocol.errors import Refusal
from tests.support.served import served
from tests.support.waiting import eventually


@pytest.fixture
def queries(monkeypatch):
    """Of each socket that is opened."""
    opened, real = [], link.connect

    def noting(url, **options):
        opened.append(url.partition("?")[2])
        return real(url, **options)

    monkeypatch.setattr(link, "connect", noting)
    return opened


@pytest.fixture
async def node(redis_url):
    async with served(redis_url) as first, served(redis_url):
        await eventually(lambda: bool(first.node.health.peers))
        yield first


async def test_moving_between_tables_loses_no_command(node, queries):
    async with connect(f"{node.url}/t/online1") as ada:
        await ada.join("ONLINE1")
        lines = [asyncio.create_task(ada.request(cmd.Say, text=f"{n}")) for n in range(5)]
        await asyncio.sleep(0)
        await ada.join("CASINO1")
        await asyncio.gather(*lines)
        assert list(ada.chat) == []
        await ada.join("ONLINE1")
        assert [line.text for line in ada.chat] == list("01234")
    assert queries == ["table=ONLINE1", "table=CASINO1", "table=ONLINE1"]


async def test_a_refused_join_leaves_the_client_at_its_table(node):
    async with connect(f"{node.url}/t/ONLINE1") as ada:
        with pytest.raises(Refusal):
            await ada.join("NOWHERE")
        await ada.sit()
        assert ada.table.id == "ONLINE1"


async def test_on_one_node_the_socket_stays(queries):
    async with served() as server, connect(server.url) as ada:
        await ada.join("ONLINE1")
    assert queries == [""]


async def test_a_crowd_spreads_over_the_nodes(node, queries, monkeypatch):
    monkeypatch.setattr(session, "_CROWD", 1)
    async with connect(f"{node.url}/t/ONLINE1"), connect(f"{node.url}/t/ONLINE1") as late:
        await late.request(cmd.Say, text="Still here")
    assert queries == ["table=ONLINE1", "table=ONLINE1", ""]


@pytest.mark.parametrize("reason", ["node_full", "too_many"])
async def test_when_the_tables_node_is_full_any_other_will_do(node, queries, monkeypatch, reason):
    real = WebServer._reason_to_refuse
    monkeypatch.setattr(
        WebServer, "_reason_to_refuse", lambda *given: reason if queries[-1] else real(*given)
    )
    async with connect(f"{node.url}/t/ONLINE1") as ada:
        await ada.join("CASINO1")
    assert queries == ["table=ONLINE1", "", "table=CASINO1", ""]
