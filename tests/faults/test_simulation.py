"""A few seeds of the simulation, its determinism, and the bugs that it must catch."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.faults import test_bankrolls, test_indexes, test_races
from tests.faults.planted import BUGS, STAGED_BUGS
from tests.faults.simulation.machine import Machine
from tests.faults.simulation.world import simulate


@pytest.mark.parametrize("mode", ["faults", "rollbacks"])
@pytest.mark.parametrize("seed", range(3))
def test_the_promise_holds(seed, mode):
    outcome = simulate(seed, mode)
    assert outcome.violations == [], (
        f"python -m tests.faults.simulation --replay {seed} --mode {mode}"
    )
    assert outcome.faults.total() > 20
    assert outcome.counts["rounds"] > 0


def test_the_players_use_every_option():
    wanted = {
        "rounds with side bets",
        "rounds with a bankroll on several seats",
        "rounds with backers",
        "rounds out of seat order",
        "seats given up in turn",
        "nights",
    }
    for seed in range(20):
        outcome = simulate(seed, "faults")
        assert outcome.violations == []
        if not (wanted := wanted - (+outcome.counts).keys()):
            return
    pytest.fail(f"There were no {wanted}")


def test_nodes_that_contend_without_faults_never_send_a_snapshot():
    outcomes = [simulate(seed, "calm", storm_seconds=15) for seed in range(2)]
    assert [outcome.violations for outcome in outcomes] == [[], []]
    assert sum(outcome.counts["resyncs"] + outcome.faults.total() for outcome in outcomes) == 0
    assert sum(outcome.counts["conflicts"] for outcome in outcomes) > 0


def test_a_seed_replays_exactly_whatever_the_hash_seed():
    here = simulate(1, "rollbacks").fingerprint
    other_hashes = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    replay = subprocess.run(
        [sys.executable, "-m", "tests.faults.simulation", "--replay=1", "--mode=rollbacks"],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": other_hashes},
        capture_output=True,
        text=True,
    )
    assert replay.stdout.splitlines()[:1] == [here], replay.stderr
    assert simulate(2, "rollbacks", storm_seconds=1).fingerprint != here


@pytest.mark.parametrize("name", BUGS)
def test_a_planted_bug_is_caught(name):
    bug = BUGS[name]
    with bug.plant():
        runs = (simulate(seed, bug.mode, storm_seconds=8) for seed in range(40))
        assert any(bug.shows_as in outcome.kinds for outcome in runs)


@pytest.mark.parametrize(
    ("name", "test"),
    [
        (
            "a conflict taken for a gap",
            test_races.test_a_conflict_waits_for_the_late_update_and_sends_no_snapshot,
        ),
        (
            "an outbox emptied before its delivery",
            lambda: test_bankrolls.test_leaving_and_never_coming_back(Machine.crash),
        ),
        (
            "a loan that is not checked again",
            lambda: test_bankrolls.test_sitting_down_and_then_sitting_elsewhere(
                test_bankrolls.stall
            ),
        ),
        (
            "a raise without compare-and-set",
            test_indexes.test_a_commit_between_the_rest_and_the_raise_keeps_its_deadline,
        ),
        (
            "a table erased with a full outbox",
            test_bankrolls.test_a_closed_table_is_not_erased_until_its_payouts_are_delivered,
        ),
        (
            "two copies in one commit",
            test_races.test_two_copies_that_wait_for_one_commit_take_effect_once,
        ),
    ],
)
def test_a_bug_that_needs_a_rare_race_is_caught_by_the_test_that_stages_it(name, test):
    with STAGED_BUGS[name](), pytest.raises(AssertionError):
        test()
