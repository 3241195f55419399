"""Staying connected to the primary.

A node has two links, for calls and for subscriptions. They come up and go down together, so a
listener that is told of a gap can read at once, and both always reach the same server.
"""

import asyncio
import logging
from contextlib import AsyncExitStack
from typing import Any, NoReturn

from holecard.store.batching import BatchQueue
from holecard.store.interface import StoreSetupError, StoreUnavailable, settle
from holecard.store.redis.checks import check_server, warn_of_risky_settings
from holecard.store.redis.format import check_format
from holecard.store.redis.keys import channel_prefix
from holecard.store.redis.link import Link, LinkError, open_link, pack
from holecard.store.redis.pipeline import Pipeline, RedisBatch
from holecard.store.redis.script import EncodedCommit
from holecard.store.redis.sentinels import Sentinels
from holecard.store.redis.subscriptions import CLOSED, Subscriptions
from holecard.store.urls import Address, RedisUrl

logger = logging.getLogger(__name__)

_CONNECT_SECONDS = 3.0
_FIRST_RETRY_SECONDS = 0.02
_LONGEST_RETRY_SECONDS = 0.25
_HEARTBEAT_SECONDS = 0.5
_PATIENCE_STEP_SECONDS = 0.25
_PATIENCE_STEPS = 7


class Connection:
    pipeline: Pipeline | None = None
    format: int

    def __init__(self, url: RedisUrl, wait_replicas: int, *, upgrade: bool = False) -> None:
        self._upgrade = upgrade
        self._url = url
        self._wait_replicas = wait_replicas
        self._sentinels = (
            None if url.service is None else Sentinels(url, url.service, wait_replicas)
        )
        self.calls: BatchQueue[EncodedCommit, bytes] = BatchQueue(CLOSED)
        self.subscriptions = Subscriptions(channel_prefix(url.database))
        self._in_flight: RedisBatch | None = None
        self.opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Has the outcome of the first attempt."""
        self._outage: str | None = None
        self._closing = False
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        # Nobody need await it.
        self.opened.add_done_callback(lambda opened: opened.cancelled() or opened.exception())
        if self._sentinels is not None:
            self._tasks.append(asyncio.create_task(self._sentinels.follow()))
        self._tasks.append(asyncio.create_task(self._stay_connected()))

    async def open(self) -> None:
        self.start()
        try:
            await self.opened
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        self._closing = True
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        settle(self.opened, StoreSetupError(CLOSED))
        self._refuse(CLOSED)

    async def _stay_connected(self) -> None:
        delay = _FIRST_RETRY_SECONDS
        while True:
            try:
                await self._connect_and_serve()
            except Exception as error:
                reason = f"Cannot use Redis at {self._url}: {name_cause(error)}."
            if not self.opened.done():
                settle(self.opened, StoreSetupError(reason))
                self._outage = reason
            if self._closing:  # A task group that is already failing swallows a cancellation.
                return
            self._refuse(reason)
            delay = min(2 * delay, _LONGEST_RETRY_SECONDS) if self._outage else _FIRST_RETRY_SECONDS
            if reason != self._outage:
                logger.warning("%s", reason)
            self._outage = reason
            await asyncio.sleep(delay)

    async def _connect_and_serve(self) -> None:
        sentinels = self._sentinels
        primary = self._url.addresses[0] if sentinels is None else await sentinels.find_primary()
        async with AsyncExitStack() as links, asyncio.TaskGroup() as tasks:
            if sentinels is not None:
                tasks.create_task(sentinels.raise_when_replaced(primary))
            async with asyncio.timeout(_CONNECT_SECONDS):
                pipeline = await self._prepare_calls(await self._open_link(primary, links))
                listening = await self._open_link(primary, links)
                restored = self.subscriptions.restore()
                tasks.create_task(self.subscriptions.write_to(listening))
                tasks.create_task(self.subscriptions.read_from(listening))
                await restored
            tasks.create_task(self._serve(pipeline))
            self._accept()
            await self._watch_heartbeat()

    async def _open_link(self, primary: Address, links: AsyncExitStack) -> Link:
        url = self._url
        opening = open_link(url, primary, username=url.username, password=url.password)
        return await links.enter_async_context(opening)

    async def _prepare_calls(self, link: Link) -> Pipeline:
        self.pipeline = await self._prepare(link)
        # Until the replicas are there, a commit could only pile up unconfirmed.
        await self.pipeline.ask_confirmed([])
        if not self.opened.done():
            await warn_of_risky_settings(link, self._url)
        return self.pipeline

    async def _prepare(self, link: Link) -> Pipeline:
        await check_server(link, self._url)
        self.format = await check_format(link, upgrade=self._upgrade)
        return Pipeline(link, channel_prefix(self._url.database), self._wait_replicas)

    async def _serve(self, pipeline: Pipeline) -> NoReturn:
        while True:
            self._in_flight = await self.calls.take()
            await pipeline.run(self._in_flight)
            self._in_flight = None

    async def _watch_heartbeat(self) -> NoReturn:
        """Each link answers in order, so a timely ping bounds every call before it."""
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS)
            pings = [self.calls.query(pack("PING")), self.subscriptions.ping()]
            try:
                await _wait_patiently(pings)
            finally:
                for ping in pings:
                    ping.cancel()
            for ping in pings:
                ping.result()

    def _accept(self) -> None:
        if self._outage is not None:
            logger.warning("Redis at %s is back.", self._url)
        self._outage = None
        self.calls.accept()
        self.subscriptions.accept()
        settle(self.opened, None)

    def _refuse(self, reason: str) -> None:
        self.calls.refuse(reason)
        if self._in_flight is not None:
            self._in_flight.fail(reason)
            self._in_flight = None
        self.subscriptions.refuse(reason)


async def _wait_patiently(pings: list[asyncio.Future[Any]]) -> None:
    # In steps, so that a stall of our own process is not taken for Redis's silence.
    for _ in range(_PATIENCE_STEPS):
        _, unanswered = await asyncio.wait(pings, timeout=_PATIENCE_STEP_SECONDS)
        if not unanswered:
            return
    raise TimeoutError


def name_cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if not isinstance(error, LinkError | StoreSetupError | StoreUnavailable):
        logger.error("The connection to Redis failed unexpectedly.", exc_info=error)
    return " ".join(str(error).split()).rstrip(".")
