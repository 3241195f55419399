"""A node's connection to one of a cluster's primaries."""

from collections.abc import Callable
from itertools import count, islice
from typing import Any

from redis.exceptions import NoScriptError, OutOfMemoryError

from holecard.store.batching import answer
from holecard.store.redis import keys, script
from holecard.store.redis.checks import check_server
from holecard.store.redis.connection import Connection
from holecard.store.redis.link import REDIRECTS, Link, LinkError, pack
from holecard.store.redis.pipeline import Pipeline, RedisBatch, outcome_of
from holecard.store.redis.subscriptions import ShardSubscriptions
from holecard.store.urls import Address, RedisUrl

_FENCE = "#!lua flags=allow-oom\nredis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])"
_FENCES_TO_TRY = 8
_NAMES_TO_TRY = 200_000
"""Enough to hit a primary that has a single slot."""


class Primary(Connection):
    """It keeps trying even if the first attempt fails: the cluster says when to give up."""

    def __init__(
        self,
        url: RedisUrl,
        address: Address,
        wait_replicas: int,
        owns: Callable[[int], bool],
        on_channel_moved: Callable[[], None],
    ) -> None:
        super().__init__(url.only(address), wait_replicas)
        self.subscriptions = ShardSubscriptions(keys.channel_prefix(0), on_channel_moved)
        self._owns = owns

    async def _prepare(self, link: Link) -> Pipeline:
        await check_server(link, self._url)
        return _ClusterPipeline(link, self._wait_replicas, self._owns)


class _ClusterPipeline(Pipeline):
    """A script may touch only one slot, so each commit is a call of its own."""

    _PUBLISH = "SPUBLISH"

    def __init__(self, link: Link, wait_replicas: int, owns: Callable[[int], bool]) -> None:
        super().__init__(link, keys.channel_prefix(0), wait_replicas)
        self._owns = owns
        self._numbers = count()
        if wait_replicas:
            self._move_fence()

    async def run(self, batch: RedisBatch) -> None:
        commits, queries = [each for each, _ in batch.commits], [q for q, _ in batch.queries]
        replies = await self.ask_confirmed([*queries, *map(script.BY_HASH.pack_alone, commits)])
        outcomes = replies[len(queries) :]
        answer(batch.queries, [*map(self._explained, replies[: len(queries)])])

        # After either of these errors the script has not started, so nothing runs twice.
        for error, way in (
            (NoScriptError, script.BY_SOURCE),
            (OutOfMemoryError, script.EVEN_IF_FULL),
        ):
            again = [
                place
                for place, outcome in enumerate(outcomes)
                if isinstance(outcome, error)
                and (error is NoScriptError or not commits[place].takes_memory)
            ]
            if again:
                calls = [way.pack_alone(commits[place]) for place in again]
                for place, outcome in zip(again, await self.ask_confirmed(calls), strict=True):
                    outcomes[place] = outcome
        results = [outcome_of(o[0]) if type(o) is bytes else self._explained(o) for o in outcomes]
        if self._wait_replicas:
            await self._publish_confirmed(batch.commits, results)
        answer(batch.commits, results)

    async def _check_confirmation(self, fenced: Any, confirmed: Any) -> None:
        for _ in range(_FENCES_TO_TRY):
            if not isinstance(fenced, REDIRECTS) or isinstance(confirmed, Exception):
                break
            self._move_fence()
            fenced, confirmed = await self._link.ask_all(self._confirmation)
        await super()._check_confirmation(fenced, confirmed)

    def _move_fence(self) -> None:
        """A cluster sends no publish to replicas, so the fence writes a key in a slot of ours."""
        names = (f"{keys.FENCE}:{{{number}}}" for number in islice(self._numbers, _NAMES_TO_TRY))
        for name in names:
            if self._owns(keys.slot_of(name)):
                self._confirmation = pack("EVAL", _FENCE, 1, name), self._confirmation[1]
                return
        raise LinkError("it has no slots")
