from contextlib import AsyncExitStack

import pytest

from holecard.store.opening import open_store
from tests.support.redis import RedisServer
from tests.support.redis_cluster import RedisCluster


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


@pytest.fixture(scope="session")
def replicated_cluster():
    with RedisCluster(replicas=1) as cluster:
        yield cluster


REDIS_KINDS = ["redis", "redis-waiting-for-a-replica", "cluster", "cluster-waiting-for-a-replica"]


def _opener(request, opened):
    is_cluster = request.param.startswith("cluster")
    redis = request.getfixturevalue("replicated_cluster" if is_cluster else "replicated_server")
    redis.flush()
    return lambda: opened(redis.url, wait_replicas=int("waiting" in request.param))


@pytest.fixture(params=["sqlite", *REDIS_KINDS])
def open_any(request, opened, path):
    """Opens the same store each time it is called, once for each kind of store."""
    if request.param == "sqlite":
        return lambda: opened(f"sqlite:///{path}")
    return _opener(request, opened)


@pytest.fixture
async def store(open_any):
    return await open_any()


@pytest.fixture(params=REDIS_KINDS)
async def two_nodes(request, opened):
    """SQLite serves one node, and carries no messages."""
    open_store = _opener(request, opened)
    return [await open_store() for _ in range(2)]
