"""What the store does differently on a cluster."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import Any, Self

from holecard.store.interface import (
    STORE_FORMAT,
    Callback,
    Commit,
    Document,
    Listener,
    StoreSetupError,
    StoreUnavailable,
    as_future,
)
from holecard.store.redis import keys
from holecard.store.redis.checks import check_tls_files
from holecard.store.redis.cluster.channels import Channels
from holecard.store.redis.cluster.layout import own_slots
from holecard.store.redis.cluster.primary import Primary
from holecard.store.redis.cluster.routing import Router
from holecard.store.redis.connection import Connection, name_cause
from holecard.store.redis.format import format_in
from holecard.store.redis.link import LinkError, pack
from holecard.store.redis.pipeline import parse_document
from holecard.store.redis.script import encode_commit
from holecard.store.redis.store import RedisStore
from holecard.store.urls import RedisUrl

_CHANNEL_PREFIX = keys.channel_prefix(0)
_SCANS_TO_TRY = 3


class ClusterStore(RedisStore):
    @classmethod
    async def open(cls, url: RedisUrl, wait_replicas: int, *, upgrade: bool) -> Self:
        check_tls_files(url)
        store = cls(Router(url, wait_replicas), wait_replicas)
        try:
            await store._router.open()
            await store._check_format(url, upgrade=upgrade)
        except BaseException:
            await store.close()
            raise
        return store

    def __init__(self, router: Router, wait_replicas: int) -> None:
        self._router = router
        self._channels = Channels(router)
        self._script_publishes = not wait_replicas

    def submit(self, commit: Commit, done: Callback) -> None:
        home = keys.tagged(commit.partition)
        slot, channel = keys.slot_of(home), _CHANNEL_PREFIX + home
        if commit.message and self._script_publishes:
            listeners = 1 + self._router.owners[slot].subscriptions.has(home)
            encoded = encode_commit(commit, channel, listeners)
        else:
            encoded = encode_commit(commit)
            encoded.publish_later = (channel, commit.message) if commit.message else None
        encoded.home, encoded.tag = home, home.removesuffix(commit.partition)
        self._router.send(slot, lambda primary, then: primary.calls.commit(encoded, then), done)

    async def read(self, *wanted: str) -> list[Document | None]:
        names = [keys.DOCUMENT_PREFIX + keys.tagged(key) for key in wanted]
        by_slot = defaultdict(list)
        for name in names:
            by_slot[keys.slot_of(name)].append(name)
        reads = [self._send(slot, pack("MGET", *some)) for slot, some in by_slot.items()]
        replies = [await reads[0]] if len(reads) == 1 else await asyncio.gather(*reads)
        found: dict[str, bytes | None] = {}
        for some, values in zip(by_slot.values(), replies, strict=True):
            found.update(zip(some, values, strict=True))
        return [parse_document(found[name]) for name in names]

    async def scan(self, prefix: str) -> AsyncIterator[list[str]]:
        """A slot that moves could slip past the scan, which then starts again."""
        for _ in range(_SCANS_TO_TRY):
            before = await self._slots()
            for start in dict.fromkeys([prefix, keys.tagged(prefix)]):
                async for names in super().scan(start):
                    found = (keys.untagged(name) for name in names)
                    yield [key for key in found if key.startswith(prefix)]
            if before and before == await self._slots():
                return
        raise StoreUnavailable("The cluster is moving slots. Try again when it has finished.")

    async def subscribe(self, partition: str, listener: Listener) -> None:
        await self._channels.subscribe(keys.tagged(partition), listener)

    def unsubscribe(self, partition: str) -> None:
        self._channels.unsubscribe(keys.tagged(partition))

    async def ping(self) -> None:
        if self._router.fault:
            raise StoreUnavailable(self._router.fault)
        await super().ping()

    async def close(self) -> None:
        await self._router.close()

    def _primaries(self) -> Sequence[Connection]:
        # One that was added a moment ago is not an outage.
        return [each for each in self._router.primaries.values() if each.opened.done()]

    def _ask(self, verb: str, prefix: str, key: str, *rest: str | int) -> asyncio.Future[Any]:
        name = prefix + keys.tagged(key)
        return self._send(keys.slot_of(name), pack(verb, name, *rest))

    def _send(self, slot: int, command: bytes) -> asyncio.Future[Any]:
        def call(primary: Primary, done: Callback) -> None:
            primary.calls.ask(command, done)

        return as_future(partial(self._router.send, slot, call))

    async def _slots(self) -> list[bytes] | None:
        asked = (each.calls.query(pack("CLUSTER", "NODES")) for each in self._primaries())
        return own_slots(await asyncio.gather(*asked))

    async def _check_format(self, url: RedisUrl, *, upgrade: bool) -> None:
        """No release before format 2 ran on a cluster."""
        slot = keys.slot_of(keys.FORMAT)
        try:
            found = await self._send(slot, pack("GET", keys.FORMAT))
            if upgrade and found is None:
                found = await self._send(slot, pack("SET", keys.FORMAT, STORE_FORMAT, "NX", "GET"))
            format_in(found)
        except (LinkError, StoreUnavailable) as error:
            raise StoreSetupError(f"Cannot use Redis at {url}: {name_cause(error)}.") from None
