"""From flags to a server in one process or several, or to one line that says what is wrong."""

import asyncio
import socket
import sys
from functools import partial

from holecard.cli.serving.addresses import greet, shared_url
from holecard.cli.serving.logs import set_up_logs
from holecard.cli.serving.process import run_until_stopped, serving
from holecard.cli.serving.settings import BadSetting, ServeSettings, read_settings
from holecard.cli.serving.supervisor import CannotStart, supervising
from holecard.node.metrics import Metrics
from holecard.store.interface import StoreSetupError
from holecard.web.running import CannotListen, listen


def launch(flags: dict[str, object]) -> None:
    try:
        settings = read_settings(flags)
        set_up_logs(settings.log_level, as_json=settings.log_json)
        with listen(settings.bind_host, settings.port) as listener:
            run_until_stopped(partial(_serve, settings, listener))
    except (BadSetting, CannotListen, CannotStart, StoreSetupError) as error:
        sys.exit(f"holecard: {error}")


async def _serve(settings: ServeSettings, listener: socket.socket, stop: asyncio.Event) -> None:
    port = listener.getsockname()[1]
    shared = shared_url(settings, port)
    start = supervising if settings.workers > 1 else partial(serving, metrics=Metrics())
    async with start(settings, listener, shared):
        greet(settings, port, shared)
        await stop.wait()
