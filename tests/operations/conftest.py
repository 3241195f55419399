import os

import pytest

from tests.support.raw_client import RawClients


@pytest.fixture
async def clients():
    async with RawClients() as clients:
        yield clients


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/holecard.db"


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("HOLECARD_")]:
        monkeypatch.delenv(name)
