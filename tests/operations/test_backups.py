"""The steps of docs/backups.md: back up a running store, restore it, and play on."""

import asyncio
import getpass
import re
import secrets
import shlex
import subprocess
from pathlib import Path

import pytest

from holecard.store.interface import Commit, Put
from holecard.store.opening import open_store
from tests.support.redis import RedisServer
from tests.support.served import served

MANUAL = (Path(__file__).parents[2] / "docs/backups.md").read_text()
BACK_UP, RESTORE = re.findall(r"^.*sqlite3 .*backup\.db.*$", MANUAL, re.MULTILINE)


def shell(command, folder):
    return subprocess.run(command, shell=True, cwd=folder, timeout=60).returncode


async def back_up_in_mid_hand(clients, url, back_up):
    """Gives a check that a server on a restored store has that hand, and no later move."""
    async with served(url) as server:
        player = await clients.guest(server)
        code = await player.host()
        await player.do("sit")
        saved = await player.deal_until_my_turn()
        assert await asyncio.to_thread(back_up) == 0
        await player.act("stand")

    async def check(restored_url):
        async with served(restored_url) as server:
            returning = await clients.guest(server, token=player.welcome["token"])
            assert await returning.join(code) == saved
            await returning.act("stand")

    return check


@pytest.mark.parametrize("is_lost", [False, True], ids=["over the store", "into an empty folder"])
async def test_sqlite(clients, sqlite_url, tmp_path, is_lost):
    check = await back_up_in_mid_hand(clients, sqlite_url, lambda: shell(BACK_UP, tmp_path))
    if is_lost:
        shell("rm holecard.db*", tmp_path)
    assert shell(RESTORE, tmp_path) == 0
    for name in ("backup.db", "holecard.db"):
        assert (tmp_path / name).stat().st_mode & 0o777 == 0o600
    await check(sqlite_url)


async def test_a_sqlite_backup_ends_while_the_store_is_written_without_a_pause(
    sqlite_url, tmp_path
):
    store = await open_store(sqlite_url)
    try:
        await store.commit(Commit("a", puts=[Put("a", "v1", bytes(20_000_000))]))
        backing_up = asyncio.create_task(asyncio.to_thread(shell, BACK_UP, tmp_path))
        while not backing_up.done():
            assert await store.commit(Commit("b", puts=[Put("b", "v1", secrets.token_bytes(8))]))
    finally:
        await store.close()
    assert backing_up.result() == 0
    assert (tmp_path / "backup.db").stat().st_size > 20_000_000


def test_a_missing_sqlite_file_is_an_error_and_is_not_taken_for_an_empty_store(tmp_path):
    assert shell(BACK_UP, tmp_path) != 0
    assert list(tmp_path.iterdir()) == []
    shell('sqlite3 holecard.db "CREATE TABLE kept (a)"', tmp_path)
    before = (tmp_path / "holecard.db").read_bytes()
    assert shell(RESTORE, tmp_path) != 0
    assert (tmp_path / "holecard.db").read_bytes() == before


async def test_redis(clients, tmp_path):
    """The commands that the manual runs inside the container, with its paths and user changed."""
    backup = shlex.quote(str(tmp_path / "backup.rdb"))
    saving = re.search(r"redis-cli --rdb \S+", MANUAL)[0].replace("/tmp/backup.rdb", backup)
    restoring = re.search(r"sh -c .*", MANUAL)[0].replace("backup.rdb", backup)
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        check = await back_up_in_mid_hand(
            clients, redis.url, lambda: shell(f"{saving} -p {redis.port}", tmp_path)
        )
        redis.kill()
        as_me = restoring.replace("chown redis", f"chown {getpass.getuser()}")
        assert shell(as_me, redis.folder) == 0
        redis.start()
        await check(redis.url)
