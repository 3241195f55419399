"""Wherever a node stops in a deletion, another finishes it."""

import asyncio
import contextlib
import shutil
from itertools import count

import pytest

from holecard.node.node import Node
from holecard.node.services import Services, Tuning
from holecard.store.interface import StoreUnavailable
from holecard.store.opening import open_store
from tests.server.test_deleting import BLACKJACK, NAME, forget_visits, traces
from tests.support.clock import ManualClock
from tests.support.served import served
from tests.support.whole_store import keys_holding


@contextlib.asynccontextmanager
async def node_on(url, clock, commits=None):
    """With `commits`, it can store only so many."""
    store, so_far = await open_store(url), count()
    submit = store.submit

    def submit_or_fail(commit, done):
        if next(so_far) == commits:
            store.submit = lambda _, done: asyncio.get_running_loop().call_soon(done, crash)
            return store.submit(commit, done)
        return submit(commit, done)

    store.submit, crash = submit_or_fail, StoreUnavailable("It crashed")
    node = Node(Services(store, Tuning(gap_seconds=0), clock))
    try:
        yield node
    finally:
        await node.close()
        await store.close()


async def work_it_off(node, clock):
    for _ in range(2):
        clock.advance(150)
        await node.renamings.finish_what_is_due()
        await node.renamings.search()


@pytest.mark.parametrize("knows_the_places", [True, False])
async def test_a_crash_at_any_commit_only_delays_it(tmp_path, guest, knows_the_places):
    original = tmp_path / "original.db"
    async with served(f"sqlite:///{original}", clock=ManualClock()) as server:
        zoe, bob = await guest(server, NAME), await guest(server, "Bob")
        await zoe.do("create_tournament")
        await bob.sit_at(await zoe.host(pause_seconds=0))
        await bob.do("sit_out")
        await zoe.do("sit")
        await zoe.do("say", text="Hello")
        await bob.do("report_player", player=zoe.id)
        server.deck.stack(BLACKJACK)
        await zoe.ready()
        await zoe.do("end_night")
        if not knows_the_places:
            await forget_visits(server, zoe)

    # The first two commits are those that accept the deletion.
    for commits in count(2):
        url, clock = f"sqlite:///{shutil.copy(original, tmp_path / f'{commits}.db')}", ManualClock()
        has_crashed = True
        with contextlib.suppress(StoreUnavailable):
            async with node_on(url, clock, commits) as node:
                await node.renamings.begin(zoe.id, None)
                await work_it_off(node, clock)
                has_crashed = False
        async with node_on(url, clock) as node:
            await work_it_off(node, clock)
        assert [key for key in traces(url) if "attendance" not in key] == [], commits
        assert not keys_holding(url, "renamings:{all}:due")
        if not has_crashed:
            break
    assert commits > 12
