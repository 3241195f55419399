"""Sending a batch of calls to Redis in one round trip, and answering each."""

import asyncio
from collections.abc import Sequence
from typing import Any, TypeAlias

from redis.exceptions import NoScriptError, OutOfMemoryError, ReadOnlyError

from holecard.store.backlog import Batch, Calls, answer, fail
from holecard.store.interface import Commit, Document, StoreUnavailable
from holecard.store.redis import script
from holecard.store.redis.keys import DOCUMENT_PREFIX
from holecard.store.redis.link import Link, LinkError, pack

EncodedCommit: TypeAlias = tuple[Commit, script.Arguments]
RedisBatch: TypeAlias = Batch[EncodedCommit, bytes]

_REPLICA_PATIENCE_MS = 1200


def _to_document(stored: bytes | None) -> Document | None:
    if stored is None:
        return None
    version, _, value = stored.partition(b"\0")
    return Document(version.decode(errors="replace"), value)


def _explain(refusal: Exception) -> str:
    if isinstance(refusal, ReadOnlyError):
        raise LinkError("it has become a replica")
    if isinstance(refusal, OutOfMemoryError):
        return "Redis is out of memory."
    return f"Redis refused: {refusal}"


class Trips:
    """One trip at a time. Raises `LinkError` when the link must not be used again."""

    def __init__(self, link: Link, channel_prefix: str, wait_replicas: int) -> None:
        self._link = link
        self._channel_prefix = channel_prefix
        self._wait_replicas = wait_replicas
        # WAIT covers only what this connection wrote. The publish counts as a write, even in a
        # full Redis, so it also covers other nodes' writes that our reads and conflicts saw.
        self._confirmation = (
            pack("PUBLISH", f"{channel_prefix}:fence", ""),
            pack("WAIT", wait_replicas, _REPLICA_PATIENCE_MS),
        )

    async def run(self, batch: RedisBatch) -> None:
        commands = [query for query, _ in batch.queries]
        if keys := batch.keys_to_read():
            commands.append(pack("MGET", *[DOCUMENT_PREFIX + key for key in keys]))
        if batch.commits:
            commands.append(script.BY_HASH.pack([wire for (_, wire), _ in batch.commits]))
        replies = await self.ask_confirmed(commands)

        outcomes = replies.pop() if batch.commits else None
        stored = replies.pop() if keys else []
        if isinstance(stored, Exception):
            fail((future for _, future in batch.reads), _explain(stored))
        else:
            batch.answer_reads([_to_document(each) for each in stored])
        for (_, future), reply in zip(batch.queries, replies, strict=True):
            refused = isinstance(reply, Exception)
            answer(future, StoreUnavailable(_explain(reply)) if refused else reply)
        if outcomes is not None:
            await self._finish_commits(batch.commits, outcomes)

    async def ask_confirmed(self, commands: Sequence[bytes]) -> list[Any]:
        """Replies that tell of nothing that the replicas lack."""
        if not self._wait_replicas:
            return await self._link.ask_all(commands) if commands else []
        *replies, fenced, confirmed = await self._link.ask_all([*commands, *self._confirmation])
        for reply in (fenced, confirmed):
            if isinstance(reply, Exception):
                raise LinkError(f"it cannot wait for replicas ({reply})")
        if confirmed < self._wait_replicas:
            raise LinkError(f"{confirmed} of the {self._wait_replicas} required replicas answer")
        return replies

    async def _finish_commits(self, calls: Calls[EncodedCommit], outcomes: Any) -> None:
        # After either of these errors the script has not started, so nothing runs twice.
        if isinstance(outcomes, NoScriptError):
            outcomes = await self._call(script.BY_SOURCE, calls)
        if isinstance(outcomes, OutOfMemoryError):
            growing = (future for (commit, _), future in calls if script.takes_memory(commit))
            fail(growing, _explain(outcomes))
            calls = [call for call in calls if not call[1].done()]
            outcomes = await self._call(script.EVEN_IF_FULL, calls) if calls else b""
        if isinstance(outcomes, Exception):
            fail((future for _, future in calls), _explain(outcomes))
            return
        if self._wait_replicas:
            await self._publish_confirmed(calls, outcomes)
        for (_, future), outcome in zip(calls, outcomes, strict=True):
            self._answer_commit(future, outcome)

    async def _call(self, way: script.ScriptCall, calls: Calls[EncodedCommit]) -> Any:
        (outcomes,) = await self.ask_confirmed([way.pack([wire for (_, wire), _ in calls])])
        return outcomes

    async def _publish_confirmed(self, calls: Calls[EncodedCommit], outcomes: bytes) -> None:
        """A publish inside the script would have gone out before the replicas had the commit."""
        commands = [
            pack("PUBLISH", self._channel_prefix + channel, message)
            for ((commit, _), _), outcome in zip(calls, outcomes, strict=True)
            if outcome == script.APPLIED
            for channel, message in commit.publishes
        ]
        if commands:
            await self._link.ask_all(commands)

    @staticmethod
    def _answer_commit(future: asyncio.Future[bool], outcome: int) -> None:
        if outcome in (script.APPLIED, script.CONFLICT):
            answer(future, outcome == script.APPLIED)
        else:
            fail([future], "Redis refused a commit: a key has the wrong type or is forbidden.")
