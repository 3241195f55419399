"""`serving` for async tests whose clients outlive the server."""

import asyncio
import contextlib

from tests.support.server import serving


@contextlib.asynccontextmanager
async def served(*arguments, **options):
    """The test's loop runs while the server drains, so its clients answer the closing at once."""
    stack = contextlib.ExitStack()
    try:
        yield stack.enter_context(serving(*arguments, **options))
    finally:
        await asyncio.to_thread(stack.close)
