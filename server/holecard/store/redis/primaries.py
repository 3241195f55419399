"""Plain links to the primaries, for a tool that gives up at the first fault."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any

from redis.exceptions import OutOfMemoryError

from holecard.store.interface import StoreUnavailable
from holecard.store.redis import keys
from holecard.store.redis.checks import check_server, check_tls_files
from holecard.store.redis.cluster.layout import Layout, ask_layout, check_is_a_cluster, own_slots
from holecard.store.redis.connection import name_cause
from holecard.store.redis.link import REDIRECTS, Link, LinkError, open_link, pack
from holecard.store.redis.sentinels import Sentinels
from holecard.store.urls import Address, RedisUrl

_CONNECT_SECONDS = 5.0
_PATIENCE_SECONDS = 60.0
_MOVING = "it is moving slots, or failing over. Try again when it has finished"


class Primaries(AsyncExitStack):
    """Closes its links on exit."""

    def __init__(self, url: RedisUrl) -> None:
        super().__init__()
        self.url = url
        self.links: dict[Address, Link] = {}
        self._owners: list[Address] = []
        self._slots: list[bytes] | None = None

    async def connect(self) -> None:
        check_tls_files(self.url)
        async with self.patience(_CONNECT_SECONDS * (1 + len(self.url.addresses))):
            self._owners = await self._find()
            for address in dict.fromkeys(self._owners):
                self.links[address] = await self.another_link(address)
        await self.check_nothing_moved()

    async def check_nothing_moved(self) -> None:
        """Since connecting. A scan could have missed a slot that moved."""
        if self.url.is_cluster:
            slots = own_slots([await self.ask(each, "CLUSTER", "NODES") for each in self.links])
            async with self.patience():
                if slots is None or self._slots not in (None, slots):
                    raise LinkError(_MOVING)
            self._slots = slots

    def name_of(self, prefix: str, key: str) -> str:
        return prefix + (keys.tagged(key) if self.url.is_cluster else key)

    def owner_of(self, name: str | bytes) -> Address:
        return self._owners[keys.slot_of(name) if self.url.is_cluster else 0]

    async def another_link(self, address: Address) -> Link:
        link = await self.enter_async_context(self._opening(address))
        await check_server(link, self.url)
        return link

    async def ask(self, address: Address, *arguments: str | bytes | int) -> Any:
        return (await self.ask_all(address, [pack(*arguments)]))[0]

    async def ask_all(self, address: Address, commands: Sequence[bytes]) -> list[Any]:
        """Any refusal is an error."""
        async with self.patience():
            replies = await self.links[address].ask_all([*commands])
            for reply in replies:
                if isinstance(reply, REDIRECTS):
                    raise LinkError(_MOVING)
                if isinstance(reply, OutOfMemoryError):
                    raise LinkError("it is out of memory. Raise its maxmemory")
                if isinstance(reply, Exception):
                    raise LinkError(f"it refused a command ({reply})")
        return replies

    async def scan(self, pattern: str) -> AsyncIterator[list[bytes]]:
        for address in self.links:
            cursor = None
            while cursor != b"0":
                asked = "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000
                cursor, names = await self.ask(address, *asked)
                yield names

    @asynccontextmanager
    async def patience(self, seconds: float = _PATIENCE_SECONDS) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds):
                yield
        except (LinkError, TimeoutError) as error:
            raise StoreUnavailable(
                f"Cannot use Redis at {self.url}: {name_cause(error)}."
            ) from None

    def _opening(self, address: Address) -> AbstractAsyncContextManager[Link]:
        return open_link(self.url, address, username=self.url.username, password=self.url.password)

    async def _ask_layout(self) -> Layout:
        causes = []
        for address in self.url.addresses:
            try:
                async with asyncio.timeout(_CONNECT_SECONDS), self._opening(address) as link:
                    await check_is_a_cluster(link, self.url)
                    return await ask_layout(link, address)
            except (LinkError, TimeoutError) as error:
                causes.append(name_cause(error))
        raise LinkError("; ".join(dict.fromkeys(causes)))

    async def _find(self) -> list[Address]:
        """On a cluster, one for each slot."""
        if self.url.is_cluster:
            return (await self._ask_layout()).owners()
        if self.url.service is None:
            return [*self.url.addresses]
        sentinels = Sentinels(self.url, self.url.service)
        following = asyncio.create_task(sentinels.follow())
        try:
            return [await sentinels.find_primary()]
        finally:
            following.cancel()
            await asyncio.wait([following])
