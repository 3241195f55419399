"""Real nodes on a real store behind a balancer, all on loopback, in each of the set-ups."""

import asyncio
import contextlib
import os
import secrets
import sqlite3
import sys
import tempfile
from pathlib import Path

from holecard.node.services import Services
from holecard.store.interface import StoreSetupError, StoreUnavailable
from holecard.store.opening import open_store
from tests.faults.journal import JournalingStore
from tests.faults.party import open_the_house
from tests.support.process import ServerProcess
from tests.support.proxy import HOST, Proxy
from tests.support.redis import RedisServer, SentinelSetup
from tests.support.redis_cluster import RedisCluster

ROOT = Path(__file__).parents[3]


class NodeProcess(ServerProcess):
    command = (sys.executable, "-m", "tests.faults.real.serve")
    is_up = False

    def start(self):
        # While it was down, its old port may have gone to someone else.
        self.port = 0
        super().start()
        self.is_up = True

    def stop(self, *number):
        self.is_up = False
        return super().stop(*number)


class Balancer(Proxy):
    """Gives each connection to any node that has a port, a frozen one included."""

    def __init__(self, nodes, random):
        super().__init__(None)
        self._nodes = nodes
        self._random = random

    def _accept(self, reader, writer):
        if up := [node for node in self._nodes if node.is_up]:
            self._target_port = self._random.choice(up).port
            super()._accept(reader, writer)
        else:
            writer.transport.abort()


class Cluster(contextlib.AsyncExitStack):
    """`store` is `redis`, `sentinel`, `cluster` or `sqlite`."""

    def __init__(self, store, random):
        super().__init__()
        self.random = random
        self.nodes = []
        self.store_links = []
        """With plain Redis, each node may reach it through its own proxy."""
        self._kind = store

    async def start(self, clock_seconds, bug, *, with_store_links):
        flags = ["--no-limits", "--house-tables", "1"]
        if self._kind == "redis":
            self.redis = await self._enter(RedisServer("appendonly yes", "appendfsync always"))
            self._url = self.redis.url
            urls = [self._url] * 2
            if with_store_links:
                urls = [await self._link_to_redis() for _ in urls]
        elif self._kind == "sentinel":
            self.sentinel = await self._enter(SentinelSetup("appendonly yes", replicas=2))
            self._url = self.sentinel.url
            urls, flags = [self._url] * 2, [*flags, "--wait-replicas", "1"]
        elif self._kind == "cluster":
            config = "appendonly yes", "appendfsync always", "cluster-node-timeout 2000"
            self.redis_cluster = await self._enter(RedisCluster(*config, replicas=2))
            self._url = self.redis_cluster.url
            urls, flags = (
                [self._url] * 2,
                [*flags, "--wait-replicas", "1"],
            )
        else:
            self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
            self._url = f"sqlite:///{self._folder}/live.db"
            urls = [self._url]

        async with _opened(self._url) as store:
            services = Services(JournalingStore(store, secrets.token_bytes))
            await open_the_house(services, clock_seconds)
        path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        variables = {"PYTHONPATH": path, "PLANTED_BUG": bug or ""}
        nodes = [NodeProcess("--store", url, *flags, variables=variables) for url in urls]
        async with asyncio.TaskGroup() as starting:
            for node in nodes:
                starting.create_task(self._enter(node))
        self.nodes += nodes
        self.balancer = await self.enter_async_context(Balancer(self.nodes, self.random))

    @contextlib.asynccontextmanager
    async def look(self):
        """The store, past every proxy. A node locks its SQLite file, so that is a copy."""
        url = await asyncio.to_thread(self._copy_file) if self._kind == "sqlite" else self._url
        async with _opened(url) as store:
            yield store

    async def _link_to_redis(self):
        self.store_links.append(link := await self.enter_async_context(Proxy(self.redis.port)))
        return f"redis://{HOST}:{link.port}"

    def _copy_file(self):
        with (
            contextlib.closing(sqlite3.connect(self._folder / "live.db")) as live,
            contextlib.closing(sqlite3.connect(self._folder / "copy.db")) as copy,
        ):
            live.backup(copy)
        return f"sqlite:///{self._folder}/copy.db"

    async def _enter(self, blocking):
        await asyncio.to_thread(blocking.__enter__)
        self.push(blocking)
        return blocking


@contextlib.asynccontextmanager
async def _opened(url):
    try:
        store = await open_store(url)
    except StoreSetupError as error:
        raise StoreUnavailable(str(error)) from error
    try:
        yield store
    finally:
        await store.close()
