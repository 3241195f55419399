"""Backing up, restoring and migrating. Each streams, a chunk of rows at a time."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractAsyncContextManager, aclosing, closing
from pathlib import Path
from typing import IO, TypeAlias

from msgspec import Struct

from holecard import __version__
from holecard.node.backups.archive import ArchiveReader, ArchiveWriter, Header
from holecard.node.backups.checksum import Checksum
from holecard.node.backups.contents import LIVE, Counts, Mender, worth_copying
from holecard.node.clock import SystemClock
from holecard.node.storage import keys
from holecard.store.interface import StoreSetupError, StoreUnavailable
from holecard.store.opening import open_whole_store
from holecard.store.urls import parse_store_url
from holecard.store.whole import Chunk, SiteIsRunning, WholeStore
from holecard_protocol.units import Millis

Progress: TypeAlias = Callable[[str, float], None]
"""Hears the name of a step, and how much of it is done."""

_now = SystemClock().now


class Copied(Struct, kw_only=True):
    counts: Counts
    taken_at: Millis
    wallets_updated: int = 0
    seats_freed: int = 0
    unreadable: int = 0


async def back_up(url: str | None, file: IO[bytes], progress: Progress) -> Copied:
    async with open_whole_store(url, keys.NODES) as source:
        copied = Copied(counts=Counts(), taken_at=_now())
        archive = ArchiveWriter(file, Header(__version__, source.format, copied.taken_at))
        await _check_may_be_read_live(source)
        async with aclosing(source.read(LIVE)) as chunks:
            async for chunk in chunks:
                rows = worth_copying(chunk.rows, copied.taken_at)
                copied.counts.add(rows)
                archive.write(rows)
                progress("Reading", chunk.share)
        await _check_may_be_read_live(source)
        archive.finish()
    return copied


async def check_file(file: IO[bytes], progress: Progress) -> Header:
    """Raises `BadBackup`."""
    archive = ArchiveReader(file)
    for chunk in archive:
        progress("Checking the file", chunk.share)
        await asyncio.sleep(0)  # Lets Ctrl-C in.
    return archive.header


async def restore(
    file: IO[bytes], url: str | None, wait_replicas: int, progress: Progress
) -> Copied:
    async def chunks() -> AsyncGenerator[Chunk, None]:
        for chunk in ArchiveReader(file):
            yield chunk

    header = await check_file(file, progress)
    async with _to_fill(url, wait_replicas) as target:
        copied = await _fill(target, chunks(), header.store_format, progress)
        await target.finish()
    copied.taken_at = header.taken_at
    return copied


async def migrate(from_url: str, to_url: str, wait_replicas: int, progress: Progress) -> Copied:
    if _place_of(from_url, "--from") == _place_of(to_url, "--to"):
        raise StoreSetupError("--from and --to name the same store.")
    async with open_whole_store(from_url, keys.NODES) as source:
        await source.check_stopped()
        async with _to_fill(to_url, wait_replicas) as target:
            copied = await _fill(target, source.read(), source.format, progress)
            await source.check_stopped()
            await target.finish()
    return copied


async def _fill(
    target: WholeStore, source: AsyncGenerator[Chunk, None], store_format: int, progress: Progress
) -> Copied:
    now = _now()
    counts, written, found = Counts(), Checksum(now), Checksum(now)
    with closing(Mender(now)) as mender:
        async with aclosing(source):
            async for chunk in source:
                rows = worth_copying(chunk.rows, now)
                counts.add(rows)
                rows += mender.note(rows)
                written.add(rows)
                await target.write(rows)
                progress("Writing", chunk.share)

        async with aclosing(target.read()) as chunks:
            async for chunk in chunks:
                found.add(chunk.rows)
                progress("Checking the store", chunk.share)
        if not written.matches(found, _now()):
            raise StoreUnavailable(
                "The store does not hold what was written to it, so it stays marked as unfinished. "
                "Does it evict keys, or does something else write to it?"
            )

        for rows in mender.corrections(store_format):
            await target.write(rows)
    return Copied(
        counts=counts,
        taken_at=now,
        wallets_updated=mender.bankrolls.wallets_updated,
        seats_freed=mender.bankrolls.seats_freed,
        unreadable=mender.unreadable,
    )


def _to_fill(url: str | None, wait_replicas: int) -> AbstractAsyncContextManager[WholeStore]:
    return open_whole_store(url, keys.NODES, to_fill=True, wait_replicas=wait_replicas)


async def _check_may_be_read_live(source: WholeStore) -> None:
    """Format 1 moved a bankroll under no number, so only one instant of it adds up."""
    if source.format == 1 and not source.reads_one_instant:
        try:
            await source.check_stopped()
        except SiteIsRunning as error:
            raise StoreSetupError(f"{error} Release 0.1 cannot be backed up in play.") from None


def _place_of(url: str, flag: str) -> Path | str:
    """Equal for two URLs of one store."""
    try:
        place = parse_store_url(url)
    except StoreSetupError as error:
        raise StoreSetupError(f"{flag}: {error}") from None
    return place.resolve() if isinstance(place, Path) else str(place)
