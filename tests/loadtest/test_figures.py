"""A load test's plan and its summary, with no server."""

import math

import pytest

from holecard.cli.load_testing.plan import CannotRun, make_plan
from holecard.cli.load_testing.summary import in_words, summarise
from holecard.cli.load_testing.tally import Delays, Tally

PLAN = {"url": "127.0.0.1:1", "tables": 1, "seats": 7, "spectators": 0, "rate": 1, "seconds": 1}


def words(tally):
    return in_words(summarise(make_plan(**PLAN), tally, 0, interrupted=False))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"url": "ftp://127.0.0.1"}, "URL"),
        ({"url": "127.0.0.1:1/t/ABC"}, "rooms of its own"),
        ({"rate": -1}, "--rate"),
        ({"rate": math.nan}, "--rate"),
        ({"seconds": math.inf}, "--seconds"),
        ({"tables": 10_000}, "70,000 connections"),
    ],
)
def test_a_plan_out_of_bounds_is_refused(change, cause):
    with pytest.raises(CannotRun, match=cause):
        make_plan(**PLAN | change)


def test_percentiles_are_at_most_one_percent_high():
    delays = Delays()
    for milliseconds in range(1, 1001):
        delays.add(milliseconds / 1000)
    assert 500 <= delays.percentile(50) <= 505
    assert 990 <= delays.percentile(99) <= 1000
    assert delays.percentile(100) == 1000


@pytest.mark.parametrize(("cpu", "lag", "is_it"), [(2, 0, False), (9, 0, True), (2, 0.1, True)])
def test_it_says_when_it_was_itself_the_bottleneck(cpu, lag, is_it):
    tally = Tally(seconds=10, own_cpu_seconds=cpu)
    tally.own_lag.add(lag)
    assert ("itself was the bottleneck" in words(tally)) == is_it


def test_a_servers_words_cannot_steer_the_terminal():
    tally = Tally()
    tally.losses["gone\x1b[2J"] = 1
    assert r"gone\x1b[2J: 1" in words(tally)
