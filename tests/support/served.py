"""`serving` for async tests whose clients outlive the server."""

import asyncio
import contextlib

from holecard.web.websocket import CLOSE_SECONDS
from tests.support.server import serving


@contextlib.asynccontextmanager
async def served(*arguments, **options):
    """The test's loop runs while the server starts and drains, for its clients and proxies."""
    stack = contextlib.ExitStack()
    options.setdefault("goodbye_seconds", CLOSE_SECONDS)
    try:
        yield await asyncio.to_thread(stack.enter_context, serving(*arguments, **options))
    finally:
        await asyncio.to_thread(stack.close)
