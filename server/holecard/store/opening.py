"""From a URL to an open store."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from holecard.store.interface import Store, StoreSetupError
from holecard.store.sqlite.store import SqliteStore
from holecard.store.sqlite.whole import open_whole_sqlite
from holecard.store.urls import RedisUrl, parse_store_url
from holecard.store.whole import WholeStore


async def open_store(url: str | None, *, wait_replicas: int = 0, as_tool: bool = False) -> Store:
    """Opens the store at `url`; None is a file in the user's data folder.

    A tool works beside the servers that may be running: it creates, locks and upgrades nothing.
    Raises `StoreSetupError`.
    """
    location = _locate(url, wait_replicas, must_exist=as_tool)
    if isinstance(location, Path):
        return await SqliteStore.open(location, as_tool=as_tool)

    # Imported here so that the embedded store does not pay for loading redis-py.
    from holecard.store.redis.cluster.store import ClusterStore
    from holecard.store.redis.store import OnePrimaryStore

    kind = ClusterStore if location.is_cluster else OnePrimaryStore
    return await kind.open(location, wait_replicas, upgrade=not as_tool)


@asynccontextmanager
async def open_whole_store(
    url: str | None, nodes_partition: str, *, to_fill: bool = False, wait_replicas: int = 0
) -> AsyncIterator[WholeStore]:
    """One to fill must be empty, or unfinished. Every running node hears `nodes_partition`."""
    location = _locate(url, wait_replicas, must_exist=not to_fill)
    if isinstance(location, Path):
        with open_whole_sqlite(location, to_fill=to_fill) as store:
            yield store
        return

    from holecard.store.redis.whole import open_whole_redis

    async with open_whole_redis(location, nodes_partition, wait_replicas, to_fill=to_fill) as store:
        yield store


def describe_store(url: str | None) -> str:
    """Where the store is, safe to print whatever `url` holds."""
    try:
        location = parse_store_url(url)
    except StoreSetupError:
        return "an invalid store URL"
    return f"sqlite:///{location}" if isinstance(location, Path) else str(location)


def _locate(url: str | None, wait_replicas: int, *, must_exist: bool) -> Path | RedisUrl:
    location = parse_store_url(url)
    if wait_replicas < 0:
        raise StoreSetupError("The number of replicas to wait for cannot be negative.")
    if wait_replicas and isinstance(location, Path):
        raise StoreSetupError("Waiting for replicas needs a Redis store; SQLite has none.")
    if must_exist and isinstance(location, Path) and not location.is_file():
        advice = " Name yours with --store." if url is None else ""
        raise StoreSetupError(f"There is no store at {location}.{advice}")
    return location
