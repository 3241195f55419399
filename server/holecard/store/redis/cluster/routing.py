"""Following a cluster as its primaries and slots change, and sending each call to its slot.

A call that Redis redirects has not run, so it is sent again once the layout has been read afresh.
ASK is not followed: a call on a slot that is moving waits until the slot has arrived whole, since
a commit and a read must each see all the keys of their partition.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import NoReturn

from holecard.store.interface import Callback, StoreSetupError, StoreUnavailable, settle
from holecard.store.redis.cluster.layout import Layout, ask_layout, check_is_a_cluster
from holecard.store.redis.cluster.primary import Primary
from holecard.store.redis.connection import name_cause
from holecard.store.redis.link import Redirected, open_link
from holecard.store.redis.subscriptions import CLOSED
from holecard.store.urls import Address, RedisUrl

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 1.5
_POLL_SECONDS = 0.5
_REST_SECONDS = 0.02
_RETRY_SECONDS = (0.002, 0.005, 0.01, 0.02, 0.05, *[0.1] * 25)
_RETIRE_SECONDS = 1.0


class Router:
    def __init__(self, url: RedisUrl, wait_replicas: int) -> None:
        self.primaries: dict[Address, Primary] = {}
        self.owners: list[Primary] = []
        """By slot."""
        self.fault: str | None = None
        """Why no server could say what the layout is."""
        self.on_layout: Callable[[], None] = lambda: None
        self._url = url
        self._wait_replicas = wait_replicas
        self._loop = asyncio.get_running_loop()
        self._layout: Layout | None = None
        self._informants = deque(url.addresses)
        self._found: asyncio.Future[None] = self._loop.create_future()
        self._is_in_doubt = asyncio.Event()
        self._retired: dict[Primary, float] = {}
        self._following: asyncio.Task[NoReturn] | None = None

    async def open(self) -> None:
        """The caller closes it if this fails."""
        self._following = asyncio.create_task(self._follow())
        await self._found
        for primary in [*self.primaries.values()]:
            await primary.opened

    async def close(self) -> None:
        self.fault = CLOSED
        if self._following:
            self._following.cancel()
            await asyncio.wait([self._following])
        await asyncio.gather(*(each.close() for each in (*self.primaries.values(), *self._retired)))

    def send(
        self, slot: int, call: Callable[[Primary, Callback], None], done: Callback, tries: int = 0
    ) -> None:
        """`call` goes to the slot's primary, and again for as long as it is redirected."""
        primary, answered = self.owners[slot], partial(self._on_answer, slot, call, done, tries)
        if primary.opened.done():
            call(primary, answered)
        else:
            self._loop.call_soon(answered, Redirected("A new primary has yet to answer."))

    def _on_answer(
        self,
        slot: int,
        call: Callable[[Primary, Callback], None],
        done: Callback,
        tries: int,
        result: object,
    ) -> None:
        if isinstance(result, StoreUnavailable):
            self._is_in_doubt.set()
            if type(result) is Redirected and tries < len(_RETRY_SECONDS):
                self._loop.call_later(_RETRY_SECONDS[tries], self.send, slot, call, done, tries + 1)
                return
        done(result)

    async def _follow(self) -> NoReturn:
        """One server is asked for as long as it answers. Gossip keeps it up to date."""
        failures: dict[Address, str] = {}
        while True:
            informant = self._informants[0]
            try:
                await self._listen_to(informant, failures.clear)
            except Exception as error:
                failures[informant] = name_cause(error)
            self._informants.rotate(-1)
            if failures.keys() >= {*self._informants}:
                causes = "; ".join(dict.fromkeys(failures.values()))
                self.fault = f"Cannot use Redis at {self._url}: {causes}."
                settle(self._found, StoreSetupError(self.fault))
                await asyncio.sleep(_POLL_SECONDS / 5)

    async def _listen_to(self, informant: Address, on_answer: Callable[[], None]) -> NoReturn:
        url = self._url
        async with AsyncExitStack() as links:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                opening = open_link(url, informant, username=url.username, password=url.password)
                link = await links.enter_async_context(opening)
                await check_is_a_cluster(link, url)
            while True:
                self._is_in_doubt.clear()
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    layout = await ask_layout(link, informant)
                on_answer()
                self.fault = None
                if layout != self._layout:
                    self._adopt(layout)
                settle(self._found, None)
                self.on_layout()
                await self._close_the_retired()
                await asyncio.sleep(_REST_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._is_in_doubt.wait()

    def _adopt(self, layout: Layout) -> None:
        before, self._layout = self.primaries, layout
        self.primaries = {a: before.get(a) or self._new_primary(a) for a in layout.primaries}
        self.owners = [self.primaries[address] for address in layout.owners()]
        if before and before.keys() != self.primaries.keys():
            logger.warning("Redis's primaries are now %s.", ", ".join(map(str, self.primaries)))
        # Not at once: what is under way there gets its redirect, and need not fail.
        for address in before.keys() - self.primaries.keys():
            self._retired[before[address]] = self._loop.time() + _RETIRE_SECONDS
        known = (self._informants[0], *layout.primaries, *layout.replicas, *self._url.addresses)
        self._informants = deque(dict.fromkeys(known))

    def _new_primary(self, address: Address) -> Primary:
        def owns(slot: int) -> bool:
            return self.owners[slot] is primary

        primary = Primary(self._url, address, self._wait_replicas, owns, self._is_in_doubt.set)
        primary.start()
        return primary

    async def _close_the_retired(self) -> None:
        for primary in [each for each, at in self._retired.items() if at < self._loop.time()]:
            await primary.close()
            del self._retired[primary]
