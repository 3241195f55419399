"""Which primary has which slots, as the cluster's own servers say."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS

from holecard.store.redis.checks import check_server_info, facts_in
from holecard.store.redis.link import Link, LinkError
from holecard.store.urls import Address, RedisUrl


class Layout(NamedTuple):
    ranges: tuple[tuple[range, Address], ...]
    replicas: frozenset[Address]

    @property
    def primaries(self) -> list[Address]:
        return [*dict.fromkeys(primary for _, primary in self.ranges)]

    def owners(self) -> list[Address]:
        """By slot."""
        return [primary for slots, primary in self.ranges for _ in slots]


async def check_is_a_cluster(link: Link, url: RedisUrl) -> None:
    check_server_info(await link.ask("INFO"), url, may_be_a_replica=True)


async def ask_layout(link: Link, asked: Address) -> Layout:
    """A server that is cut off from most others says that it is down, and is not believed."""
    is_up = facts_in(await link.ask("CLUSTER", "INFO")).get("cluster_state") == "ok"
    rows = sorted(await link.ask("CLUSTER", "SLOTS"), key=lambda row: row[0])
    if sum(last + 1 - first for first, last, *_ in rows) != SLOTS:
        raise LinkError("some of the cluster's slots have no primary")
    if not is_up:
        raise LinkError("the cluster is down")
    return Layout(
        tuple((range(row[0], row[1] + 1), _address(row[2], asked)) for row in rows),
        frozenset(_address(replica, asked) for row in rows for replica in row[3:]),
    )


def own_slots(cluster_nodes: Iterable[bytes]) -> list[bytes] | None:
    """From each primary's reply to CLUSTER NODES. None while a slot moves, or is elsewhere."""
    lines = (line.split() for reply in cluster_nodes for line in reply.splitlines())
    slots = [b" ".join(fields[8:]) for fields in lines if b"myself" in fields[2]]
    if any(b"[" in each for each in slots):
        return None
    ends = ([*map(int, span.split(b"-"))] for each in slots for span in each.split())
    return slots if sum(span[-1] + 1 - span[0] for span in ends) == SLOTS else None


def _address(server: list[Any], asked: Address) -> Address:
    # No host means the one through which the question came.
    return Address((server[0] or b"").decode() or asked.host, server[1])
