"""The faults that real processes suffer. Each returns once it has been put right."""

import asyncio
import signal
from asyncio import to_thread


async def _a_while(cluster):
    """Sometimes too short for anyone to notice, and sometimes long enough for all."""
    await asyncio.sleep(cluster.random.uniform(0.3, 3))


async def kill_node(cluster):
    node = cluster.random.choice(cluster.nodes)
    await to_thread(node.kill)
    await to_thread(node.start)


async def freeze_node(cluster):
    process = cluster.random.choice(cluster.nodes).process
    process.send_signal(signal.SIGSTOP)
    await _a_while(cluster)
    process.send_signal(signal.SIGCONT)


async def restart_nodes_in_turn(cluster):
    for node in cluster.nodes:
        assert await to_thread(node.stop) == 0, node.log
        await to_thread(node.start)


async def kill_redis(cluster):
    await to_thread(cluster.redis.restart)


async def freeze_redis(cluster):
    await to_thread(cluster.redis.pause)
    await _a_while(cluster)
    cluster.redis.resume()


async def fill_redis(cluster):
    await to_thread(cluster.redis.command, "CONFIG", "SET", "maxmemory", 1)
    await _a_while(cluster)
    await to_thread(cluster.redis.command, "CONFIG", "SET", "maxmemory", 0)


async def kill_primary(cluster):
    old = await to_thread(lambda: cluster.sentinel.primary)
    await to_thread(cluster.sentinel.kill_primary)
    await to_thread(old.start)


async def fail_over(cluster):
    await to_thread(cluster.sentinel.wait_until_settled)
    await to_thread(cluster.sentinel.failover)


async def cut_client_links(cluster):
    cluster.balancer.cut()


async def silence_client_links(cluster):
    await _spoil(cluster, cluster.balancer, cluster.balancer.go_silent)


async def lose_replies_to_clients(cluster):
    await _spoil(cluster, cluster.balancer, cluster.balancer.drop_replies)


async def cut_store_link(cluster):
    cluster.random.choice(cluster.store_links).cut()


async def silence_store_link(cluster):
    link = cluster.random.choice(cluster.store_links)
    await _spoil(cluster, link, link.go_silent)


async def lose_replies_from_store(cluster):
    link = cluster.random.choice(cluster.store_links)
    await _spoil(cluster, link, link.drop_replies)


async def _spoil(cluster, proxy, spoil):
    """The spoiled connections stay open: whoever uses them has to notice."""
    spoil()
    await asyncio.sleep(cluster.random.uniform(0.3, 1))
    proxy.heal()


ON_REDIS = (
    kill_node,
    freeze_node,
    kill_redis,
    freeze_redis,
    fill_redis,
    cut_client_links,
    silence_client_links,
    lose_replies_to_clients,
    cut_store_link,
    silence_store_link,
    lose_replies_from_store,
)
