import pytest
from coverage import Coverage
from hypothesis import is_hypothesis_test
from hypothesis.internal.conjecture import providers

from tests.support.redis import RedisServer

# Coverage counts these alone. Tracing would slow the others, and what they reach is partly luck,
# as is what Hypothesis reaches.
COVERED = {"game", "table", "tournament", "protocol", "records", "server", "client"}


def pytest_configure(config):
    # Hypothesis also draws the constants of the modules that are loaded, so the same seed would
    # give other examples after other tests.
    pytest.MonkeyPatch().setattr(providers, "_get_local_constants", providers.Constants)
    # pytest-cov traces a worker twice over, and `no_cover` pauses only the later tracer.
    if hasattr(config, "workerinput") and (unused := Coverage.current()):
        unused.stop()


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name not in COVERED or is_hypothesis_test(item.obj):
            item.add_marker(pytest.mark.no_cover)


@pytest.fixture(scope="session")
def _shared_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture
def redis_url(_shared_redis):
    """A real Redis, emptied for this test."""
    _shared_redis.flush()
    return _shared_redis.url


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request, tmp_path):
    """Runs the test on each store."""
    if request.param == "redis":
        return request.getfixturevalue("redis_url")
    return f"sqlite:///{tmp_path}/holecard.db"
