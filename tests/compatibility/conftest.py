import pytest

from tests.compatibility.release import install_release
from tests.support.raw_client import RawClients


@pytest.fixture(scope="session")
def release(tmp_path_factory, request):
    folder = tmp_path_factory.getbasetemp()
    return install_release(folder.parent if hasattr(request.config, "workerinput") else folder)


@pytest.fixture
async def clients():
    async with RawClients() as clients:
        yield clients
