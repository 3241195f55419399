"""The steps of docs/deploying.md: back up a running store, restore it, and play on."""

import contextlib
import shutil
import sqlite3
import subprocess

from tests.support.redis import RedisServer
from tests.support.served import served


async def back_up_in_mid_hand(clients, url, back_up):
    """Gives a check that a server on a restored store has that hand, and no later move."""
    async with served(url) as server:
        player = await clients.guest(server)
        code = await player.host()
        await player.do("sit")
        saved = await player.deal_until_my_turn()
        back_up()
        await player.act("stand")

    async def check(restored_url):
        async with served(restored_url) as server:
            returning = await clients.guest(server, token=player.welcome["token"])
            assert await returning.join(code) == saved
            await returning.act("stand")

    return check


async def test_sqlite(clients, sqlite_url, tmp_path):
    store, backup = tmp_path / "holecard.db", tmp_path / "backup.db"

    def copy(source, target):
        """What the sqlite3 shell's .backup and .restore call."""
        with (
            contextlib.closing(sqlite3.connect(source)) as reading,
            contextlib.closing(sqlite3.connect(target)) as writing,
        ):
            reading.backup(writing)

    check = await back_up_in_mid_hand(clients, sqlite_url, lambda: copy(store, backup))
    copy(backup, store)
    await check(sqlite_url)


async def test_redis(clients, tmp_path):
    backup = tmp_path / "backup.rdb"
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        saving = ["redis-cli", "-p", str(redis.port), "--rdb", backup]
        check = await back_up_in_mid_hand(
            clients, redis.url, lambda: subprocess.run(saving, check=True, capture_output=True)
        )
        redis.kill()
        shutil.rmtree(redis.folder / "appendonlydir")
        shutil.copy(backup, redis.folder / "appendonly.aof")
        redis.start()
        await check(redis.url)
