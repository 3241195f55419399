"""Whole tournaments under the simulation's random faults, and the bugs that it must catch."""

from collections import Counter

import pytest

from tests.faults import test_tournament_steps
from tests.faults.planted_in_tournaments import BUGS, NO_SWEEP
from tests.faults.simulation.machine import Machine
from tests.faults.simulation.world import simulate

WANTED = {
    "entrants back from an absence",
    "entrants renamed at a table",
    "tournaments ended early",
    "tournaments paused",
    "tournaments repeated",
    "tournaments with a final",
    "tournaments with a removal",
    "tournaments with bots",
    "tournaments with latecomers",
    "tournaments with several tables",
    "tournaments with someone out",
}


def played(seed, mode):
    outcome = simulate(seed, mode, tournaments=True)
    replay = f"python -m tests.faults.simulation --tournaments --replay {seed} --mode {mode}"
    assert outcome.violations == [], replay
    return outcome.counts


def test_the_promise_holds_through_all_that_can_happen_in_a_tournament():
    seen = Counter()
    for seed in range(30):
        seen += played(seed, "faults")
        if seen.keys() >= WANTED:
            return
    pytest.fail(f"There were no {WANTED - seen.keys()}")


def test_a_tournament_ends_whatever_the_store_rolls_back():
    assert any(played(seed, "rollbacks")["rounds"] for seed in range(10))


@pytest.mark.parametrize("name", BUGS)
def test_a_planted_bug_is_caught(name):
    bug = BUGS[name]
    with bug.plant():
        runs = (simulate(seed, bug.mode, storm_seconds=8, tournaments=True) for seed in range(40))
        assert any(bug.shows_as in outcome.kinds for outcome in runs)


def test_a_tournament_that_no_node_takes_up_is_caught():
    with NO_SWEEP(), pytest.raises(AssertionError, match="never came about"):
        test_tournament_steps.test_a_whole_tournament_that_everyone_has_left(Machine.crash)
