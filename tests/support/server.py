"""A real server on a free loopback port, in a thread of the test's process."""

import asyncio
import contextlib
import tempfile
import threading
from collections import OrderedDict
from concurrent.futures import Future

from holecard.node.advisor import Advisor
from holecard.node.clock import SystemClock
from holecard.node.services import Services, Tuning
from holecard.node.site import Site
from holecard.store.opening import open_store
from holecard.web.limits import Limits
from holecard.web.running import listen, running
from holecard.web.server import WebOptions
from tests.support.deck import StackedDeck

QUICK = Tuning(poll_seconds=0.1, check_seconds=0.2)
_KNOWN_ODDS = OrderedDict()
"""Or each server that shows its lobby would spend a second on the house edges."""


class RunningServer:
    def __init__(self, port, node, loop, deck):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.ws_url = f"ws://127.0.0.1:{port}/ws"
        self.node = node
        self.deck = deck
        """`server.deck.stack("TS 9H KD 9C")` sets the next round's cards."""
        self.clock = node.services.clock
        self._loop = loop

    def call(self, coroutine):
        """Run a coroutine on the server's own loop, and return its result."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)


@contextlib.contextmanager
def serving(
    store=None,
    *,
    deck=None,
    clock=None,
    tuning=QUICK,
    port=0,
    wrap_store=None,
    site=None,
    **options,
):
    """Yields a `RunningServer`, to sync and async tests alike.

    `store` is a URL; without one the server gets a new SQLite file. Two servers on one Redis share
    a `deck` and a `clock` (see tests/support/clock.py; the default keeps real time). `port` lets a
    second server take the place of a first. `options` are those of `WebOptions`; rate limits are
    lifted unless `limits` is given.
    """
    deck = deck or StackedDeck()
    # The test's own loop stands still while the server stops, so its clients cannot say goodbye.
    options = WebOptions(**{"limits": Limits().without_rates(), "goodbye_seconds": 0.2, **options})
    started = Future()

    async def serve(url):
        opened = await open_store(url)
        services = Services(
            wrap_store(opened) if wrap_store else opened,
            tuning,
            clock or SystemClock(),
            draw_card=deck,
            advisor=Advisor(_KNOWN_ODDS),
            site=site or Site(),
        )
        listener = listen("127.0.0.1", port)
        async with running(services, options, listener) as node:
            loop, stop = asyncio.get_running_loop(), asyncio.Event()
            server = RunningServer(listener.getsockname()[1], node, loop, deck)
            started.set_result((server, lambda: loop.call_soon_threadsafe(stop.set)))
            await stop.wait()

    def run(url):
        try:
            asyncio.run(serve(url))
        except BaseException as error:
            if started.done():
                raise
            started.set_exception(error)

    with tempfile.TemporaryDirectory() as folder:
        thread = threading.Thread(target=run, args=[store or f"sqlite:///{folder}/test.db"])
        thread.start()
        server, stop = started.result(60)
        try:
            yield server
        finally:
            stop()
            thread.join()
