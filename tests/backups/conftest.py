from itertools import count

import pytest

from tests.support.raw_client import RawClients
from tests.support.redis import RedisServer


@pytest.fixture(scope="module")
def shared_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture
def redis(shared_redis):
    shared_redis.flush()
    return shared_redis


@pytest.fixture
def new_store(redis, tmp_path):
    """The URL of another empty store of that kind."""
    numbers = count(1)
    starts = {"sqlite": f"sqlite:///{tmp_path}/site", "redis": f"{redis.url}/"}
    return lambda kind: f"{starts[kind]}{next(numbers)}"


@pytest.fixture
async def clients():
    async with RawClients() as clients:
        yield clients
