"""Runs the server until a signal asks it to stop."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable

from holecard.cli.serving.addresses import greet, shared_url
from holecard.cli.serving.logs import set_up_logs
from holecard.cli.serving.settings import BadSetting, ServeSettings, read_settings
from holecard.node.services import Services
from holecard.store.interface import StoreSetupError, StoreUnavailable
from holecard.store.opening import open_store
from holecard.web.running import CannotListen, listen, running
from holecard.web.server import WebOptions


def run(flags: dict[str, object]) -> None:
    try:
        settings = read_settings(flags)
        set_up_logs(settings.log_level, as_json=settings.log_json)
        listener = listen(settings.bind_host, settings.port)
        _allow_many_sockets()
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(_serve(settings, listener))
    except (BadSetting, CannotListen, StoreSetupError) as error:
        sys.exit(f"holecard: {error}")
    except StoreUnavailable as error:
        sys.exit(f"holecard: The store takes no writes: {error}")


async def _serve(settings: ServeSettings, listener: socket.socket) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        _on_signal(loop, number, stop.set)

    port = listener.getsockname()[1]
    options = WebOptions(
        limits=settings.limits,
        public_url=shared_url(settings, port),
        allowed_origins=settings.allow_origin,
        trusted_proxies=settings.trust_proxy,
    )
    store = await open_store(settings.store, wait_replicas=settings.wait_replicas)
    async with running(Services(store, settings.tuning), options, listener):
        greet(settings, port, options.public_url)
        await stop.wait()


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


def _allow_many_sockets() -> None:
    """The usual soft limit, 1,024 files or less, is far below the limit on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its hard limit unlimited, and refuses more than this.
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
