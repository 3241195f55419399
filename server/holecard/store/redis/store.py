"""The store on Redis: what each call asks, and how its reply is read."""

import asyncio
import re
from abc import abstractmethod
from collections.abc import AsyncIterator, Sequence
from typing import Any, Self

from holecard.store.batching import ROOM_TO_RECOVER
from holecard.store.interface import (
    FORMAT_1_DEADLINES,
    Callback,
    Commit,
    Document,
    IndexEntry,
    Listener,
    Store,
)
from holecard.store.redis import keys
from holecard.store.redis.checks import check_tls_files
from holecard.store.redis.connection import Connection
from holecard.store.redis.link import pack
from holecard.store.redis.script import encode_commit
from holecard.store.urls import RedisUrl


class RedisStore(Store):
    """What is the same on one primary and on many."""

    async def read_log(self, key: str, *, before: int | None, limit: int) -> list[bytes]:
        bounds = "+inf" if before is None else f"({before}", "-inf", "LIMIT", 0, limit
        return list(await self._ask("ZREVRANGEBYSCORE", keys.LOG_PREFIX, key, *bounds))

    async def read_index(self, key: str, lowest: int, highest: int, limit: int) -> list[IndexEntry]:
        bounds = lowest, highest, "WITHSCORES", "LIMIT", 0, limit
        reply = await self._ask("ZRANGEBYSCORE", keys.INDEX_PREFIX, key, *bounds)
        rows = zip(reply[::2], reply[1::2], strict=True)
        return [IndexEntry(int(float(score)), member.decode()) for member, score in rows]

    async def scan(self, prefix: str) -> AsyncIterator[list[str]]:
        pattern = re.sub(r"[][*?\\]", r"\\\g<0>", keys.DOCUMENT_PREFIX + prefix) + "*"
        for primary in self._primaries():
            cursor = None
            while cursor != b"0":
                query = pack("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 500, "TYPE", "string")
                cursor, found = await primary.calls.query(query)
                yield [key.decode().removeprefix(keys.DOCUMENT_PREFIX) for key in found]

    async def ping(self) -> None:
        # Redis refuses a script that may write when it is full, read-only, or failing to persist.
        # The filler counts against its memory while it decides.
        for primary in self._primaries():
            was_full = primary.pipeline and primary.pipeline.has_run_out_of_memory
            filler = bytes(ROOM_TO_RECOVER if was_full else 0)
            await primary.calls.query(pack("EVAL", "#!lua\nreturn 1", 0, filler))
            if was_full and primary.pipeline:
                primary.pipeline.has_run_out_of_memory = False

    @abstractmethod
    def _primaries(self) -> Sequence[Connection]: ...

    @abstractmethod
    def _ask(self, verb: str, prefix: str, key: str, *rest: str | int) -> asyncio.Future[Any]:
        """A command on one key."""


class OnePrimaryStore(RedisStore):
    @classmethod
    async def open(cls, url: RedisUrl, wait_replicas: int, *, upgrade: bool) -> Self:
        check_tls_files(url)
        connection = Connection(url, wait_replicas, upgrade=upgrade)
        await connection.open()
        return cls(connection, keys.channel_prefix(url.database), wait_replicas)

    def __init__(self, connection: Connection, channel_prefix: str, wait_replicas: int) -> None:
        self._connection = connection
        self._calls = connection.calls
        self._subscriptions = connection.subscriptions
        self._channel_prefix = channel_prefix
        self._script_publishes = not wait_replicas

    def submit(self, commit: Commit, done: Callback) -> None:
        if not commit.message:
            encoded = encode_commit(commit)
        elif self._script_publishes:
            listeners = 1 + self._subscriptions.has(commit.partition)
            encoded = encode_commit(commit, self._channel_prefix + commit.partition, listeners)
        else:
            encoded = encode_commit(commit)
            encoded.publish_later = self._channel_prefix + commit.partition, commit.message
        self._calls.commit(encoded, done)

    async def read(self, *keys: str) -> list[Document | None]:
        return await self._calls.read(keys)

    async def subscribe(self, partition: str, listener: Listener) -> None:
        await self._subscriptions.subscribe(partition, listener)

    def unsubscribe(self, partition: str) -> None:
        self._subscriptions.unsubscribe(partition)

    async def close(self) -> None:
        await self._connection.close()

    def _primaries(self) -> Sequence[Connection]:
        return [self._connection]

    def _ask(self, verb: str, prefix: str, key: str, *rest: str | int) -> asyncio.Future[Any]:
        is_old = key == FORMAT_1_DEADLINES and self._connection.format == 1
        return self._calls.query(pack(verb, keys.FORMAT_1_DUES if is_old else prefix + key, *rest))
