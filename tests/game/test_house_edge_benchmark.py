"""That the benchmark still runs and measures. The full run is too long for a test."""

import subprocess
import sys
from collections import Counter

import pytest

from benchmarks import house_edge
from holecard.game.dealer import Dealer
from holecard_protocol.rules import PRESETS
from tests.support.dealing import act, listed


def test_a_short_run_reports_both_presets_beside_the_exact_edge():
    command = [sys.executable, house_edge.__file__, "--hands", "2000"]
    online, casino = subprocess.check_output(command, text=True).splitlines()
    assert online.startswith("online: 2,000 hands")
    assert online.endswith("exact 0.5374%")
    assert casino.endswith("exact 0.4059%")


def test_the_estimate_is_the_mean_loss_with_its_standard_error():
    edge, error = house_edge.estimate(Counter({-100: 5100, 100: 4900}))
    assert (edge, error) == pytest.approx((2, 1), abs=0.001)


def test_an_edge_far_from_the_exact_one_does_not_agree():
    assert house_edge.agrees("online", Counter({-100: 502_700, 100: 497_300}))
    assert not house_edge.agrees("online", Counter({-100: 505_000, 100: 495_000}))


@pytest.mark.parametrize(
    ("preset", "cards", "hits", "move"),
    [
        ("online", "TS TH 6D 7C", 0, "surrender"),
        ("online", "TS TH 2D 7C 4S", 1, "hit"),
        ("online", "AS 4H 2D 7C 5S", 1, "stand"),
        ("casino", "8S TH 8D 7C", 0, "split"),
        ("casino", "TS 6H TD 7C", 0, "stand"),
    ],
)
def test_the_chart_falls_back_to_a_move_that_is_allowed(preset, cards, hits, move):
    dealer = Dealer(PRESETS[preset], listed(cards.split()))
    dealer.deal(house_edge.STAKES)
    for _ in range(hits):
        act(dealer, "hit")
    assert house_edge.choose(house_edge.load_chart(preset), PRESETS[preset], dealer.round) == move
