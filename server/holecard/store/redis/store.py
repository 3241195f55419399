"""The store on Redis: what each call asks, and how its reply is read."""

from typing import Self

from holecard.store.interface import Commit, Document, Listener
from holecard.store.redis import keys
from holecard.store.redis.checks import check_tls_files
from holecard.store.redis.connection import Connection
from holecard.store.redis.link import pack
from holecard.store.redis.script import encode_commit
from holecard.store.urls import RedisUrl

_READ_LISTINGS = """#!lua flags=no-writes
local found = {}
for i, key in ipairs(redis.call('ZRANGE', KEYS[2], ARGV[1], '+', 'BYLEX', 'LIMIT', 0, ARGV[2])) do
  found[i] = {key, redis.call('HGET', KEYS[1], key)}
end
return found
"""
_WOULD_TAKE_A_COMMIT = pack("EVAL", "#!lua\nreturn 1", 0)
"""Redis refuses a script that may write when it is full, read-only, or failing to persist."""


class RedisStore:
    @classmethod
    async def open(cls, url: RedisUrl, wait_replicas: int) -> Self:
        check_tls_files(url)
        connection = Connection(url, wait_replicas)
        await connection.open()
        return cls(connection, keys.channel_prefix(url.database), wait_replicas)

    def __init__(self, connection: Connection, channel_prefix: str, wait_replicas: int) -> None:
        self._connection = connection
        self._backlog = connection.backlog
        self._channel_prefix = channel_prefix
        self._script_publishes = not wait_replicas

    async def read(self, *keys: str) -> list[Document | None]:
        return await self._backlog.read(keys)

    async def commit(self, commit: Commit) -> bool:
        arguments = encode_commit(
            commit,
            self._channel_prefix,
            self._connection.subscriptions.has,
            publish=self._script_publishes,
        )
        return await self._backlog.commit((commit, arguments))

    async def read_log(self, log: str, *, before: int | None, limit: int) -> list[bytes]:
        highest = "+inf" if before is None else f"({before}"
        query = pack("ZREVRANGEBYSCORE", keys.LOG_PREFIX + log, highest, "-inf", "LIMIT", 0, limit)
        return list(await self._backlog.query(query))

    async def read_listings(self, *, after: str, limit: int) -> list[tuple[str, bytes]]:
        query = pack(
            "EVAL", _READ_LISTINGS, 2, keys.LISTINGS, keys.LISTING_ORDER, f"({after}", limit
        )
        rows = await self._backlog.query(query)
        return [(key.decode(), value) for key, value in rows if value is not None]

    async def read_due(self, *, until: int, limit: int, skip: int = 0) -> list[tuple[str, int]]:
        query = pack("ZRANGEBYSCORE", keys.DUES, "-inf", until, "WITHSCORES", "LIMIT", skip, limit)
        reply = await self._backlog.query(query)
        rows = zip(reply[::2], reply[1::2], strict=True)
        return [(table.decode(), int(float(score))) for table, score in rows]

    async def subscribe(self, channel: str, listener: Listener) -> None:
        await self._connection.subscriptions.subscribe(channel, listener)

    def unsubscribe(self, channel: str) -> None:
        self._connection.subscriptions.unsubscribe(channel)

    async def ping(self) -> None:
        await self._backlog.query(_WOULD_TAKE_A_COMMIT)

    async def close(self) -> None:
        await self._connection.close()
