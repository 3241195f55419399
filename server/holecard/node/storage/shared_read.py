"""Lets many callers who want the latest from the store share one read."""

import asyncio
from collections.abc import Awaitable, Callable


class SharedRead:
    __slots__ = ("_begun", "_last_complete", "_reading")

    def __init__(self) -> None:
        self._reading = asyncio.Lock()
        self._begun = self._last_complete = 0

    async def run(self, read: Callable[[], Awaitable[None]]) -> None:
        """Returns once a read that began after this call is complete, whoever made it."""
        begun_before_call = self._begun
        async with self._reading:
            if self._last_complete <= begun_before_call:
                self._begun += 1
                await read()
                self._last_complete = self._begun
