"""With `wait_replicas`, nobody learns of what a failover could take back."""

import asyncio

import pytest

from holecard.store.interface import Commit, StoreUnavailable
from holecard.store.redis import connection
from tests.store.observing import (
    change,
    fails_without_waiting,
    hear_everything,
    index_of,
    listen,
    refusal,
    score,
    until,
    until_back,
    value_of,
    write,
)

DEAL = write(message=b"dealt")


@pytest.fixture
def replica(server):
    with server.replica() as replica:
        server.wait_for_replicas(1)
        yield replica


@pytest.fixture
async def store(replica, opened, server, monkeypatch):
    # A heartbeat that waited for a paused replica would hold back the commit under test.
    monkeypatch.setattr(connection, "_HEARTBEAT_SECONDS", 60)
    store = await opened(server.url, wait_replicas=1)
    await store.commit(write("warm"))
    return store


async def test_an_acknowledged_commit_is_on_the_replica(store, replica):
    for n in range(20):
        await store.commit(write(value=b"%d" % n))
        assert replica.command("GET", "holecard:table") == b"v1\0%d" % n


async def test_a_commit_is_neither_acknowledged_nor_published_before_the_replica_has_it(
    store, replica, opened, server
):
    witness = await opened(server.url)
    inbox = await listen(witness)
    replica.pause()
    committing = asyncio.create_task(store.commit(DEAL))
    await until(lambda: value_of(witness))
    await hear_everything(witness, await opened(server.url))
    assert (committing.done(), inbox.messages) == (False, [])
    replica.resume()
    assert await committing
    await until(lambda: inbox.messages == [b"dealt"])


async def test_a_lost_replica_is_an_outage_until_it_returns(store, replica, opened, server):
    witness = await opened(server.url)
    theirs, ours = await listen(witness), await listen(store)
    replica.kill()
    with pytest.raises(StoreUnavailable, match="0 of the 1 required replicas"):
        await store.commit(DEAL)
    assert await fails_without_waiting(store.commit(write("piling up")))
    replica.start()
    await until_back(store)
    await hear_everything(witness, store)
    assert (theirs.messages, ours.messages, ours.gaps) == ([], [], 1)


async def test_another_nodes_unconfirmed_commit_is_seen_by_no_call(replica, opened, server):
    calls = [
        lambda store: store.read("table"),
        lambda store: index_of(store),
        lambda store: store.commit(change(expect=[("table", None)])),
    ]
    stores = [await opened(server.url, wait_replicas=1) for _ in calls]
    other = await opened(server.url)
    replica.pause()
    await other.commit(write(scores=[score("table", 1)]))
    outcomes = await asyncio.gather(
        *(call(store) for call, store in zip(calls, stores, strict=True)), return_exceptions=True
    )
    assert all(isinstance(outcome, StoreUnavailable) for outcome in outcomes)


async def test_a_full_redis_still_takes_a_delete_and_reads(store, server):
    server.command("CONFIG", "SET", "maxmemory", 1)
    assert await store.commit(Commit("warm", deletes=["warm"]))
    assert await value_of(store, "warm") is None


async def test_too_few_replicas_are_refused_at_the_start(replica, server):
    assert "1 of the 2 required replicas" in await refusal(server.url, wait_replicas=2)
