import asyncio
from contextlib import nullcontext
from itertools import cycle

import pytest

from holecard.node.tables.scheduler import SHORTEST_GATHERING_SECONDS, Scheduler
from tests.faults.simulation.loop import VirtualLoop


class Writer:
    """The store answers it at once, unless it `is_kept_waiting`."""

    def __init__(self, scheduler, steps, is_kept_waiting):
        self.scheduler, self.steps, self.is_kept_waiting = scheduler, steps, is_kept_waiting
        self.added_at = 0

    def decide(self):
        self.steps.append("decide")
        self.waited = self.scheduler.time() - self.submitted_at

    def commit(self, batch):
        self.steps.append("commit")
        if not self.is_kept_waiting:
            asyncio.get_running_loop().call_soon(self.scheduler.on_stored)
        return True


def play(*spells, tables=100, is_kept_waiting=False, is_awake=False):
    """Each spell is one second at so many changes and pings. Returns what the last half saw."""
    steps, sleeps, writers = [], [], []

    async def main():
        scheduler = Scheduler(sleeps.append)
        everyone = cycle(Writer(scheduler, steps, is_kept_waiting) for _ in range(tables))
        with scheduler.awake() if is_awake else nullcontext():
            for changes, pings in spells:
                for number in range(changes or pings):
                    if number == (changes or pings) // 2:
                        del steps[:], sleeps[:], writers[:]
                    if changes:
                        writers.append(writer := next(everyone))
                        writer.submitted_at = scheduler.time()
                        scheduler.add(writer)
                    else:
                        scheduler.count_ping()
                    await asyncio.sleep(1 / (changes or pings))
            await asyncio.sleep(1)

    VirtualLoop().run(main())
    return max((writer.waited for writer in writers), default=None), sleeps, steps


@pytest.mark.parametrize(
    ("changes", "gathering"), [(250, 0.012), (500, 0.006), (4000, SHORTEST_GATHERING_SECONDS)]
)
def test_a_busy_node_sleeps_for_as_long_as_three_changes_take_to_come(changes, gathering):
    longest_wait, sleeps, _ = play((changes, 0))
    assert max(sleeps) == pytest.approx(gathering, rel=0.05)
    assert 0 < longest_wait <= gathering * 1.05


@pytest.mark.parametrize(
    ("tables", "gathering"), [(100, 0.003), (800, 0.004), (1000, 0.005), (5000, 0.005)]
)
def test_tables_that_play_slowly_wait_longer_up_to_a_limit(tables, gathering):
    longest_wait, sleeps, _ = play((1000, 0), (1000, 0), tables=tables)
    assert max(sleeps) == pytest.approx(gathering, rel=0.05)
    assert 0 < longest_wait <= gathering * 1.05


def test_it_decides_all_that_it_gathered_before_it_commits():
    assert "decide decide decide commit commit commit" in " ".join(play((500, 0))[2])


@pytest.mark.parametrize("spells", [[(150, 0)], [(1000, 0), (150, 0)]])
def test_on_a_quiet_node_no_change_waits(spells):
    assert play(*spells)[:2] == (0, [])


def test_one_fast_table_does_not_make_a_node_busy():
    assert play((1000, 0), tables=1)[:2] == (0, [])


@pytest.mark.parametrize(("pings", "sleeps"), [(3000, True), (1000, False)])
def test_enough_pings_do(pings, sleeps):
    assert bool(play((0, pings))[1]) == sleeps


@pytest.mark.parametrize("reason", ["is_kept_waiting", "is_awake"])
def test_a_node_stays_awake_while_work_is_under_way(reason):
    assert play((500, 0), **{reason: True})[1] == []
