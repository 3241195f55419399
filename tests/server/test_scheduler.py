import asyncio
from contextlib import nullcontext

import pytest

from holecard.node.tables.scheduler import GATHERING_SECONDS, Scheduler
from tests.faults.simulation.loop import VirtualLoop


class Writer:
    def __init__(self, name, steps):
        self.name, self.steps = name, steps

    def decide(self):
        self.steps.append((asyncio.get_running_loop().time(), f"decide {self.name}"))
        return self.name

    def commit(self, batch):
        self.steps.append((asyncio.get_running_loop().time(), f"commit {batch}"))
        return True


def steps_after(*arrivals):
    """Each arrival is a time, and the names of the writers that then have a change."""
    steps = []

    async def main():
        loop, scheduler = asyncio.get_running_loop(), Scheduler()
        for at, names in arrivals:
            await asyncio.sleep(at - loop.time())
            for name in names:
                scheduler.add(Writer(name, steps))
        await asyncio.sleep(10)

    VirtualLoop().run(main())
    return steps


def test_on_a_quiet_node_no_change_waits():
    soon = GATHERING_SECONDS / 4
    assert steps_after((0, "a"), (soon, "b")) == [
        (0, "decide a"),
        (0, "commit a"),
        (soon, "decide b"),
        (soon, "commit b"),
    ]


def test_a_busy_node_gathers_changes_and_decides_them_all_before_it_commits():
    soon, gathered = GATHERING_SECONDS / 4, GATHERING_SECONDS
    assert steps_after((0, "ab"), (soon, "c"), (2 * soon, "d"), (1, "e"))[4:] == [
        (gathered, "decide c"),
        (gathered, "decide d"),
        (gathered, "commit c"),
        (gathered, "commit d"),
        (1, "decide e"),
        (1, "commit e"),
    ]


def sleeps_after(names, answered):
    """How long the node sleeps once the store has answered so many of these writers."""
    sleeps = []

    async def main():
        scheduler = Scheduler(sleeps.append)
        for name in names:
            scheduler.add(Writer(name, []))
        await asyncio.sleep(GATHERING_SECONDS / 3)
        for _ in range(answered):
            scheduler.on_stored()
        await asyncio.sleep(1)

    VirtualLoop().run(main())
    return sleeps


def test_a_busy_node_sleeps_until_its_next_run():
    assert sleeps_after("ab", answered=2) == [pytest.approx(GATHERING_SECONDS * 2 / 3)]


def test_a_node_stays_awake_while_the_store_owes_an_answer():
    assert sleeps_after("ab", answered=1) == []


def test_a_quiet_node_stays_awake():
    assert sleeps_after("a", answered=1) == []


@pytest.mark.parametrize(
    ("pings", "is_serving_a_crowd", "sleeps"), [(2, False, 1), (1, False, 0), (2, True, 0)]
)
def test_pings_make_a_node_busy_too(pings, is_serving_a_crowd, sleeps):
    slept = []

    async def main():
        scheduler = Scheduler(slept.append)
        with scheduler.awake() if is_serving_a_crowd else nullcontext():
            for _ in range(pings):
                scheduler.count_arrival()
            await asyncio.sleep(1)

    VirtualLoop().run(main())
    assert slept == [GATHERING_SECONDS] * sleeps
