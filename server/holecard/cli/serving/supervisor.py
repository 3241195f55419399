"""`--workers`: starts the processes, replaces one that dies, and stops them all.

They inherit one listening socket. With `SO_REUSEPORT` instead, a second server could join the port
unnoticed, and a dead worker's share of new connections would be lost.
"""

import asyncio
import contextlib
import logging
import mmap
import pickle
import socket
import sys
import tempfile
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from typing import NamedTuple

from holecard.cli.serving.settings import ServeSettings
from holecard.node.metrics import ROW_BYTES, Metrics

log = logging.getLogger(__name__)

READY = "ready"

_RETRY_SECONDS = 1
_DRAIN_SECONDS = 9


class CannotStart(Exception):
    """The message is one line for the operator."""


class Assignment(NamedTuple):
    """Sent over a pipe, since a command line would show the store's password."""

    settings: ServeSettings
    shared_url: str | None
    listener_fd: int
    metrics_fd: int
    sibling_fds: tuple[int, ...]
    """The sending end of each worker's inbox for sockets."""
    inbox_fd: int
    number: int


@contextlib.asynccontextmanager
async def supervising(
    settings: ServeSettings, listener: socket.socket, shared_url: str | None
) -> AsyncIterator[None]:
    """The block runs once every worker serves. Raises `CannotStart`."""
    with tempfile.TemporaryFile() as figures, contextlib.ExitStack() as sockets:
        pairs = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(settings.workers)]
        senders, inboxes = (
            [sockets.enter_context(end).fileno() for end in ends]
            for ends in zip(*pairs, strict=True)
        )
        figures.write(bytes(settings.workers * ROW_BYTES))
        figures.flush()
        started = [asyncio.Future[None]() for _ in range(settings.workers)]
        common = settings, shared_url, listener.fileno(), figures.fileno(), tuple(senders)
        tasks = [
            asyncio.create_task(_keep_running(Assignment(*common, inboxes[number], number), first))
            for number, first in enumerate(started)
        ]
        try:
            await asyncio.gather(*started)
            yield
        finally:
            # While any process holds the socket, newcomers would wait on it for nobody.
            listener.close()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


async def _keep_running(assignment: Assignment, first_start: asyncio.Future[None]) -> None:
    metrics = Metrics(mmap.mmap(assignment.metrics_fd, 0), assignment.number)
    while True:
        try:
            async with _worker(assignment) as process:
                if not first_start.done():
                    first_start.set_result(None)
                status = await process.wait()
            metrics.clear_gauges()
            log.warning("Worker %d ended with status %d. Replacing it.", process.pid, status)
        except CannotStart as error:
            if not first_start.done():
                return first_start.set_exception(error)
            log.error("%s", error)
            await asyncio.sleep(_RETRY_SECONDS)


@contextlib.asynccontextmanager
async def _worker(assignment: Assignment) -> AsyncIterator[Process]:
    try:
        process = await asyncio.create_subprocess_exec(
            # -P: a file in the current folder must not stand in for a module.
            *(sys.executable, "-P", "-m", "holecard.cli.serving.worker"),
            stdin=PIPE,
            stdout=PIPE,
            pass_fds=(
                assignment.listener_fd,
                assignment.metrics_fd,
                assignment.inbox_fd,
                *assignment.sibling_fds,
            ),
            # Ctrl-C then reaches the supervisor alone, which stops the workers in order.
            start_new_session=True,
        )
    except OSError as error:
        raise CannotStart(f"Cannot start a worker: {error.strerror}.") from None
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(assignment))
        report = (await process.stdout.readline()).decode(errors="replace").strip()
        if report != READY:
            status = await process.wait()
            raise CannotStart(report or f"A worker ended with status {status} as it started.")
        yield process
    finally:
        process.stdin.close()
        try:
            await asyncio.wait_for(process.wait(), _DRAIN_SECONDS)
        except TimeoutError:
            log.warning("Worker %d did not stop in time. Killing it.", process.pid)
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
