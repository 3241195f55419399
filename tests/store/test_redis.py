"""A Redis that answers: sharing it, batching, and the ways in which it says no."""

import asyncio

import pytest

from holecard.store.interface import Append, Score, StoreUnavailable
from tests.store.observing import (
    Inbox,
    answers,
    change,
    hear_everything,
    index_of,
    listen,
    score,
    until,
    until_back,
    value_of,
    write,
)


@pytest.fixture
async def store(opened, server):
    return await opened(server.url)


def calls_of(server, command):
    return server.command("INFO", "commandstats").get(f"cmdstat_{command}", {"calls": 0})["calls"]


async def test_two_nodes_never_both_win(store, opened, server):
    async def count_to(node, times):
        while times:
            (counter,) = await node.read("table")
            following = str(int(counter.version) + 1)
            times -= await node.commit(
                write(version=following, expect=[("table", counter.version)])
            )

    await store.commit(write(version="0"))
    await asyncio.gather(count_to(store, 100), count_to(await opened(server.url), 100))
    assert (await store.read("table"))[0].version == "200"


async def test_a_node_hears_another_nodes_commit(store, opened, server):
    inbox = await listen(await opened(server.url))
    await store.commit(write(message=b"dealt"))
    await until(lambda: inbox.messages == [b"dealt"])


async def test_databases_share_neither_keys_nor_channels(store, opened, server):
    inbox, neighbour = await listen(store), await opened(f"{server.url}/1")
    await neighbour.commit(write(message=b"dealt"))
    await hear_everything(store, await opened(server.url))
    assert (await value_of(store), inbox.messages) == (None, [])


async def test_a_tick_is_one_script_call_and_one_read_on_two_connections(store, server):
    calls = [store.commit(write(str(n))) for n in range(100)]
    calls += [store.read(str(n)) for n in range(100)]
    await asyncio.gather(*calls, *(listen(store, str(n)) for n in range(100)))
    assert (calls_of(server, "evalsha"), calls_of(server, "mget")) == (1, 1)
    assert len(server.command("CLIENT LIST")) - 1 == 2


async def test_a_great_many_commits_are_split_so_that_none_keeps_redis_for_long(store, server):
    assert all(await asyncio.gather(*(store.commit(write(str(n))) for n in range(2000))))
    assert 1 < calls_of(server, "evalsha") < 20


async def test_a_forgotten_script_is_sent_again_and_runs_once(store, opened, server):
    await store.commit(write("warm"))
    inbox = await listen(witness := await opened(server.url))
    server.command("SCRIPT", "FLUSH")
    evals = calls_of(server, "eval")
    assert await store.commit(write(expect=[("table", None)], message=b"dealt"))
    await store.commit(write("again"))
    await hear_everything(witness, store)
    assert inbox.messages == [b"dealt"]
    assert calls_of(server, "eval") == evals + 1


@pytest.mark.parametrize(
    ("key", "part"),
    [
        ("holecard::log:table:log", {"appends": [Append("table:log", 1, b"round", 5)]}),
        ("holecard::index:table:index", {"scores": [score("table", 1)]}),
        ("holecard::index:table:z", {"scores": [score("table", 1), Score("table:z", "table", 1)]}),
        ("holecard::index:table:index", {"expect_scores": [score("table", 1)]}),
        ("holecard:table:session", {"expect": [("table:session", "v1")]}),
    ],
)
async def test_a_key_of_the_wrong_type_fails_one_commit_whole(store, server, key, part):
    server.command("RPUSH", key, "junk")
    commits = [write("before"), write(**part), write("after")]
    before, spoiled, after = await asyncio.gather(
        *map(store.commit, commits), return_exceptions=True
    )
    assert (before, after, await value_of(store)) == (True, True, None)
    assert isinstance(spoiled, StoreUnavailable)


async def test_deleting_everything_leaves_only_the_marker(store, server):
    await store.commit(write(appends=[Append("table:log", 1, b"x", 5)], scores=[score("t", 1)]))
    await store.commit(change(deletes=["table", "table:log"], scores=[score("t", None)]))
    assert server.command("KEYS", "*") == [b"holecard::format"]


async def test_a_cancelled_subscribe_leaves_no_channel_behind(store, opened, server):
    subscribing = asyncio.create_task(store.subscribe("table", Inbox()))
    await asyncio.sleep(0)
    subscribing.cancel()
    await asyncio.wait([subscribing])
    await hear_everything(store, await opened(server.url))
    assert server.command("PUBSUB", "CHANNELS", "*table") == []


async def test_a_full_redis_refuses_a_commit_whole_and_fails_the_ping(store, server):
    await store.commit(write("table:old"))
    server.command("CONFIG", "SET", "maxmemory", 1)
    with pytest.raises(StoreUnavailable, match="out of memory"):
        await store.commit(write(deletes=["table:old"]))
    assert not await answers(store)
    assert (await value_of(store), await value_of(store, "table:old")) == (None, b"state")
    assert await index_of(store) == []
    server.command("CONFIG", "SET", "maxmemory", 0)
    assert await answers(store)


@pytest.mark.parametrize("script_is_loaded", [True, False])
async def test_a_full_redis_still_takes_a_delete(store, server, script_is_loaded):
    await store.commit(write("table:old", scores=[score("old", 1)]))
    if not script_is_loaded:
        server.command("SCRIPT", "FLUSH")
    server.command("CONFIG", "SET", "maxmemory", 1)
    removal = change(
        expect=[("table:old", "v1")], deletes=["table:old"], scores=[score("old", None)]
    )
    grown, removed = await asyncio.gather(
        store.commit(write()), store.commit(removal), return_exceptions=True
    )
    assert isinstance(grown, StoreUnavailable)
    assert removed is True
    assert server.command("KEYS", "*") == [b"holecard::format"]


async def test_a_full_redis_can_be_opened(opened, server):
    server.command("CONFIG", "SET", "maxmemory", 1)
    assert await value_of(await opened(server.url)) is None


async def test_a_redis_that_refuses_writes_fails_the_ping(store, server):
    server.command("CONFIG", "SET", "min-replicas-to-write", 1)
    with pytest.raises(StoreUnavailable, match="NOREPLICAS"):
        await store.commit(write())
    assert not await answers(store)
    server.command("CONFIG", "SET", "min-replicas-to-write", 0)
    await until_back(store)


async def test_a_message_is_published_only_if_another_node_listens(store, opened, server):
    own, sender = await listen(store), await opened(server.url)
    await store.commit(write(message=b"alone"))
    await hear_everything(store, sender)
    assert own.messages == []

    other = await listen(await opened(server.url))
    await store.commit(write(message=b"shared"))
    store.unsubscribe("table")
    await hear_everything(store, sender)
    await store.commit(write(message=b"unwatched here"))
    await until(lambda: other.messages == [b"shared", b"unwatched here"])
