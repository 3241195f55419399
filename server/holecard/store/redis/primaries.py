"""Plain links to the primaries, for a tool that gives up at the first fault."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from redis.exceptions import OutOfMemoryError

from holecard.store.interface import StoreUnavailable
from holecard.store.redis.checks import check_server, check_tls_files
from holecard.store.redis.connection import name_cause
from holecard.store.redis.link import Link, LinkError, open_link, pack
from holecard.store.redis.sentinels import Sentinels
from holecard.store.urls import Address, RedisUrl

_CONNECT_SECONDS = 5.0
_PATIENCE_SECONDS = 60.0


class Primaries(AsyncExitStack):
    """Closes its links on exit."""

    def __init__(self, url: RedisUrl) -> None:
        super().__init__()
        self.url = url
        self.links: dict[Address, Link] = {}

    async def connect(self) -> None:
        check_tls_files(self.url)
        async with self.patience(_CONNECT_SECONDS):
            address = await self._find()
            self.links[address] = await self.another_link(address)

    def owner_of(self, name: str) -> Address:
        return next(iter(self.links))

    async def another_link(self, address: Address) -> Link:
        url = self.url
        opening = open_link(url, address, username=url.username, password=url.password)
        link = await self.enter_async_context(opening)
        await check_server(link, url.database)
        return link

    async def ask(self, address: Address, *arguments: str | bytes | int) -> Any:
        return (await self.ask_all(address, [pack(*arguments)]))[0]

    async def ask_all(self, address: Address, commands: Sequence[bytes]) -> list[Any]:
        """Any refusal is an error."""
        async with self.patience():
            replies = await self.links[address].ask_all([*commands])
            for reply in replies:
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

    async def _find(self) -> Address:
        if self.url.service is None:
            return self.url.addresses[0]
        sentinels = Sentinels(self.url, self.url.service)
        following = asyncio.create_task(sentinels.follow())
        try:
            return await sentinels.find_primary()
        finally:
            following.cancel()
            await asyncio.wait([following])
