"""Real nodes, stores and sockets, with the Python client playing through each kind of fault."""

import pytest

from tests.faults.planted import BUGS
from tests.faults.real import blows, cluster_blows
from tests.faults.real.trial import trial


async def survives(store, *series):
    outcome = await trial(store, series)
    assert outcome.violations == []
    assert outcome.counts["ok"] >= 20 * len(series)
    return outcome.counts


async def test_nodes_that_are_killed_or_frozen_or_cut_off_from_clients_lose_nothing():
    await survives(
        "redis",
        blows.kill_node,
        blows.freeze_node,
        blows.cut_client_links,
        blows.silence_client_links,
        blows.lose_replies_to_clients,
    )


async def test_a_redis_that_is_killed_or_full_or_cut_off_loses_nothing():
    counts = await survives(
        "redis",
        blows.kill_redis,
        blows.fill_redis,
        blows.cut_store_link,
        blows.silence_store_link,
        blows.lose_replies_from_store,
    )
    assert counts["unavailable"]


async def test_a_failover_loses_nothing_when_commits_wait_for_a_replica():
    await survives("sentinel", blows.kill_primary)


async def test_a_cluster_loses_nothing_when_commits_wait_for_a_replica():
    counts = await survives(
        "cluster",
        cluster_blows.kill_a_primary,
        cluster_blows.reshard,
        cluster_blows.cut_a_primary_off_with_the_nodes,
    )
    assert counts["tournaments played"]


async def test_a_node_that_is_killed_on_sqlite_loses_nothing():
    await survives("sqlite", blows.kill_node, blows.kill_node)


async def test_a_rolling_restart_interrupts_no_hand():
    await survives("redis", blows.restart_nodes_in_turn)


@pytest.mark.parametrize(
    ("bug", "blow"),
    [
        ("no receipt", blows.lose_replies_to_clients),
        ("broadcast before commit", blows.fill_redis),
        ("ok for an unanswered commit", blows.fill_redis),
    ],
)
async def test_a_planted_bug_is_caught(bug, blow):
    # A blow can miss every command that would show the bug.
    for seed in range(10):
        if BUGS[bug].shows_as in (await trial("redis", [blow], seed=seed, bug=bug)).kinds:
            return
    pytest.fail("It went unnoticed")
