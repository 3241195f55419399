import asyncio
from contextlib import AsyncExitStack

import pytest

from holecard_client import Timing, connect
from holecard_protocol.commands import CreateTable
from tests.client.relay import relaying
from tests.support.proxy import Proxy
from tests.support.server import serving


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
async def proxy(server):
    async with Proxy(server.port) as opened:
        yield opened


@pytest.fixture
async def relay(server):
    async with relaying(server.port) as opened:
        yield opened


@pytest.fixture
async def guest(server):
    """Connects a client that lasts for the test. Keywords go to `connect`, or to its `Timing`."""

    async def guest(address=server.url, **options):
        seconds = {name: options.pop(name) for name in vars(Timing()) if name in options}
        timing = Timing(first_retry=0.01, longest_retry=0.1, **seconds)
        return await stack.enter_async_context(connect(address, timing=timing, **options))

    async with AsyncExitStack() as stack:
        yield guest


@pytest.fixture
async def host(guest):
    """Ada, in seat 0 of her own room, which has no turn clock and no pause between rounds."""
    ada = await guest(name="Ada")
    room = await ada.request(CreateTable, settings={"pause_seconds": 0, "turn_seconds": 0})
    await ada.join(room.table)
    await ada.sit()
    return ada


@pytest.fixture
def until():
    """For what no message announces."""

    async def until(condition):
        async with asyncio.timeout(30):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    return until
