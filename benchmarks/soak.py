"""Connections and rooms come and go for years of game time. Does memory stay flat?

    python -m benchmarks.soak [--waves 60] [--parties 50]

This process is the server, on a Redis of its own. The crowd is a second process. In each wave,
parties of new guests from new addresses play, and leave in every way that people do.

Then a month passes. The server's injected clock jumps, and as much is taken off the time to live of
each Redis key that has one, since Redis keeps real time. The benchmark deletes nothing else: tables
go when the server finds them overdue, and a key with no time to live stays until the server removes
it. The longest life is a wallet's 400 days, so the first 15 waves fill the store.
"""

import argparse
import asyncio
import gc
import multiprocessing
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from ipaddress import IPv4Address, ip_network
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

import uvloop

from holecard.node.clock import SystemClock
from holecard.node.node import Node
from holecard.node.services import Services, Tuning
from holecard.store.opening import open_store
from holecard.table.timeouts import DAY
from holecard.web.running import listen, running
from holecard.web.server import WebOptions
from tests.support.raw_client import LOOPBACK, RawClient, RawClients
from tests.support.redis import RedisServer
from tests.support.waiting import eventually

# Logs reach their caps, and tables leave memory, within a wave.
TUNING = Tuning(
    history_rounds=5, house_tables=1, poll_seconds=0.05, check_seconds=0.1, linger_seconds=0.2
)
LONGEST_LIFE_DAYS = 400
TOLERATED_GROWTH = 0.05
CONNECTIONS_A_PARTY = 5

_AGE_KEYS = """
for _, key in ipairs(redis.call('KEYS', '*')) do
  local life = redis.call('PTTL', key)
  if life >= 0 then redis.call('PEXPIRE', key, string.format('%d', life - ARGV[1])) end
end
"""
_WEIGH_KEYS = """
local bytes = 0
for _, key in ipairs(redis.call('KEYS', '*')) do
  bytes = bytes + redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0)
end
return bytes
"""


class Sample(NamedTuple):
    process_kib: float
    python_objects: float
    open_files: float
    redis_kib: float
    redis_data_kib: float
    redis_keys: float


class JumpingClock(SystemClock):
    ahead = 0

    def now(self) -> int:
        return super().now() + self.ahead


async def party(server: SimpleNamespace, number: int) -> None:
    address = {"X-Forwarded-For": str(IPv4Address("10.0.0.0") + number)}
    async with RawClients() as clients:
        host, friend, regular = [await clients.guest(server, address) for _ in range(3)]
        await clients.connect(server, address)  # Never says hello.
        await (await clients.guest(server, address)).ask("join", table="NOSUCH")

        await regular.do("list_tables", watch=True)
        await regular.do("create_transfer_code")
        await regular.join("ONLINE1")
        if await regular.result("sit") == "ok" and number % 2:
            await regular.do("leave_seat")

        password = "secret" if number % 10 == 0 else None
        room = await host.host(listed=number % 3 == 0, password=password)
        await friend.join(room, password=password)
        await friend.do("say", text="Good evening")
        await host.do("sit")
        await host.deal_until_my_turn()
        await _leave(host, friend, way=number % 3)


async def _leave(host: RawClient, friend: RawClient, way: int) -> None:
    """With way 0, both links drop in mid-hand."""
    if way > 0:
        await host.act("stand")
        await friend.socket.close()
    if way > 1:
        await host.do("close_table")


def crowd(port: int, first: int, parties: int) -> None:
    async def come_and_go() -> None:
        server = SimpleNamespace(ws_url=f"ws://{LOOPBACK}:{port}/ws")
        await asyncio.gather(*(party(server, first + number) for number in range(parties)))

    asyncio.run(come_and_go())


async def let_time_pass(node: Node, clock: JumpingClock, redis: RedisServer, days: int) -> None:
    async def is_nothing_overdue() -> bool:
        return not await node.services.store.read_due(until=clock.now(), limit=1)

    figure = node.services.metrics.registry.get_sample_value
    await eventually(lambda: figure("holecard_connections"), 0)
    # First some hours, as a hand that was left runs out one clock after another.
    hours = [DAY // 24] * 5
    for steps in (hours, [days * DAY - sum(hours)]):
        for step in steps:
            clock.ahead += step
            await asyncio.to_thread(redis.command, "EVAL", _AGE_KEYS, 0, step)
            await eventually(is_nothing_overdue)
        await eventually(lambda: figure("holecard_tables"), 0)


def measure(redis: RedisServer) -> Sample:
    gc.collect()
    return Sample(
        process_kib=int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])),
        python_objects=sys.getallocatedblocks(),
        open_files=len(list(Path("/dev/fd").iterdir())),
        redis_kib=redis.command("INFO", "memory")["used_memory"] // 1024,
        redis_data_kib=redis.command("EVAL", _WEIGH_KEYS, 0) // 1024,
        redis_keys=redis.command("DBSIZE"),
    )


async def soak(redis: RedisServer, waves: int, parties: int, days: int) -> list[Sample]:
    clock, listener, samples = JumpingClock(), listen(LOOPBACK, 0), []
    services = Services(await open_store(redis.url), TUNING, clock)
    options = WebOptions(trusted_proxies=[ip_network(LOOPBACK)])
    port, loop = listener.getsockname()[1], asyncio.get_running_loop()
    print("wave", *Sample._fields, sep="  ")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other_process:
        async with running(services, options, listener) as node:
            for wave in range(waves):
                await loop.run_in_executor(other_process, crowd, port, wave * parties, parties)
                await let_time_pass(node, clock, redis, days)
                samples.append(sample := measure(redis))
                cells = (f"{value:{len(name)},}" for name, value in sample._asdict().items())
                print(f"{wave + 1:4}", *cells, sep="  ", flush=True)
    return samples


def growth(samples: Sequence[Sample]) -> dict[str, float]:
    """From the median of the first third to that of the last, as a share of the first."""
    third = max(1, len(samples) // 3)
    return {
        name: median(values[-third:]) / median(values[:third]) - 1
        for name, values in zip(Sample._fields, zip(*samples, strict=True), strict=True)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--waves", type=int, default=60)
    parser.add_argument("--parties", type=int, default=50, help="in each wave")
    parser.add_argument("--days", type=int, default=30, help="that pass after each wave")
    given = parser.parse_args()
    filling = LONGEST_LIFE_DAYS // max(1, given.days) + 2
    if given.waves < filling + 2 or min(given.parties, given.days) < 1:
        parser.error(f"give at least {filling + 2} waves, one party and one day")

    with RedisServer("appendonly yes") as redis:
        samples = uvloop.run(soak(redis, given.waves, given.parties, given.days))
    rooms = given.waves * given.parties
    print(f"{rooms * CONNECTIONS_A_PARTY:,} connections and {rooms:,} rooms came and went.")
    grown = growth(samples[filling:])
    print(f"Growth after wave {filling}:", ", ".join(f"{n} {g:+.1%}" for n, g in grown.items()))
    sys.exit(max(grown.values()) > TOLERATED_GROWTH)


if __name__ == "__main__":
    main()
