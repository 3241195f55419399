"""No sequence makes or loses a chip, sticks a round or shows a secret, under any options."""

from collections import Counter
from itertools import combinations
from typing import get_args
from unittest.mock import patch

import hypothesis
import pytest
from hypothesis.stateful import (
    run_state_machine_as_test,
)

from holecard.table import signals
from holecard.table.decide import GUEST_COMMANDS, HOST_COMMANDS
from holecard_protocol.features import FEATURES
from tests.table import any_input as given
from tests.table.machine import ChangingRoom, HostedRoom, House, RefittedHouse, WeeklyRoom
from tests.table.room import COMMANDS

pytestmark = pytest.mark.no_cover

COMBINATIONS = [each for size in range(5) for each in combinations(given.OPTIONS, size)]


def run(machine, examples, seed=0, **opening):
    tally = Counter()
    settings = hypothesis.settings(
        max_examples=examples,
        stateful_step_count=50,
        deadline=None,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    factory = hypothesis.seed(f"{seed} {opening}")(lambda: machine(tally, **opening))
    # So that a few people fill several pages.
    with patch("holecard.table.holdings.PAGE_ROWS", 2):
        run_state_machine_as_test(factory, settings=settings)
    return +tally


def test_the_machine_knows_every_command_signal_and_feature():
    assert {COMMANDS[kind] for kind in given.FIELDS} == {*GUEST_COMMANDS, *HOST_COMMANDS}
    for_some_tables = {signals.Orders, signals.Refit}
    assert given.SIGNALS.keys() | for_some_tables == set(get_args(signals.Signal))
    assert given.OPTIONS.keys() | {"tournaments"} == FEATURES.keys()


@pytest.mark.parametrize("features", COMBINATIONS, ids=lambda each: "+".join(each) or "none")
def test_a_room_with_any_of_the_options(features):
    seen = run(HostedRoom, 6, features=features, seats=[4, 7, 3, 5])
    assert seen.keys() >= set(features or ["format 1"])


def test_a_room_whose_options_change():
    seen = run(ChangingRoom, 15, features=tuple(given.OPTIONS))
    assert seen.keys() >= {
        f"{name} turned {way}" for name in given.OPTIONS for way in ("on", "off")
    }


def test_a_room_whose_players_take_turns_at_the_seats():
    seen = run(HostedRoom, 15, features=tuple(given.OPTIONS), seats=[2, 1, 3], rotate_rounds=[1, 2])
    assert seen.keys() >= {"gave_way", "made_room", "bet_behind"}


def test_a_room_whose_nights_and_seasons_end():
    seen = run(WeeklyRoom, 6, features=tuple(given.OPTIONS))
    assert seen.keys() >= {
        "a night of season 1",
        "a night of season 2",
        "bet_behind",
        "a row given",
    }


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("online", {"format 1"}),
        ("casino", {"format 1"}),
        ("party", {"side_bets", "several_seats", "at_once", "made_room"}),
    ],
)
def test_a_house_table(kind, expected):
    assert run(House, 8, kind=kind).keys() >= expected


def test_a_house_table_whose_settings_change():
    seen = run(RefittedHouse, 8, kind="party")
    assert seen["rounds"] and any(" turned " in each for each in seen)
