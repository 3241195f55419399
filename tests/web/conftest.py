import hashlib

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


@pytest.fixture
def quick_hashes(monkeypatch):
    """The real scrypt, at a cost that a party does not feel. Lists its calls."""
    scrypt, calls = hashlib.scrypt, []

    def quick(password, **options):
        calls.append(password)
        return scrypt(password, **options | {"n": 2})

    monkeypatch.setattr(hashlib, "scrypt", quick)
    return calls
