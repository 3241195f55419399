"""From a URL to an open store."""

from pathlib import Path

from holecard.store.interface import Store, StoreSetupError
from holecard.store.sqlite.store import SqliteStore
from holecard.store.urls import parse_store_url


async def open_store(url: str | None, *, wait_replicas: int = 0, as_tool: bool = False) -> Store:
    """Opens the store at `url`; None is a file in the user's data folder.

    A tool works beside the servers that may be running: it creates, locks and upgrades nothing.
    Raises `StoreSetupError`.
    """
    location = parse_store_url(url)
    if wait_replicas < 0:
        raise StoreSetupError("The number of replicas to wait for cannot be negative.")
    if isinstance(location, Path):
        if wait_replicas:
            raise StoreSetupError("Waiting for replicas needs a Redis store; SQLite has none.")
        return await SqliteStore.open(location, as_tool=as_tool)

    # Imported here so that the embedded store does not pay for loading redis-py.
    from holecard.store.redis.store import RedisStore

    return await RedisStore.open(location, wait_replicas, upgrade=not as_tool)


def describe_store(url: str | None) -> str:
    """Where the store is, safe to print whatever `url` holds."""
    try:
        location = parse_store_url(url)
    except StoreSetupError:
        return "an invalid store URL"
    return f"sqlite:///{location}" if isinstance(location, Path) else str(location)
