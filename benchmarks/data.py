"""Time and peak memory of the commands that go through all of a site's data, at two sizes.

    python -m benchmarks.data [--rooms 1000]

One room is played for real: three guests, five rounds and some chat. A site is that room and its
guests copied under other ids, `--rooms` times and then ten times as often. Each command runs as a
process of its own, so its figures include starting Python. Linux only.
"""

import argparse
import asyncio
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from holecard.node.backups.contents import Mender
from holecard.node.storage.keys import NODES
from holecard.store.opening import open_whole_store
from holecard.store.whole import Row
from tests.support.process import clean_environment
from tests.support.raw_client import RawClients
from tests.support.redis import RedisServer
from tests.support.server import serving

GROWTH = 10
_ROUNDS = 5
# The kernel's own figure for a child starts at its parent's size, so the child reports instead.
_MEASURED = """
import atexit, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read()))
from holecard.cli.main import main
main()
"""


class Site(NamedTuple):
    """The first command fills `redis`. The names in `folder` and `spare_redis` are free."""

    sqlite: str
    redis: str
    spare_redis: str
    folder: Path
    players: list[str]
    """The ids of one room's guests. The first one's profile does not list all of their visits."""

    def new_sqlite(self, name: str) -> str:
        return f"sqlite:///{self.folder / name}"


def _with_a_search(command: str, site: Site, store: str) -> list[object]:
    return ["players", command, site.players[0], "--store", store]


COMMANDS: dict[str, Callable[[Site], list[object]]] = {
    "migrate, SQLite to Redis": lambda s: ["migrate", "--from", s.sqlite, "--to", s.redis],
    "migrate, Redis to SQLite": lambda s: ["migrate", "--from", s.redis, "--to", s.new_sqlite("m")],
    "backup, SQLite": lambda s: ["backup", s.folder / "of-sqlite", "--store", s.sqlite],
    "backup, Redis": lambda s: ["backup", s.folder / "of-redis", "--store", s.redis],
    "restore, SQLite": lambda s: ["restore", s.folder / "of-redis", "--store", s.new_sqlite("r")],
    "restore, Redis": lambda s: ["restore", s.folder / "of-sqlite", "--store", s.spare_redis],
    "export a player, SQLite": lambda s: ["players", "export", s.players[1], "--store", s.sqlite],
    "export with a search, SQLite": lambda s: _with_a_search("export", s, s.sqlite),
    "export with a search, Redis": lambda s: _with_a_search("export", s, s.redis),
    "delete a player, SQLite": lambda s: ["players", "delete", s.players[1], "--store", s.sqlite],
    "delete with a search, SQLite": lambda s: _with_a_search("delete", s, s.sqlite),
    "delete with a search, Redis": lambda s: _with_a_search("delete", s, s.redis),
}
"""In the order in which they run. One that changes the site comes last."""


class Cost(NamedTuple):
    seconds: float
    peak_mib: float


class Sample(NamedTuple):
    rows: list[Row]
    room: str
    players: list[str]


async def play_a_room(store: str) -> Sample:
    with serving(store) as server:
        async with RawClients() as clients:
            guests = [await clients.guest(server, name=name) for name in ("Ada", "Bo", "Cy")]
            room = await guests[0].host("Friday", listed=True)
            for guest in guests:
                await guest.join(room)
                await guest.do("sit")
                await guest.do("say", text="Good luck, everyone")
            for round in range(1, _ROUNDS + 1):
                server.deck.stack("TS TH TD 9C KS KH KD 9D")
                for guest in guests:
                    await guest.do("bet", round=round, amount=1000)
                for guest in guests:
                    await guest.do("deal", round=round)
                for guest in guests:
                    await guest.act("stand")
        players = [guest.welcome["player"]["id"] for guest in guests]
        forget = partial(msgspec.structs.replace, has_all_visits=False)
        server.call(server.node.profiles.edit(players[0], forget))
    async with open_whole_store(store, NODES) as whole:
        rows = [row async for chunk in whole.read() for row in chunk.rows]
    own = re.compile(rf"\w+:\{{({'|'.join([room, *players])})\}}:(?!receipt|attendance)")
    return Sample([row for row in rows if own.match(row.key)], room, players)


async def fill(store: str, sample: Sample, rooms: int) -> None:
    """An id is replaced by another of its length, so every value stays well formed."""
    packed, mender = msgspec.msgpack.encode(sample.rows), Mender(0)
    async with open_whole_store(store, NODES, to_fill=True) as whole:
        for number in range(rooms):
            copy = packed
            if number:
                copy = copy.replace(sample.room.encode(), b"%0*d" % (len(sample.room), number))
                for player in sample.players:
                    copy = copy.replace(player.encode(), f"{player[:-8]}{number:08x}".encode())
            rows = msgspec.msgpack.decode(copy, type=list[Row])
            await whole.write([*rows, *mender.note(rows)])
        await whole.finish()
    mender.close()


def cost_of(arguments: Sequence[object]) -> Cost:
    command, began = [sys.executable, "-c", _MEASURED, *map(str, arguments)], time.perf_counter()
    ended = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    seconds, peak = time.perf_counter() - began, re.search(r"VmHWM:\s*(\d+) kB", ended.stderr)
    if ended.returncode or not peak:
        sys.exit(f"holecard {arguments[0]} failed: {ended.stderr}")
    return Cost(seconds, int(peak[1]) / 1024)


def measure(sample: Sample, rooms: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder, RedisServer() as redis:
        sqlite = f"sqlite:///{folder}/site.db"
        asyncio.run(fill(sqlite, sample, rooms))
        site = Site(sqlite, f"{redis.url}/0", f"{redis.url}/1", Path(folder), sample.players)
        return {name: cost_of(command(site)) for name, command in COMMANDS.items()}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.data", description=__doc__)
    parser.add_argument("--rooms", type=int, default=1000, help="of the smaller site")
    rooms = parser.parse_args().rooms
    with tempfile.TemporaryDirectory() as folder:
        sample = asyncio.run(play_a_room(f"sqlite:///{folder}/sample.db"))
    small, large = measure(sample, rooms), measure(sample, GROWTH * rooms)

    sizes = f"{rooms:,} rooms | {GROWTH * rooms:,} rooms"
    print(f"| command | {sizes} | time | peak memory |\n|{' --- |' * 5}")
    for name in COMMANDS:
        costs = small[name], large[name]
        cells = [f"{cost.seconds:.1f} s, {cost.peak_mib:.0f} MiB" for cost in costs]
        ratios = [f"{then / first:.2f}x" for first, then in zip(*costs, strict=True)]
        print(f"| {' | '.join([name, *cells, *ratios])} |")


if __name__ == "__main__":
    main()
