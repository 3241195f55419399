"""Remembered replies, so that a command that is sent again takes effect once."""

from typing import NamedTuple

from msgspec.structs import replace

from holecard.node import keys
from holecard.store.interface import VERSION_LENGTH, Commit, Put, Store
from holecard_protocol.units import PlayerId

# Clients are promised two minutes. The rest covers a command that is still on its way then.
_REMEMBERED_MS = 150_000
_ONLY_VERSION = "0" * VERSION_LENGTH


class AlreadyDone(Exception):
    def __init__(self, reply: bytes) -> None:
        self.reply = reply


class Receipt(NamedTuple):
    key: str
    reply: bytes

    def added_to(self, commit: Commit) -> Commit:
        """The same commit, which now fails if the command has taken effect before."""
        return replace(
            commit,
            expect=[*commit.expect, (self.key, None)],
            puts=[*commit.puts, Put(self.key, _ONLY_VERSION, self.reply, _REMEMBERED_MS)],
        )


def receipt_for(player: PlayerId, command_id: str, reply: bytes) -> Receipt:
    return Receipt(keys.receipt(player, command_id), reply)


async def earlier_reply(store: Store, key: str) -> bytes | None:
    (document,) = await store.read(key)
    return document.value if document else None


async def commit_once(store: Store, commit: Commit, receipt: Receipt) -> bool:
    """As `Store.commit`, but raises `AlreadyDone` for a command that has taken effect before."""
    if await store.commit(receipt.added_to(commit)):
        return True
    if (reply := await earlier_reply(store, receipt.key)) is not None:
        raise AlreadyDone(reply)
    return False
