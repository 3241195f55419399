"""Remembered replies, so that a command that is sent again takes effect once.

A refusal is remembered too: an earlier copy of the command may still be waiting on a stalled node,
and must not take effect after its sender was told that it did not.
"""

import asyncio
from typing import NamedTuple

from msgspec.structs import replace

from holecard.node import keys
from holecard.store.interface import VERSION_LENGTH, Commit, Put, Store, StoreUnavailable
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import PlayerId

# Clients are promised two minutes. The rest covers a command that is still on its way then.
_REMEMBERED_MS = 150_000
_OLDEST_COMMAND_SECONDS = 120
_DONE = "0" * VERSION_LENGTH
_REFUSED = "1" * VERSION_LENGTH


class AlreadyDone(Exception):
    def __init__(self, reply: bytes) -> None:
        self.reply = reply


class Receipt(NamedTuple):
    key: str
    reply: bytes
    arrived_after: float
    """By the event loop's clock."""

    def added_to(self, commit: Commit) -> Commit:
        """The same commit, which now fails if the command has taken effect before."""
        return replace(
            commit,
            expect=[*commit.expect, (self.key, None)],
            puts=[*commit.puts, Put(self.key, _DONE, self.reply, _REMEMBERED_MS)],
        )


def receipt_for(player: PlayerId, command_id: str, reply: bytes, arrived_after: float) -> Receipt:
    return Receipt(keys.receipt(player, command_id), reply, arrived_after)


async def earlier_reply(store: Store, key: str) -> bytes | None:
    """Raises the refusal, if that is what another copy of the command got."""
    (document,) = await store.read(key)
    if document and document.version == _REFUSED:
        code, _, message = document.value.decode().partition(" ")
        raise Refusal(code, message)
    return document.value if document else None


def is_final(refusal: Refusal) -> bool:
    """The others are about the connection or the moment, and say nothing of the command."""
    return refusal.code not in (ErrorCode.NOT_JOINED, ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE)


async def refuse_for_good(store: Store, key: str, refusal: Refusal) -> bytes | None:
    """None where the refusal stands. Otherwise the reply to a copy that has taken effect."""
    if is_final(refusal):
        put = Put(key, _REFUSED, f"{refusal.code} {refusal.message}".encode(), _REMEMBERED_MS)
        if await store.commit(Commit(expect=[(key, None)], puts=[put])):
            return None
    return await earlier_reply(store, key)


async def forget_refusal(store: Store, key: str) -> None:
    await store.commit(Commit(expect=[(key, _REFUSED)], deletes=[key]))


async def commit_once(store: Store, commit: Commit, receipt: Receipt | None) -> bool:
    """As `Store.commit`, but raises `AlreadyDone` for a command that has taken effect before."""
    if receipt is None:
        return await store.commit(commit)
    if asyncio.get_running_loop().time() - receipt.arrived_after > _OLDEST_COMMAND_SECONDS:
        # Another node may have served a resend meanwhile, and that receipt may have expired.
        raise StoreUnavailable("This node was frozen for too long")
    if await store.commit(receipt.added_to(commit)):
        return True
    if (reply := await earlier_reply(store, receipt.key)) is not None:
        raise AlreadyDone(reply)
    return False
