"""What insurance, even money and early surrender are weighed against."""

import pytest

from holecard.advice.odds import odds_of
from holecard.advice.questions import game_of
from holecard_protocol.rules import RuleChoice


def test_offers_agree_with_counting_the_tens_and_with_the_chart():
    odds = odds_of(game_of(RuleChoice(surrender="early").resolve()))
    offers = {(each.upcard, *each.hand): each for each in odds.offers}
    assert len(offers) == 2 * 55
    assert offers[1, 2, 9].insurance == pytest.approx((2 * 96 - 213) / 309)
    assert offers[1, 10, 10].insurance == pytest.approx((2 * 94 - 215) / 309)
    assert offers[1, 1, 10].play_on == pytest.approx(1.5 * 214 / 309)

    rows = {row.hand: row.moves for row in odds.chart if row.kind == "pair"}
    for card in range(2, 11):
        for upcard, move in zip((10, 1), rows[str(card)][-2:], strict=True):
            assert (offers[upcard, card, card].play_on < -0.5) == move.startswith("R")
