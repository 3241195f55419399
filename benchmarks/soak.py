"""Connections and rooms come and go for years of game time. Does memory stay flat?

    python -m benchmarks.soak [--waves 36] [--parties 50]

The server is `holecard serve` on a Redis of its own. In each wave, parties of new guests from new
addresses play, and leave in every way that people do.

Then 100 days pass. The server's calendar jumps, and as much is taken off the time to live of each
Redis key that has one, since Redis keeps real time. The benchmark deletes nothing else: tables go
when the server finds them overdue, and a key with no time to live stays until the server removes
it. The longest life is a wallet's 400 days, so the first waves fill the store.
"""

import argparse
import asyncio
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ipaddress import IPv4Address
from multiprocessing.connection import Listener
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from prometheus_client.parser import text_string_to_metric_families

from benchmarks.speed.processes import SERVER_CORE, Process, usage_of
from tests.support.raw_client import LOOPBACK, RawClient, RawClients
from tests.support.redis import RedisServer

LONGEST_LIFE_DAYS = 400
TOLERATED_GROWTH = 0.05
CONNECTIONS_A_PARTY = 5
_SERVER = str(Path(__file__).with_name("soak_server.py"))
_DAY_SECONDS = 24 * 60 * 60
_PATIENCE_SECONDS = 120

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


class Server:
    def __init__(self, process: Process, calendar: Listener, redis: RedisServer) -> None:
        self._process, self._redis = process, redis
        self._address = f"{LOOPBACK}:{int(process.read_line(_PATIENCE_SECONDS).split(':')[-1])}"
        self.ws_url = f"ws://{self._address}/ws"
        self._calendar = calendar.accept()

    def skip(self, days: int) -> int:
        """Returns how many memory blocks Python holds."""
        self._redis.command("EVAL", _AGE_KEYS, 0, days * _DAY_SECONDS * 1000)
        self._calendar.send(days * _DAY_SECONDS)
        return int(self._calendar.recv())

    async def wait_for_no(self, gauge: str) -> None:
        for _ in range(4 * _PATIENCE_SECONDS):
            if not self._read_gauge(gauge):
                return
            await asyncio.sleep(0.25)
        sys.exit(f"{gauge} is still {self._read_gauge(gauge):g} after {_PATIENCE_SECONDS} s.")

    def measure(self) -> Sample:
        return Sample(
            process_kib=usage_of([self._process]).resident_bytes // 1024,
            python_objects=self.skip(days=0),
            open_files=len(list(Path(f"/proc/{self._process.pid}/fd").iterdir())),
            redis_kib=self._redis.command("INFO", "memory")["used_memory"] // 1024,
            redis_data_kib=self._redis.command("EVAL", _WEIGH_KEYS, 0) // 1024,
            redis_keys=self._redis.command("DBSIZE"),
        )

    def _read_gauge(self, name: str) -> float:
        with build_opener(ProxyHandler({})).open(f"http://{self._address}/metrics") as page:
            families = text_string_to_metric_families(page.read().decode())
        return next(family.samples[0].value for family in families if family.name == name)


@contextmanager
def serving(redis: RedisServer) -> Iterator[Server]:
    flags = ["--port", "0", "--store", redis.url, "--trust-proxy", LOOPBACK]
    # So that a house table's history reaches its cap early.
    flags += ["--history-rounds", "5", "--house-tables", "1"]
    with Listener() as calendar:
        holecard = [sys.executable, _SERVER, str(calendar.address)]
        with Process("The server", [*holecard, "serve", *flags], SERVER_CORE) as process:
            yield Server(process, calendar, redis)


async def party(server: Server, number: int) -> None:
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
        room = await host.host(listed=number % 3 == 0, password=password, turn_seconds=5)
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


async def soak(server: Server, waves: int, parties: int, days: int) -> list[Sample]:
    samples = []
    print("wave", *Sample._fields, sep="  ")
    for wave in range(waves):
        await asyncio.gather(*(party(server, wave * parties + n) for n in range(parties)))
        await server.wait_for_no("holecard_connections")
        server.skip(days)
        # A table stays in memory for a while, which is time enough to find the overdue ones.
        await server.wait_for_no("holecard_tables")
        samples.append(sample := server.measure())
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
    parser.add_argument("--waves", type=int, default=36)
    parser.add_argument("--parties", type=int, default=50, help="in each wave")
    parser.add_argument("--days", type=int, default=100, help="that pass after each wave")
    given = parser.parse_args()
    filling = LONGEST_LIFE_DAYS // max(1, given.days) + 2
    if given.waves < filling + 2 or min(given.parties, given.days) < 1:
        parser.error(f"give at least {filling + 2} waves, one party and one day")

    with RedisServer("appendonly yes") as redis, serving(redis) as server:
        samples = asyncio.run(soak(server, given.waves, given.parties, given.days))
    rooms = given.waves * given.parties
    print(f"{rooms * CONNECTIONS_A_PARTY:,} connections and {rooms:,} rooms came and went.")
    grown = growth(samples[filling:])
    print(f"Growth after wave {filling}:", ", ".join(f"{n} {g:+.1%}" for n, g in grown.items()))
    sys.exit(max(grown.values()) > TOLERATED_GROWTH)


if __name__ == "__main__":
    main()
