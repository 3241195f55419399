import pytest

from tests.support.raw_client import RawClients
from tests.support.server import serving


@pytest.fixture(scope="module")
def server():
    """Shared by a file's tests, with no rate limits."""
    with serving() as server:
        yield server


@pytest.fixture
async def clients():
    async with RawClients() as clients:
        yield clients
