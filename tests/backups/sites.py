"""Filling stores, copying them, and looking at what they hold."""

import io
from contextlib import asynccontextmanager

from holecard.node.backups import copying
from holecard.node.storage.keys import NODES
from holecard.store.interface import Append, Commit, Put, Score
from holecard.store.opening import open_store, open_whole_store

DAY = 86_400_000
EVERY_BYTE = bytes(range(256))


def quietly(step, share):
    assert 0 <= share <= 1


@asynccontextmanager
async def opened(url, **options):
    store = await open_store(url, **options)
    try:
        yield store
    finally:
        await store.close()


async def fill_with_unknown_kinds(url, partitions=3):
    async with opened(url) as store:
        for name in (f"novel:{{{number}}}" for number in range(partitions)):
            puts = [
                Put(f"{name}:kept", "v1", EVERY_BYTE),
                Put(f"{name}:empty 🌙 {{x}}", "v2", b"", 3 * DAY),
            ]
            lines = [Append(f"{name}:log", at, text, 9) for at, text in [(7, b"a"), (7, b"\0b")]]
            scores = [Score(f"{name}:index", "é", -(2**53)), Score(f"{name}:index", "z", 2**53)]
            assert await store.commit(Commit(name, puts=puts, appends=lines, scores=scores))
        assert await store.commit(Commit("lone:key", puts=[Put("lone:key", "v3", b"1", DAY)]))


async def rows_of(url):
    async with open_whole_store(url, NODES) as store:
        return sorted([row async for chunk in store.read() for row in chunk.rows], key=repr)


async def backup_of(url, progress=quietly):
    await copying.back_up(url, file := io.BytesIO(), progress)
    return file.getvalue()


async def restore(backup, url, progress=quietly):
    return await copying.restore(io.BytesIO(backup), url, 0, progress)


async def migrate(source, target, progress=quietly):
    return await copying.migrate(source, target, 0, progress)


async def by_way_of_a_file(source, target, progress=quietly):
    return await restore(await backup_of(source), target, progress)
