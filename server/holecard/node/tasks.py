"""Background tasks with an owner, who ends them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from holecard.node.storage.codec import UnreadableData
from holecard.store.interface import StoreUnavailable
from holecard_protocol.errors import Refusal

log = logging.getLogger(__name__)


class TaskSet:
    def __init__(self) -> None:
        # A dict, so that they are cancelled in the order that they started.
        self._tasks: dict[asyncio.Task[Any], None] = {}
        self._closed = False

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks[task] = None
        task.add_done_callback(self._on_done)

    def repeat(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def forever() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    await work()
                except Exception as error:
                    log_failure(error)

        self.start(forever())

    async def finish(self, seconds: float) -> None:
        """Waits for the present tasks to end by themselves, but no longer than that."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    def cancel(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()

    async def close(self) -> None:
        self.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _on_done(self, task: asyncio.Task[Any]) -> None:
        del self._tasks[task]
        if not task.cancelled() and (error := task.exception()):
            log_failure(error)


def log_failure(error: BaseException) -> None:
    # Whatever a lost store or a refusal interrupts is due again later, and is tried again then.
    if isinstance(error, UnreadableData):
        log.error("%s", error)
    elif not isinstance(error, StoreUnavailable | Refusal):
        log.error("A background task failed", exc_info=error)
