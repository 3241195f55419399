"""One Chromium for the run. Tests here are `async def`, and share the loop that it runs on.

Playwright's sync API keeps a loop running in the main thread, which would break every other
async test. An async fixture that these tests use needs `loop_scope="session"` too.
"""

from pathlib import Path

import pytest
import pytest_asyncio

from tests.browser.chromium import Devices, launched


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents and pytest_asyncio.is_async_test(item):
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    async with launched() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def open_page(chromium):
    """`page = await open_page(url, size)`. An uncaught error or a CSP violation fails the test."""
    devices = Devices(chromium)
    yield devices.open
    await devices.close()
    assert not devices.faults, "\n".join(map(str, devices.faults))
