"""One serving process: its event loop, its signals and its node."""

import asyncio
import dataclasses
import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from holecard.cli.serving.logs import log_loop_error
from holecard.cli.serving.settings import ServeSettings
from holecard.node.metrics import Metrics
from holecard.node.node import Node
from holecard.node.services import Services
from holecard.store.interface import StoreSetupError, StoreUnavailable
from holecard.store.opening import open_store
from holecard.web.limits import Limits
from holecard.web.routing import Siblings
from holecard.web.running import running
from holecard.web.server import WebOptions

log = logging.getLogger(__name__)

# For pages and the store, so that a full node can still say so.
_SPARE_FILES = 200


def run_until_stopped(work: Callable[[asyncio.Event], Coroutine[Any, Any, None]]) -> None:
    """`work` gets an event that SIGINT and SIGTERM set."""

    async def main() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        loop.set_exception_handler(log_loop_error)
        for number in (signal.SIGINT, signal.SIGTERM):
            _on_signal(loop, number, stop.set)
        await work(stop)

    with asyncio.Runner(loop_factory=_loop_factory()) as runner:
        runner.run(main())


@asynccontextmanager
async def serving(
    settings: ServeSettings,
    listener: socket.socket,
    shared_url: str | None,
    metrics: Metrics,
    siblings: Siblings | None = None,
) -> AsyncIterator[Node]:
    """Raises `StoreSetupError`."""
    options = WebOptions(
        limits=_fitted_to_open_files(settings.limits),
        public_url=shared_url,
        allowed_origins=settings.allow_origin,
        framing_origins=settings.allow_frame,
        trusted_proxies=settings.trust_proxy,
        siblings=siblings,
    )
    store = await open_store(settings.store, wait_replicas=settings.wait_replicas)
    services = Services(
        store, settings.tuning, metrics=metrics, sleep=time.sleep, site=settings.resolved_site
    )
    try:
        async with running(services, options, listener) as node:
            _tune_garbage_collection()
            yield node
    except StoreUnavailable as error:
        raise StoreSetupError(f"The store takes no writes: {error}") from None


def _tune_garbage_collection() -> None:
    """A command makes hundreds of objects and no cycles, and a collection stops every table."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def _on_signal(loop: asyncio.AbstractEventLoop, number: int, act: Callable[[], None]) -> None:
    if sys.platform == "win32":
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(act))
    else:
        loop.add_signal_handler(number, act)


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    if sys.platform == "win32":
        return None
    import uvloop

    return uvloop.new_event_loop


def _fitted_to_open_files(limits: Limits) -> Limits:
    """The usual soft limit, 1,024 files or less, is far below the limit on connections."""
    if sys.platform == "win32":
        return limits
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls its hard limit unlimited, and refuses more than this.
    files = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
    if soft == resource.RLIM_INFINITY:
        return limits
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    most = max(1, files - _SPARE_FILES)
    if most >= limits.connections:
        return limits
    log.debug("The system allows %d open files, and so %d connections", files, most)
    return dataclasses.replace(limits, connections=most)
