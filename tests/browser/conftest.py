"""One Chromium for the run. Tests here are `async def`, and share the loop that it runs on.

Playwright's sync API keeps a loop running in the main thread, which would break every other
async test. An async fixture that these tests use needs `loop_scope="session"` too.
"""

from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import pytest_asyncio

from holecard_client import connect
from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES
from tests.browser.chromium import DESKTOP, HEADLESS_SHELL, SOURCES, Devices, insecure, launched
from tests.browser.person import Person
from tests.support.clock import ManualClock
from tests.support.proxy import Proxy
from tests.support.server import serving

_SPEAK_ENGLISH = """async () => {
    const { ENGLISH } = await import("/page/text/en.js");
    (await import("/page/text/text.js")).setCatalogue(ENGLISH, "en-US");
}"""


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents and pytest_asyncio.is_async_test(item):
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    async with launched(HEADLESS_SHELL) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def open_page(chromium):
    """`page = await open_page(url, size)`. An uncaught error or a CSP violation fails the test."""
    devices = Devices(chromium)
    yield devices.open
    await devices.close()
    assert not devices.faults, "\n".join(map(str, devices.faults))


@pytest.fixture
def server():
    """Its clock stands still, so no turn runs out on a slow machine."""
    with serving(clock=ManualClock()) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def modules(open_page, server):
    """A blank page that can import the page's modules one by one, from `/page/`."""
    page = await open_page(insecure(f"{server.url}/healthz"))
    await page.route(
        "**/page/**",
        lambda route: route.fulfill(path=SOURCES / route.request.url.partition("/page/")[2]),
    )
    await page.evaluate(_SPEAK_ENGLISH)
    return page


@pytest.fixture
def visit(open_page):
    """`ana = await visit(url)`: someone at a browser of their own."""

    async def arrive(url, size=DESKTOP, *, keyboard=False, **options):
        return Person(await open_page(url, size, **options), keyboard=keyboard)

    return arrive


@pytest_asyncio.fixture(loop_scope="session")
async def client(server):
    """`ben = await client("Ben", link)`: someone who plays through the protocol, with no page."""
    async with AsyncExitStack() as connected:

        async def arrive(name, link=None, **options):
            options.setdefault("features", FEATURES)
            address = link or server.url
            return await connected.enter_async_context(connect(address, name=name, **options))

        yield arrive


@pytest.fixture
def room(client):
    """`host, path = await room(settings=...)`: a room whose host watches through the protocol."""

    async def open_room(**choices):
        host = await client("Hana")
        created = await host.request(cmd.CreateTable, **choices)
        await host.join(created.table)
        return host, f"/t/{created.table}"

    return open_room


@pytest_asyncio.fixture(loop_scope="session")
async def wifi(server):
    """A way to the server, at `wifi.url`, that a test can break."""
    async with Proxy(server.port) as proxy:
        proxy.url = f"http://127.0.0.1:{proxy.port}"
        yield proxy
