"""Receipts make commands idempotent: one that is sent again gets its reply, and no second effect.

A receipt is written by the commit that carries its command out, in that commit's partition. A
refusal gets one too: an earlier copy of the command may still be waiting on a stalled node, and
must not take effect after its sender was told that it did not.
"""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from holecard.node.storage import formats
from holecard.node.storage.codec import version_of
from holecard.store.interface import VERSION_LENGTH, Commit, Document, Put, Store, StoreUnavailable
from holecard_protocol.errors import ErrorCode, Refusal

# Clients are promised two minutes. The rest covers a command that is still on its way then.
RECEIPT_LIFE = 150_000
_OLDEST_COMMAND_SECONDS = 120
_DONE = "0" * VERSION_LENGTH
_REFUSED = "2" * VERSION_LENGTH

Outcome: TypeAlias = bytes | Refusal


def is_final(refusal: Refusal) -> bool:
    """The others are about the connection or the moment, and say nothing of the command."""
    return refusal.code not in (ErrorCode.NOT_JOINED, ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE)


class Receipt(Struct, gc=False):
    key: str
    arrived_after: float
    """By the event loop's clock."""
    may_retry: bool
    """The sender has heard this command refused, and so knows that it is trying again."""
    replaces: str | None = None
    """The version of a refusal under this key that no longer counts."""

    def put(self, outcome: Outcome) -> Put:
        if isinstance(outcome, bytes):
            return Put(self.key, _DONE, outcome, RECEIPT_LIFE)
        refusal = outcome.code, outcome.message, outcome.reason, outcome.params
        return Put(self.key, _REFUSED, formats.REFUSAL.encode(refusal), RECEIPT_LIFE)

    def earlier_outcome(self, document: Document | None) -> Outcome | None:
        self.replaces = version_of(document)
        if document and document.version == _DONE:
            return document.value
        if document and document.version == _REFUSED and not self.may_retry:
            return Refusal(*formats.REFUSAL.decode(document.value))
        return None

    def check_age(self, now: float) -> None:
        if now - self.arrived_after > _OLDEST_COMMAND_SECONDS:
            # Another node may have served a resend meanwhile, and that receipt may have expired.
            raise StoreUnavailable("This node was frozen for too long")


async def commit_once(
    store: Store,
    partition: str,
    receipt: Receipt,
    now: Callable[[], float],
    attempt: Callable[[], Awaitable[tuple[Commit, bytes]]],
) -> bytes:
    """For commands outside a table. Returns what the attempt that took effect had to keep."""
    while (outcome := receipt.earlier_outcome(*await store.read(receipt.key))) is None:
        try:
            commit, outcome = await attempt()
        except Refusal as refusal:
            if not is_final(refusal):
                raise
            commit, outcome = Commit(partition), refusal
        receipt.check_age(now())
        expect = [*commit.expect, (receipt.key, receipt.replaces)]
        if await store.commit(
            replace(commit, expect=expect, puts=[*commit.puts, receipt.put(outcome)])
        ):
            break
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome
