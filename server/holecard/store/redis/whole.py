"""A Redis store as a whole."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from holecard.store.interface import STORE_FORMAT, UNFINISHED, StoreSetupError
from holecard.store.redis import keys
from holecard.store.redis.format import check_format
from holecard.store.redis.link import LinkError, pack
from holecard.store.redis.primaries import Primaries
from holecard.store.redis.reading import read_everything
from holecard.store.urls import RedisUrl
from holecard.store.whole import (
    Chunk,
    DocumentRow,
    HoldsData,
    LiveReading,
    LogRow,
    Row,
    SiteIsRunning,
    WholeStore,
)

_EVERY_KEY = f"{keys.DOCUMENT_PREFIX}*"
_FORMAT_1_SILENCE_SECONDS = 3
_REPLICA_PATIENCE_MS = 30_000


@asynccontextmanager
async def open_whole_redis(
    url: RedisUrl, nodes_partition: str, wait_replicas: int, *, to_fill: bool
) -> AsyncIterator[WholeStore]:
    async with Primaries(url) as primaries:
        await primaries.connect()
        store = _WholeRedis(primaries, nodes_partition, wait_replicas)
        await (store.claim() if to_fill else store.visit())
        yield store


class _WholeRedis(WholeStore):
    format = STORE_FORMAT

    def __init__(self, primaries: Primaries, nodes_partition: str, wait_replicas: int) -> None:
        self._primaries = primaries
        self._url = primaries.url
        self._channels = keys.channel_prefix(self._url.database)
        self._nodes_channel = primaries.name_of(self._channels, nodes_partition)
        self._wait_replicas = wait_replicas
        self._first = primaries.owner_of(keys.FORMAT)

    async def visit(self) -> None:
        async with self._primaries.patience():
            self.format = await check_format(self._primaries.links[self._first], upgrade=False)
        if not self.format:
            raise StoreSetupError(f"There is no site at {self._url}.")

    async def claim(self) -> None:
        await self.check_stopped()
        await self._keep_other_tools_out()
        await self._wait_for_replicas()
        ask = self._primaries.ask
        is_ours = await ask(self._first, "GET", keys.FORMAT) == b"%d" % UNFINISHED
        holds_data = HoldsData(self._url, f"Name an empty one, or delete its keys {_EVERY_KEY}")
        async for names in self._primaries.scan(_EVERY_KEY):
            if names and not is_ours:
                raise holds_data
            left_over = (name for name in names if name != keys.FORMAT.encode())
            await self._send([("UNLINK", name) for name in left_over])
        if not (is_ours or await ask(self._first, "SET", keys.FORMAT, UNFINISHED, "NX")):
            raise holds_data

    def read(self, live: LiveReading | None = None) -> AsyncGenerator[Chunk, None]:
        return read_everything(self._primaries, live)

    async def check_stopped(self) -> None:
        channel = self._nodes_channel
        owner = self._primaries.owner_of(channel)
        counting = "SHARDNUMSUB" if self._url.is_cluster else "NUMSUB"
        _, nodes = await self._primaries.ask(owner, "PUBSUB", counting, channel)
        if nodes or (self.format == 1 and await self._is_swept()):
            raise SiteIsRunning(self._url)

    async def write(self, rows: Sequence[Row]) -> None:
        commands: list[tuple[Any, ...]] = []
        name_of = self._primaries.name_of
        sets: dict[str, list[str | bytes | int]] = defaultdict(list)
        for row in rows:
            if isinstance(row, DocumentRow):
                expiry = () if row.expires_at is None else ("PXAT", max(1, row.expires_at))
                value = b"%b\0%b" % (row.version.encode(), row.value)
                commands.append(("SET", name_of(keys.DOCUMENT_PREFIX, row.key), value, *expiry))
            elif isinstance(row, LogRow):
                sets[name_of(keys.LOG_PREFIX, row.key)] += row.position, row.value
            else:
                sets[name_of(keys.INDEX_PREFIX, row.key)] += row.score, row.member
        await self._send([*commands, *(("ZADD", name, *rest) for name, rest in sets.items())])

    async def finish(self) -> None:
        await self._wait_for_replicas()
        await self._primaries.ask(self._first, "SET", keys.FORMAT, STORE_FORMAT)
        await self._wait_for_replicas()

    async def _send(self, commands: list[tuple[Any, ...]]) -> None:
        """Each has its key second."""
        by_owner = defaultdict(list)
        for command in commands:
            by_owner[self._primaries.owner_of(command[1])].append(pack(*command))
        for address, packed in by_owner.items():
            await self._primaries.ask_all(address, packed)

    async def _keep_other_tools_out(self) -> None:
        """A subscription is a lock that ends with the process."""
        primaries, channel = self._primaries, f"{self._channels}:filling"
        async with primaries.patience():
            await (await primaries.another_link(self._first)).ask("SUBSCRIBE", channel)
        if (await primaries.ask(self._first, "PUBSUB", "NUMSUB", channel))[1] > 1:
            raise StoreSetupError(f"Another restore or migration is writing to {self._url}.")

    async def _wait_for_replicas(self) -> None:
        wanted = self._wait_replicas
        for link in self._primaries.links.values() if wanted else ():
            async with self._primaries.patience():
                if (found := await link.ask("WAIT", wanted, _REPLICA_PATIENCE_MS)) < wanted:
                    raise LinkError(f"{found} of the {wanted} required replicas answer")

    async def _is_swept(self) -> bool:
        """A node of format 1 announces itself nowhere, but it reads the dues every second."""
        asked = self._first, "OBJECT", "IDLETIME", keys.FORMAT_1_DUES
        idle = await self._primaries.ask(*asked)
        if idle is None or idle >= _FORMAT_1_SILENCE_SECONDS:
            return False
        await asyncio.sleep(_FORMAT_1_SILENCE_SECONDS - idle)
        return bool(await self._primaries.ask(*asked) < _FORMAT_1_SILENCE_SECONDS)
