"""On a site of several nodes, the page asks for the node of its table."""

import pytest

from holecard.web.server import WebServer
from tests.support.clock import ManualClock
from tests.support.server import serving
from tests.support.waiting import eventually


@pytest.fixture
def server(redis_url):
    with serving(redis_url, clock=ManualClock()) as first, serving(redis_url, clock=first.clock):
        yield first


async def test_the_page_moves_to_its_table_unnoticed_and_a_reload_goes_straight_there(
    server, visit
):
    await eventually(lambda: bool(server.node.health.peers))
    server.deck.stack("TS 6H 9D TC")
    ana, queries = await visit(server.url), []
    await ana.sees("Online 1")
    ana.page.on("websocket", lambda socket: queries.append(socket.url.partition("?")[2]))
    await ana.press("Play now", "Add $25", "Deal")
    await ana.sees("Your turn: 19 against a 6")
    await ana.page.reload()
    await ana.sees("Your turn: 19 against a 6")
    assert queries == ["table=ONLINE1"] * 2


async def test_when_the_tables_node_is_full_any_other_will_do(server, visit, monkeypatch):
    await eventually(lambda: bool(server.node.health.peers))
    ana, queries = await visit(server.url), []
    await ana.sees("Online 1")
    ana.page.on("websocket", lambda socket: queries.append(socket.url.partition("?")[2]))
    real, refusals = WebServer._reason_to_refuse, ["node_full"]
    monkeypatch.setattr(
        WebServer, "_reason_to_refuse", lambda *given: refusals.pop() if refusals else real(*given)
    )
    await ana.press("Play now")
    await eventually(lambda: queries, ["table=ONLINE1", ""])
    await ana.press("Add $25")
