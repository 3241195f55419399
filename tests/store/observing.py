"""What the store's tests use to act and to watch."""

import asyncio
from contextlib import suppress

import pytest

from holecard.store.interface import Commit, Put, Score, StoreSetupError, StoreUnavailable
from holecard.store.opening import open_store


class Inbox:
    def __init__(self):
        self.messages = []
        self.gaps = 0

    def on_message(self, message):
        self.messages.append(message)

    def on_gap(self):
        self.gaps += 1


async def listen(store, channel="table"):
    inbox = Inbox()
    await store.subscribe(channel, inbox)
    return inbox


async def hear_everything(store, sender):
    """Return once all that was published before has reached its listener in `store`.

    `sender` is another node, since a node need not hear its own messages.
    """
    inbox = await listen(store, "marker")
    await sender.commit(Commit("marker", message=b"mark"))
    await until(lambda: inbox.messages)
    store.unsubscribe("marker")


def write(key="table", value=b"state", *, version="v1", ttl_ms=None, **rest):
    """To the partition that the key names before its first colon."""
    return Commit(key.partition(":")[0], puts=[Put(key, version, value, ttl_ms)], **rest)


def change(**parts):
    return Commit("table", **parts)


def score(member, value):
    return Score("table:index", member, value)


async def index_of(store):
    return await store.read_index("table:index", -(2**53), 2**53, 9)


async def value_of(store, key="table"):
    (document,) = await store.read(key)
    return document and document.value


async def until(condition):
    """Poll a plain or async condition, through any outage."""
    async with asyncio.timeout(30):
        while True:
            with suppress(StoreUnavailable):
                result = condition()
                if await result if asyncio.iscoroutine(result) else result:
                    return
            await asyncio.sleep(0.005)


async def answers(store):
    try:
        await store.ping()
    except StoreUnavailable:
        return False
    return True


async def until_back(store):
    await until(lambda: answers(store))


async def fails_without_waiting(call):
    """Whether a call raises within a few turns of the event loop, so with no round trip."""
    task = asyncio.ensure_future(call)
    for _ in range(4):
        await asyncio.sleep(0)
    return not task.cancel() and isinstance(task.exception(), StoreUnavailable)


async def refusal(url, **options):
    """The one line with which a store refuses to open."""
    with pytest.raises(StoreSetupError) as caught:
        await open_store(url, **options)
    (line,) = str(caught.value).splitlines()
    return line
