"""What only a cluster does: slots that move, and primaries that come and go."""

import asyncio
import json
from asyncio import to_thread

import pytest

from holecard.store.interface import Commit, StoreSetupError, StoreUnavailable
from holecard.store.redis.cluster import routing
from tests.backups.sites import (
    backup_of,
    by_way_of_a_file,
    fill_with_unknown_kinds,
    migrate,
    rows_of,
)
from tests.operations.commands import holecard
from tests.store.observing import (
    answers,
    change,
    hear_everything,
    listen,
    refusal,
    until,
    until_back,
    value_of,
    write,
)
from tests.support.raw_client import RawClients
from tests.support.redis import HOST, Certificate, free_port
from tests.support.redis_cluster import RedisCluster
from tests.support.server import serving

CONFINED_USER = "user holecard on >pw ~holecard:* &holecard:* +@all -@dangerous +info"


@pytest.fixture
def cluster(replicated_cluster):
    replicated_cluster.flush()
    yield replicated_cluster
    replicated_cluster.wait_until_settled()


async def test_partitions_are_spread_over_the_primaries_and_read_together(cluster, opened):
    store, keys = await opened(cluster.url), [f"table:{{{n}}}:state" for n in range(90)]
    for key in keys:
        await store.commit(Commit(key.removesuffix(":state"), puts=write(key, key.encode()).puts))
    assert all(primary.command("DBSIZE") > 15 for primary in cluster.primaries)
    assert [each.value.decode() for each in await store.read(*keys)] == keys
    assert {key async for some in store.scan("table:{") for key in some} == {*keys}


async def test_each_url_of_the_wrong_kind_names_the_right_one(cluster, server):
    address = f"{HOST}:{cluster.servers[0].port}"
    assert f"needs redis+cluster://{address}." in await refusal(f"redis://{address}")
    assert f"needs {server.url}." in await refusal(server.url.replace(":", "+cluster:", 1))
    assert "no database but 0" in await refusal(f"{cluster.url}/2")


async def test_one_server_that_answers_is_enough_even_a_replica(cluster, opened):
    dead, replica = f"{HOST}:{free_port()}", cluster.replicas_of(cluster.primaries[0])[0]
    assert await (await opened(f"redis+cluster://{dead},{HOST}:{replica.port}")).commit(write())
    assert "the connection was refused" in await refusal(f"redis+cluster://{dead}")


async def test_too_few_replicas_or_a_later_format_is_refused(cluster):
    assert "1 of the 2 required replicas" in await refusal(cluster.url, wait_replicas=2)
    owner = cluster.owner_of("{holecard::format}")
    owner.command("SET", "holecard::format", 3)
    assert "store format 3" in await refusal(cluster.url)


@pytest.mark.parametrize("wait_replicas", [0, 1])
async def test_calls_wait_out_a_move_and_a_listener_follows_it(cluster, opened, wait_replicas):
    store, sender = [await opened(cluster.url, wait_replicas=wait_replicas) for _ in range(2)]
    inbox = await listen(store)
    await store.commit(write())
    end_move = cluster.begin_move("table", cluster.other_than(cluster.owner_of("table")))
    calls = asyncio.gather(
        sender.commit(write("table:new", expect=[("table", "v1"), ("table:new", None)])),
        value_of(store),
    )
    assert await sender.commit(write("elsewhere"))
    assert not calls.done()
    end_move()
    assert await calls == [True, b"state"]

    await until(lambda: inbox.gaps)
    await sender.commit(change(message=b"dealt"))
    await until(lambda: inbox.messages == [b"dealt"])


async def test_a_move_that_is_stuck_fails_only_its_own_slot(cluster, opened, monkeypatch):
    monkeypatch.setattr(routing, "_RETRY_SECONDS", [0.01] * 3)
    store = await opened(cluster.url)
    await store.commit(write())
    end_move = cluster.begin_move("table", cluster.other_than(cluster.owner_of("table")))
    try:
        with pytest.raises(StoreUnavailable, match="still moving"):
            await store.commit(write(value=b"too soon"))
        assert await answers(store)
        with pytest.raises(StoreUnavailable, match="moving slots"):
            [some async for some in store.scan("table")]
        with pytest.raises(StoreUnavailable, match="moving slots"):
            await backup_of(cluster.url)
    finally:
        end_move()


async def test_a_move_under_the_fence_does_not_stop_commits(cluster, opened):
    """A primary's fence is under the first number whose slot it has."""
    store, owner = await opened(cluster.url, wait_replicas=1), cluster.owner_of("{0}")
    key = next(key for key in map(str, range(1, 99)) if cluster.owner_of(key) is owner)
    cluster.move("{0}", cluster.other_than(owner))
    assert await store.commit(write(key))
    cluster.move("{0}", owner)


async def test_leaving_a_channel_that_has_moved_confuses_no_other(cluster, opened):
    store, sender = await opened(cluster.url), await opened(cluster.url)
    owner = cluster.owner_of("table")
    neighbour = next(key for key in map(str, range(1, 99)) if cluster.owner_of(key) is owner)
    await listen(store)
    cluster.move("table", cluster.other_than(owner))  # It blocks, so the store has yet to hear.
    store.unsubscribe("table")
    inbox = await listen(store, neighbour)
    await sender.commit(Commit(neighbour, message=b"dealt"))
    await hear_everything(store, sender)
    assert (inbox.messages, inbox.gaps) == ([b"dealt"], 0)


