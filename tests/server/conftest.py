import pytest

from tests.server.player import connected
from tests.support.clock import ManualClock
from tests.support.server import serving


@pytest.fixture
def server(store_url):
    """On each store, with a clock that stands still."""
    with serving(store_url, clock=ManualClock()) as running:
        yield running


@pytest.fixture
def nodes(redis_url):
    with (
        serving(redis_url, clock=ManualClock()) as first,
        serving(redis_url, clock=first.clock, deck=first.deck) as second,
    ):
        yield first, second


@pytest.fixture
async def guest():
    """`await guest(server)` connects and says hello; `again=player` comes back as that player."""
    players = []

    async def greet(server, name=None, *, again=None, hello=True, **fields):
        player = await connected(server)
        players.append(player)
        if hello:
            token = again.welcome.token if again else None
            await player.do("hello", protocol=1, name=name, token=token, **fields)
        return player

    yield greet
    for player in players:
        await player.close()


@pytest.fixture
async def host(nodes, guest):
    """On the first node, in a room of their own, and not seated."""
    player = await guest(nodes[0], "Host")
    await player.host()
    return player


@pytest.fixture
async def friend(nodes, guest, host):
    """On the second node, and seated in the host's room."""
    player = await guest(nodes[1], "Friend")
    await player.sit_at(host.table.id)
    return player
