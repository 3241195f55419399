"""Sending a batch of calls to Redis in one round trip, and answering each."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from redis.exceptions import NoScriptError, OutOfMemoryError, ReadOnlyError

from holecard.store.batching import Batch, Calls, answer
from holecard.store.interface import Document, StoreUnavailable
from holecard.store.redis import script
from holecard.store.redis.keys import DOCUMENT_PREFIX
from holecard.store.redis.link import REDIRECTS, Link, LinkError, Redirected, pack
from holecard.store.redis.script import EncodedCommit

RedisBatch: TypeAlias = Batch[EncodedCommit, bytes]

_REPLICA_PATIENCE_MS = 1200
_OUTCOMES = {script.APPLIED: True, script.CONFLICT: False}
_FAULTY_COMMIT = "Redis refused a commit: a key has the wrong type or is forbidden."


class Pipeline:
    """One batch at a time. Raises `LinkError` when the link must not be used again."""

    _PUBLISH = "PUBLISH"

    def __init__(self, link: Link, channel_prefix: str, wait_replicas: int) -> None:
        self.has_run_out_of_memory = False
        self._link = link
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
            commands.append(script.BY_HASH.pack([commit for commit, _ in batch.commits]))
        replies = await self.ask_confirmed(commands)

        outcomes = replies.pop() if batch.commits else None
        if batch.reads:
            stored = self._explained(replies.pop()) if keys else []
            batch.answer_reads(
                stored if isinstance(stored, Exception) else [*map(parse_document, stored)]
            )
        if batch.queries:
            answer(batch.queries, [*map(self._explained, replies)])
        if outcomes is not None:
            await self._finish_commits(batch.commits, outcomes)

    async def ask_confirmed(self, commands: Sequence[bytes]) -> list[Any]:
        """Replies that tell of nothing that the replicas lack."""
        if not self._wait_replicas:
            return await self._link.ask_all(commands) if commands else []
        *replies, fenced, confirmed = await self._link.ask_all([*commands, *self._confirmation])
        await self._check_confirmation(fenced, confirmed)
        return replies

    async def _check_confirmation(self, fenced: Any, confirmed: Any) -> None:
        for reply in (confirmed, fenced):
            if isinstance(reply, Exception):
                raise LinkError(f"it cannot wait for replicas ({reply})")
        if confirmed < self._wait_replicas:
            raise LinkError(f"{confirmed} of the {self._wait_replicas} required replicas answer")

    async def _finish_commits(self, calls: Calls[EncodedCommit], outcomes: Any) -> None:
        # After either of these errors the script has not started, so nothing runs twice.
        if isinstance(outcomes, NoScriptError):
            outcomes = await self._call(script.BY_SOURCE, calls)
        if isinstance(outcomes, OutOfMemoryError):
            growing = [call for call in calls if call[0].takes_memory]
            calls[:] = [call for call in calls if not call[0].takes_memory]
            answer(growing, self._explained(outcomes))
            outcomes = await self._call(script.EVEN_IF_FULL, calls) if calls else b""
        if isinstance(outcomes, Exception):
            answer(calls, self._explained(outcomes))
            return
        known = _OUTCOMES
        results = [known[n] if n in known else outcome_of(n) for n in outcomes]
        if self._wait_replicas:
            await self._publish_confirmed(calls, results)
        answer(calls, results)

    async def _call(self, way: script.ScriptCall, calls: Calls[EncodedCommit]) -> Any:
        (outcomes,) = await self.ask_confirmed([way.pack([commit for commit, _ in calls])])
        return outcomes

    async def _publish_confirmed(self, calls: Calls[EncodedCommit], results: list[Any]) -> None:
        """A publish inside the script would have gone out before the replicas had the commit."""
        commands = [
            pack(self._PUBLISH, *commit.publish_later)
            for (commit, _), result in zip(calls, results, strict=True)
            if result is True and commit.publish_later
        ]
        if commands:
            await self._link.ask_all(commands)

    def _explained(self, reply: Any) -> Any:
        if not isinstance(reply, Exception):
            return reply
        if isinstance(reply, REDIRECTS):
            return Redirected()
        if isinstance(reply, ReadOnlyError):
            raise LinkError("it has become a replica")
        if isinstance(reply, OutOfMemoryError):
            self.has_run_out_of_memory = True
            return StoreUnavailable("Redis is out of memory. Raise its maxmemory.")
        return StoreUnavailable(f"Redis refused: {reply}")


def outcome_of(character: int) -> bool | Exception:
    return _OUTCOMES[character] if character in _OUTCOMES else StoreUnavailable(_FAULTY_COMMIT)


def parse_document(stored: bytes | None) -> Document | None:
    if stored is None:
        return None
    version, _, value = stored.partition(b"\0")
    return Document(version.decode(errors="replace"), value)