async def test_a_scan_finds_a_partition_that_moves_behind_it(cluster, opened):
    store = await opened(cluster.url)
    first, *_, last = sorted(cluster.primaries, key=lambda p: p.slots()[0])
    key = next(f"t:{{{n}}}" for n in range(1, 99) if cluster.owner_of(f"t:{{{n}}}") is last)
    await store.commit(Commit(key, puts=write(key).puts))
    found = set()
    async for some in store.scan("t:{"):
        cluster.move(key, first)
        found.update(some)
    assert found == {key}


async def test_a_planned_failover_keeps_the_data_and_the_listeners(cluster, opened):
    store, sender = [await opened(cluster.url, wait_replicas=1) for _ in range(2)]
    inbox = await listen(store)
    await store.commit(write())
    heir = await to_thread(cluster.fail_over, cluster.owner_of("table"))
    # A gap alone is not enough: the first may come from joining the old primary again.
    await until(lambda: heir.command("PUBSUB", "SHARDCHANNELS") and inbox.gaps)
    # A promoted replica has no scripts.
    await until(lambda: sender.commit(write(expect=[("table", "v1")], message=b"dealt")))
    await until(lambda: b"dealt" in inbox.messages)
    await until_back(store)


@pytest.mark.parametrize("wait_replicas", [0, 1])
async def test_a_primary_that_is_cut_off_loses_what_no_replica_confirmed(
    cluster, opened, wait_replicas
):
    store, primary = (
        await opened(cluster.url, wait_replicas=wait_replicas),
        cluster.owner_of("table"),
    )
    await store.commit(write(value=b"before"))
    primary.wait_for_replicas(1)
    assert await (await opened(cluster.url, wait_replicas=1)).read("table")
    with cluster.without_replication(primary):
        (outcome,) = await asyncio.gather(
            store.commit(write(value=b"lost")), return_exceptions=True
        )
        await to_thread(cluster.fail_over, primary, "TAKEOVER")
    assert isinstance(outcome, StoreUnavailable) if wait_replicas else outcome is True

    async def is_rolled_back():
        return await value_of(store) == b"before"

    await until(is_rolled_back)


async def test_a_read_does_not_show_what_another_node_wrote_and_no_replica_has(cluster, opened):
    hasty, careful = await opened(cluster.url), await opened(cluster.url, wait_replicas=1)
    (replica,) = cluster.replicas_of(cluster.owner_of("table"))
    replica.pause()
    try:
        assert await hasty.commit(write())
        with pytest.raises(StoreUnavailable, match="0 of the 1 required replicas"):
            await careful.read("table")
    finally:
        replica.resume()


async def test_a_full_primary_still_reads_and_deletes(cluster, opened):
    store, primary = await opened(cluster.url, wait_replicas=1), cluster.owner_of("table")
    await store.commit(write())
    primary.command("CONFIG", "SET", "maxmemory", 1)
    try:
        with pytest.raises(StoreUnavailable, match="out of memory"):
            await store.commit(write(value=b"more"))
        assert not await answers(store)
        assert await value_of(store) == b"state"
        assert await store.commit(change(deletes=["table"]))
    finally:
        primary.command("CONFIG", "SET", "maxmemory", 0)
    await until_back(store)


async def test_a_backup_fails_if_a_slot_moves_under_it(cluster):
    def move(*_):
        cluster.move("unused", target)

    await fill_with_unknown_kinds(cluster.url)
    target = cluster.other_than(cluster.owner_of("unused"))
    with pytest.raises(StoreUnavailable, match="moving slots"):
        await backup_of(cluster.url, move)


async def test_a_site_is_copied_onto_a_cluster_and_off_it(cluster, opened, tmp_path):
    first, second = (f"sqlite:///{tmp_path}/{name}" for name in "ab")
    await fill_with_unknown_kinds(first, 30)
    await migrate(first, cluster.url)
    assert await value_of(await opened(cluster.url), "lone:key") == b"1"
    await by_way_of_a_file(cluster.url, second)
    assert await rows_of(second) == await rows_of(first)


async def test_a_confined_user_plays_and_operates_over_tls(tmp_path):
    def operate(*arguments):
        ended = holecard(*map(str, arguments), "--json", HOLECARD_STORE=url)
        assert (ended.returncode, ended.stderr) == (0, "")
        return [*map(json.loads, ended.stdout.splitlines())]

    with RedisCluster(CONFINED_USER, password="own", certificate=Certificate(tmp_path)) as cluster:
        url = cluster.url.replace("//:own@", "//holecard:pw@")
        assert "not trusted" in await refusal(url.partition("?")[0])
        assert "password is wrong" in await refusal(url.replace(":pw@", ":other@"))
        with serving(url) as first, serving(url) as second:
            async with RawClients() as clients:
                ada, bo = await clients.guest(first, name="Ada"), await clients.guest(second)
                await bo.join(room := await ada.host("Friday"))
                await ada.do("sit")
                await bo.receive(type="update")
                assert operate("backup", tmp_path / "backup")[0]["players"] == 2
                assert room in [table["id"] for table in operate("tables", "list")]
                assert [found["name"] for found in operate("players", "find", "Ada")] == ["Ada"]
                operate("tables", "close", room)
                await bo.receive(type="detached")
            with pytest.raises(StoreSetupError, match="server is running"):
                await migrate(url, f"sqlite:///{tmp_path}/new.db")
        cluster.flush()
        assert operate("restore", tmp_path / "backup")[0]["players"] == 2
