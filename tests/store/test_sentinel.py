import asyncio
from contextlib import asynccontextmanager, suppress
from itertools import count

import pytest

from holecard.store.interface import StoreUnavailable
from tests.store.observing import (
    fails_without_waiting,
    listen,
    refusal,
    until,
    until_back,
    value_of,
    write,
)
from tests.support.redis import Certificate, SentinelSetup


@asynccontextmanager
async def writing(store):
    """Keep committing, and collect the keys that were acknowledged."""
    acknowledged = []

    async def keep_writing():
        for key in map("table:{}".format, count()):
            with suppress(StoreUnavailable):
                await store.commit(write(key))
                acknowledged.append(key)
            await asyncio.sleep(0.005)

    writer = asyncio.create_task(keep_writing())
    try:
        await until(lambda: acknowledged)
        yield acknowledged
    finally:
        writer.cancel()


async def assert_followed(store, inbox, primary):
    await until(lambda: primary.command("PUBSUB", "CHANNELS", "holecard:*"))
    await until(lambda: store.commit(write()))
    (channel,) = primary.command("PUBSUB", "CHANNELS", "holecard:*:table")
    primary.command("PUBLISH", channel, b"dealt")
    await until(lambda: b"dealt" in inbox.messages)
    assert inbox.gaps


@pytest.fixture(scope="module")
def idle_setup():
    with SentinelSetup(sentinels=1, password="hunter2") as setup:
        yield setup


async def test_a_planned_failover_loses_no_confirmed_commit(opened):
    with SentinelSetup(sentinels=1) as setup:
        store, old = await opened(setup.url, wait_replicas=1), setup.primary
        inbox = await listen(store, "table")
        async with writing(store) as acknowledged:
            new = await asyncio.to_thread(setup.failover)
            old.command("REPLICAOF", "127.0.0.1", new.port)  # The sentinel would, in ten seconds.
            await assert_followed(store, inbox, new)
        assert None not in await store.read(*acknowledged)


async def test_nothing_is_written_while_a_replica_is_being_promoted(opened, caplog):
    with SentinelSetup('rename-command SLAVEOF ""', sentinels=1) as setup:
        store, (sentinel,) = await opened(setup.url), setup.sentinels
        sentinel.command("SENTINEL", "SET", setup.service, "failover-timeout", 60_000)
        sentinel.command("SENTINEL", "FAILOVER", setup.service)
        await until(lambda: "failover is under way" in caplog.text)
        assert await fails_without_waiting(store.commit(write()))
        sentinel.command("SENTINEL", "SET", setup.service, "failover-timeout", 1)
        await until_back(store)


async def test_a_node_leaves_an_old_primary_that_lives_on(opened):
    with SentinelSetup() as setup:
        store, old = await opened(setup.url), setup.primary
        inbox = await listen(store, "table")
        await assert_followed(store, inbox, await asyncio.to_thread(setup.failover))
        await store.commit(write())
        assert old.command("INFO")["role"] == "master"
        assert not old.command("EXISTS", "holecard:table")


async def test_a_killed_primary_loses_no_confirmed_commit(opened):
    with SentinelSetup(replicas=2) as setup:
        store = await opened(setup.url, wait_replicas=1)
        inbox = await listen(store, "table")
        async with writing(store) as acknowledged:
            await assert_followed(store, inbox, await asyncio.to_thread(setup.kill_primary))
        assert None not in await store.read(*acknowledged)


@pytest.mark.parametrize("priority", [10, 0])
async def test_a_replica_that_may_confirm_and_be_passed_over_is_warned_of(opened, caplog, priority):
    with SentinelSetup("appendonly yes", "appendfsync always", replicas=2, sentinels=1) as setup:
        (sentinel,), harmless = setup.sentinels, await opened(setup.url, wait_replicas=2)
        await opened(setup.url, wait_replicas=1)
        assert await harmless.commit(write())
        assert caplog.messages == []
        setup.replicas[0].command("CONFIG", "SET", "replica-priority", priority)
        sentinel.command("SENTINEL", "DEBUG", "INFO-PERIOD", 100)
        await until(lambda: caplog.messages)
        assert await harmless.commit(write())
        (warning,) = caplog.messages
    assert f"replica-priority {priority}, 100" in warning


async def test_play_goes_on_without_any_sentinel(opened):
    with SentinelSetup(sentinels=1) as setup:
        store, primary = await opened(setup.url), setup.primary
        inbox = await listen(store, "table")
        setup.sentinels[0].kill()
        primary.restart()
        await assert_followed(store, inbox, primary)
        assert "sentinel 127.0.0.1" in await refusal(setup.url)


@pytest.mark.parametrize("sentinel_password", ["hunter2", "an/other"])
async def test_sentinels_may_have_tls_and_a_password(opened, tmp_path, sentinel_password):
    secrets = {"password": "hunter2", "sentinel_password": sentinel_password}
    with SentinelSetup(replicas=0, sentinels=1, certificate=Certificate(tmp_path), **secrets) as s:
        assert await (await opened(s.url)).commit(write())
        line = await refusal(s.url.replace("hunter2", "wrong"))
    assert "password is wrong" in line


async def test_one_dead_sentinel_in_the_list_is_no_obstacle(opened, idle_setup, server):
    server.kill()
    store = await opened(idle_setup.url.replace("@", f"@127.0.0.1:{server.port},") + "/2")
    await store.commit(write())
    assert await value_of(store) == b"state"
    assert "db2" in idle_setup.primary.command("INFO")


async def test_an_unknown_service_is_named(idle_setup):
    assert "no service named holecard2" in await refusal(idle_setup.url + "2")


async def test_a_sentinel_is_not_taken_for_redis(idle_setup):
    assert "redis+sentinel://" in await refusal(idle_setup.sentinels[0].url)


async def test_redis_is_not_taken_for_a_sentinel(server):
    line = await refusal(f"redis+sentinel://127.0.0.1:{server.port}/holecard")
    assert "does not answer as a sentinel" in line
