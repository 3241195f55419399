"""The first release's sites are copied only while that is safe, and are left as they were."""

import pytest

from holecard.store.interface import StoreSetupError
from tests.backups.sites import backup_of, migrate, restore
from tests.support.redis import RedisServer


async def test_a_running_first_release_on_redis_is_noticed(release, tmp_path):
    with RedisServer() as redis, release.server(redis.url):
        with pytest.raises(StoreSetupError, match="server is running"):
            await migrate(redis.url, f"sqlite:///{tmp_path}/new.db")
        with pytest.raises(StoreSetupError, match="cannot be backed up in play"):
            await backup_of(redis.url)


async def test_on_sqlite_it_is_backed_up_in_play_and_starts_again_afterwards(release, tmp_path):
    old, new = f"sqlite:///{tmp_path}/old.db", f"sqlite:///{tmp_path}/new.db"
    with release.server(old) as server:
        with pytest.raises(StoreSetupError, match="server is running"):
            await migrate(old, new)
        backup = await backup_of(old)
        server.kill()
        assert (await migrate(old, new)).counts.tables == 2
        server.start()
    assert (await restore(backup, f"sqlite:///{tmp_path}/restored.db")).counts.tables == 2
