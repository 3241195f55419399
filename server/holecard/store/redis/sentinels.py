"""Finding the primary, and noticing when it moves."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple, NoReturn

from holecard.store.redis.link import Link, LinkError, PasswordRefused, open_link, pack
from holecard.store.urls import Address, RedisUrl

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 1.5
_POLL_SECONDS = 1.0
_RECONNECT_SECONDS = 0.5
_PROMOTING = (b"select_slave", b"send_slaveof_noone", b"wait_promotion")


class _Opinion(NamedTuple):
    primary: Address
    epoch: int
    """Rises with each failover."""
    promoting: bool
    """This sentinel leads a failover, and has yet to name the new primary."""


class Sentinels:
    """Listens to every sentinel, because only a failover's leader knows of it at first.

    After SENTINEL FAILOVER the old primary takes writes for seconds, and then drops them.
    So there is no primary from when a leader is elected until it has promoted a replica.
    """

    def __init__(self, url: RedisUrl, service: str, wait_replicas: int = 0) -> None:
        self._url = url
        self._service = service
        self._wait_replicas = wait_replicas
        self._has_warned = False
        self._opinions: dict[Address, _Opinion] = {}
        self._failures: dict[Address, str] = {}
        self._changed = asyncio.Event()

    async def follow(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for sentinel in self._url.addresses:
                tasks.create_task(self._follow_one(sentinel))

    async def find_primary(self) -> Address:
        # The first to answer may be behind the others.
        while {*self._url.addresses} - {*self._opinions, *self._failures}:
            await self._wait_for_news()
        return self._primary()

    async def raise_when_replaced(self, primary: Address) -> NoReturn:
        while self._primary() == primary:
            await self._wait_for_news()
        raise LinkError("the sentinels have named another primary")

    def _primary(self) -> Address:
        if not self._opinions:
            failures = (f"sentinel {address}: {why}" for address, why in self._failures.items())
            raise LinkError("; ".join(failures))
        newest = max(self._opinions.values(), key=lambda each: (each.epoch, each.promoting))
        if newest.promoting:
            raise LinkError("a failover is under way")
        return newest.primary

    async def _wait_for_news(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    async def _follow_one(self, sentinel: Address) -> NoReturn:
        while True:
            try:
                await self._listen(sentinel)
            except (LinkError, TimeoutError) as error:
                self._failures[sentinel] = str(error) or "it does not answer"
            # What it last said still outranks older news, but its failover may never finish.
            if (opinion := self._opinions.get(sentinel)) is not None:
                self._opinions[sentinel] = opinion._replace(promoting=False)
            self._changed.set()
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _listen(self, sentinel: Address) -> NoReturn:
        async with AsyncExitStack() as links:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                questions = await self._connect(sentinel, links)
                events = await self._connect(sentinel, links)
                await events.ask("PSUBSCRIBE", "*")
            while True:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    self._opinions[sentinel] = await self._ask_opinion(questions)
                self._changed.set()
                if self._wait_replicas and not self._has_warned:
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        await self._warn_of_unequal_priorities(questions)
                await events.wait_for_reply(_POLL_SECONDS)

    async def _connect(self, sentinel: Address, links: AsyncExitStack) -> Link:
        """A sentinel has its own password, or none, or that of Redis."""
        url = self._url
        with suppress(PasswordRefused):
            opening = open_link(url, sentinel, password=url.sentinel_password)
            return await links.enter_async_context(opening)
        if url.sentinel_password is not None or url.password is None:
            raise PasswordRefused
        opening = open_link(url, sentinel, username=url.username, password=url.password)
        return await links.enter_async_context(opening)

    async def _ask_opinion(self, link: Link) -> _Opinion:
        # In this order, so that a new epoch never comes with the old address.
        details, address = await link.ask_all(
            [
                pack("SENTINEL", "MASTER", self._service),
                pack("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._service),
            ]
        )
        if address is None:
            raise LinkError(f"it knows no service named {self._service}")
        if isinstance(details, Exception) or isinstance(address, Exception):
            raise LinkError("it does not answer as a sentinel")
        facts = _as_dict(details)
        return _Opinion(
            Address(address[0].decode(), int(address[1])),
            int(facts[b"config-epoch"]),
            facts.get(b"failover-state") in _PROMOTING,
        )

    async def _warn_of_unequal_priorities(self, link: Link) -> None:
        """Sentinel picks by priority first, and only then by who has the most. 0 means never."""
        (reply,) = await link.ask_all([pack("SENTINEL", "REPLICAS", self._service)])
        replicas = map(_as_dict, [] if isinstance(reply, Exception) else reply)
        # Until a sentinel has heard from a replica, it reports the default priority.
        ranks = [int(r[b"slave-priority"]) for r in replicas if r[b"master-link-status"] == b"ok"]
        first = min(filter(None, ranks), default=None)
        if sum(rank != first for rank in ranks) >= self._wait_replicas and not self._has_warned:
            self._has_warned = True
            logger.warning(
                "A failover can lose acknowledged moves: with replica-priority %s, Sentinel may "
                "pass over the replicas that confirmed them. Give every server the same, above 0.",
                ", ".join(map(str, sorted(ranks))),
            )


def _as_dict(fields: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(fields[::2], fields[1::2], strict=True))
