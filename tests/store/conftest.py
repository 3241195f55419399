from contextlib import AsyncExitStack

import pytest

from holecard.store.opening import open_store
from tests.support.redis import RedisServer


@pytest.fixture
async def opened():
    """`open_store`, closing the store after the test."""
    async with AsyncExitStack() as stores:

        async def open_for_test(url, **options):
            store = await open_store(url, **options)
            stores.push_async_callback(store.close)
            return store

        yield open_for_test


@pytest.fixture
def server():
    """A Redis for this test alone, to break."""
    with RedisServer() as server:
        yield server


@pytest.fixture
def path(tmp_path):
    return tmp_path / "holecard.db"


@pytest.fixture(scope="module")
def replicated_server():
    with RedisServer() as primary, primary.replica():
        primary.wait_for_replicas(1)
        yield primary


@pytest.fixture(params=["sqlite", "redis", "redis-waiting-for-a-replica"])
def open_any(request, opened, path):
    """Opens the same store each time it is called, once for each kind of store."""
    if request.param == "sqlite":
        return lambda: opened(f"sqlite:///{path}")
    primary = request.getfixturevalue("replicated_server")
    primary.flush()
    return lambda: opened(primary.url, wait_replicas=int(request.param != "redis"))


@pytest.fixture
async def store(open_any):
    return await open_any()


@pytest.fixture(params=[0, 1], ids=["redis", "redis-waiting-for-a-replica"])
async def two_nodes(request, opened, replicated_server):
    """SQLite serves one node, and carries no messages."""
    replicated_server.flush()
    return [await opened(replicated_server.url, wait_replicas=request.param) for _ in range(2)]
