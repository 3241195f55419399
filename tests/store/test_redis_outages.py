"""A Redis that dies or stalls, and a link that breaks."""

import asyncio

import pytest

from holecard.store.interface import Commit, StoreUnavailable
from tests.store.observing import (
    answers,
    change,
    fails_without_waiting,
    hear_everything,
    index_of,
    listen,
    until,
    until_back,
    value_of,
    write,
)
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer


@pytest.fixture
async def proxy(server):
    async with Proxy(server.port) as proxy:
        yield proxy


@pytest.fixture
async def store(proxy, opened):
    return await opened(f"redis://127.0.0.1:{proxy.port}")


@pytest.fixture
async def sender(opened, server):
    return await opened(server.url)


def every_call(store):
    return [
        store.commit(write("other")),
        store.read("table"),
        store.read_log("table:log", before=None, limit=1),
        index_of(store),
        listen(store, "other"),
        store.ping(),
    ]


async def test_a_commit_whose_reply_is_lost_runs_once(store, proxy, opened, server):
    await store.commit(write("warm"))
    witness = await opened(server.url)
    inbox = await listen(witness)
    proxy.drop_replies()
    committing = asyncio.create_task(store.commit(change(message=b"dealt")))
    await until(lambda: inbox.messages)
    proxy.heal()
    proxy.cut()
    with pytest.raises(StoreUnavailable):
        await committing
    await until_back(store)
    await hear_everything(witness, store)
    assert inbox.messages == [b"dealt"]


async def test_a_stalled_redis_fails_every_call_and_then_new_ones_at_once(opened, server):
    store = await opened(server.url)
    server.pause()
    outcomes = await asyncio.gather(*every_call(store), return_exceptions=True)
    assert all(isinstance(outcome, StoreUnavailable) for outcome in outcomes)
    assert all([await fails_without_waiting(call) for call in every_call(store)])
    server.resume()
    await until_back(store)
    assert await value_of(store) is None


async def test_kill_9_with_an_always_synced_log_loses_nothing(opened, caplog):
    with RedisServer("appendonly yes", "appendfsync always") as server:
        store = await opened(server.url)
        inbox = await listen(store)
        await store.commit(write())
        server.kill()
        await until(lambda: "refused" in caplog.text)
        assert all([await fails_without_waiting(call) for call in every_call(store)])
        server.start()
        await until(lambda: inbox.gaps == 1)
        sender = await opened(server.url)
        assert await sender.commit(change(expect=[("table", "v1")], message=b"on"))
        await until(lambda: inbox.messages == [b"on"])
        assert "is back" in caplog.text


async def test_subscribe_waits_for_the_confirmation(store, proxy, server):
    proxy.drop_replies()
    subscribing = asyncio.create_task(listen(store))
    await until(lambda: server.command("PUBSUB", "CHANNELS"))
    assert not subscribing.done()
    proxy.heal()
    proxy.cut()
    with pytest.raises(StoreUnavailable):
        await subscribing
    await until_back(store)
    await until(lambda: not server.command("PUBSUB", "CHANNELS"))


async def test_silence_on_the_listening_link_alone_is_noticed(store, sender, proxy):
    inbox = await listen(store)
    _, listening = proxy.links
    listening.go_silent()
    assert await sender.commit(change(message=b"lost"))
    await until(lambda: inbox.gaps == 1)
    await sender.commit(change(message=b"heard"))
    await until(lambda: inbox.messages == [b"heard"])


async def test_thousands_of_channels_come_back_after_a_cut(store, sender, proxy):
    channels = [f"table{n}" for n in range(3000)]
    inboxes = await asyncio.gather(*(listen(store, channel) for channel in channels))
    proxy.cut()
    await until(lambda: inboxes[-1].gaps)
    await asyncio.gather(*(sender.commit(Commit(each, message=b"dealt")) for each in channels))
    await hear_everything(store, sender)
    assert all((inbox.gaps, inbox.messages) == (1, [b"dealt"]) for inbox in inboxes)


async def test_a_listener_can_read_as_soon_as_it_hears_of_a_gap(store, proxy):
    reading = asyncio.get_running_loop().create_future()
    inbox = await listen(store)
    inbox.on_gap = lambda: reading.set_result(asyncio.create_task(value_of(store)))
    await store.commit(write())
    proxy.cut()
    assert await (await reading) == b"state"


async def test_a_channel_dropped_in_an_outage_stays_dropped(opened, server, caplog):
    store = await opened(server.url)
    dropped, kept = await listen(store, "dropped"), await listen(store, "kept")
    server.kill()
    await until(lambda: "Cannot use Redis" in caplog.text)
    store.unsubscribe("dropped")
    server.start()
    await until(lambda: kept.gaps)
    assert (dropped.gaps, server.command("PUBSUB", "CHANNELS")) == (0, [b"holecard:0:kept"])


async def test_a_primary_turned_replica_is_an_outage(opened, server):
    store = await opened(server.url)
    with RedisServer() as other:
        server.command("REPLICAOF", "127.0.0.1", other.port)
        assert not await answers(store)
        assert await fails_without_waiting(store.read("table"))
        server.command("REPLICAOF", "NO", "ONE")
    await until_back(store)


@pytest.mark.parametrize("ticks", range(12))
async def test_closing_works_at_any_moment_of_a_failure(opened, server, ticks):
    tasks_before = asyncio.all_tasks()
    store = await opened(server.url)
    server.kill()
    for _ in range(ticks):
        await asyncio.sleep(0)
    await store.close()
    assert asyncio.all_tasks() == tasks_before
