"""The faults of a Redis Cluster. Each returns once the cluster has settled again."""

import asyncio
import subprocess
import time
from functools import wraps

from holecard.store.interface import partition_of
from holecard.store.redis.keys import place_of
from tests.support.redis import HOST

_SLOTS_A_RESHARD = 12


def _blow(strike):
    @wraps(strike)
    async def blow(setup):
        await asyncio.to_thread(strike, setup.redis_cluster, setup.random)
        await asyncio.to_thread(setup.redis_cluster.wait_until_settled)

    return blow


def _partitions(cluster):
    names = (name for primary in cluster.primaries for name in primary.command("KEYS", "*"))
    places = filter(None, (place_of(name.decode()) for name in names))
    return sorted({"nodes:{all}", *(partition_of(place.key) for place in places)})


def _primary_of_a_table(cluster, random):
    tables = [each for each in _partitions(cluster) if each.startswith("table:")]
    return cluster.owner_of(random.choice(tables))


def _move_some(cluster, random, target_for):
    partitions = _partitions(cluster)
    for partition in random.sample(partitions, min(len(partitions), _SLOTS_A_RESHARD)):
        owner = cluster.owner_of(partition)
        # An added primary keeps what it has: without slots it would turn into a replica.
        if (
            len(owner.slots()) > _SLOTS_A_RESHARD * 10
            and (target := target_for(owner)) is not owner
        ):
            end_move = cluster.begin_move(partition, target)
            time.sleep(random.choice([0, 0.05, 0.3]))
            end_move()


@_blow
def kill_a_primary(cluster, random):
    (primary := _primary_of_a_table(cluster, random)).kill()
    cluster.wait_for_successor(primary)
    primary.start()


@_blow
def fail_over(cluster, random):
    cluster.fail_over(_primary_of_a_table(cluster, random))


@_blow
def reshard(cluster, random):
    _move_some(cluster, random, cluster.other_than)


@_blow
def reshard_with_redis_cli(cluster, random):
    source = max(cluster.primaries, key=lambda primary: len(primary.slots()))
    ends = "--cluster-from", source.id, "--cluster-to", cluster.other_than(source).id
    command = "redis-cli", "--cluster", "reshard", f"{HOST}:{source.port}", *ends, "--cluster-yes"
    subprocess.run([*command, "--cluster-slots", "1000"], check=True, capture_output=True)


@_blow
def add_a_primary(cluster, random):
    new = cluster.add_primary()
    _move_some(cluster, random, lambda _: new)


@_blow
def cut_a_primary_off_from_everyone(cluster, random):
    """It wakes believing that it is still the primary."""
    (primary := _primary_of_a_table(cluster, random)).pause()
    try:
        cluster.wait_for_successor(primary)
    finally:
        primary.resume()


@_blow
def cut_a_primary_off_with_the_nodes(cluster, random):
    """It goes on taking their commits, which its successor will never have."""
    with cluster.without_replication(primary := _primary_of_a_table(cluster, random)):
        time.sleep(random.uniform(1, 2))
        cluster.fail_over(primary, "TAKEOVER")
        cluster.wait_until_settled()


ALL = (
    kill_a_primary,
    reshard,
    fail_over,
    cut_a_primary_off_with_the_nodes,
    reshard_with_redis_cli,
    add_a_primary,
    cut_a_primary_off_from_everyone,
)
