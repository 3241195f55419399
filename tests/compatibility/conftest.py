import pytest

from tests.compatibility.then import FIXTURES
from tests.support.raw_client import RawClients


@pytest.fixture(params=sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    """The folder of one release's fixtures."""
    return request.param


@pytest.fixture
async def clients():
    async with RawClients() as clients:
        yield clients
