"""The server's end of a worker process."""

import asyncio
import contextlib
import logging
import os
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

from holecard_protocol.refusals import Reason

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
"""The environment that keeps numpy's linear algebra to one core."""

if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _CREATION_FLAGS = 0


class WorkerProcess:
    """Starts with the first question, and again after a failure. Ask one question at a time."""

    def __init__(self, *, niceness: int, patience_seconds: float) -> None:
        self._niceness = niceness
        self._patience_seconds = patience_seconds
        self._process: asyncio.subprocess.Process | None = None

    async def ask(self, question: bytes, read: Callable[[bytes], Answer]) -> Answer:
        try:
            async with asyncio.timeout(self._patience_seconds):
                return read(await self._exchange(question))
        # uvloop raises RuntimeError for a write to a pipe that has closed.
        except (OSError, EOFError, ValueError, RuntimeError) as error:
            log.warning("An odds worker failed, and will be replaced: %r", error)
            await self.stop()
            raise Reason.ODDS_FAILED() from error

    async def stop(self) -> None:
        if process := self._process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            self._process = None

    async def _exchange(self, question: bytes) -> bytes:
        if self._process is None or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                # -P: a file in the current folder must not stand in for a module.
                *(sys.executable, "-P", "-m", "holecard.advice.worker", str(self._niceness)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD,
                creationflags=_CREATION_FLAGS,
            )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(question + b"\n")
        return await self._process.stdout.readuntil()
