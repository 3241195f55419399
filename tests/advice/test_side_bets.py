"""The side bets' odds, against the engine's own judging of every deal and against the reference."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from holecard.advice.side_bets import chances, house_edge
from holecard.game.side_bets import result_of
from holecard_protocol.cards import DECK
from holecard_protocol.side_bets import PAY_TABLES

REFERENCE = (Path(__file__).parents[1] / "data/side_bets.jsonl").read_text().splitlines()


@cache
def judged(kind):
    """Every deal, by its result and by the copies of its second card and upcard already out."""
    return Counter(
        (result_of(kind, (first, second), upcard), second == first, [first, second].count(upcard))
        for first, second, upcard in product(DECK, repeat=3)
    )


@pytest.mark.parametrize("decks", range(1, 9))
@pytest.mark.parametrize("kind", PAY_TABLES)
def test_the_chances_are_those_of_the_engine(kind, decks):
    ways = Counter()
    for (result, seconds_out, upcards_out), deals in judged(kind).items():
        ways[result] += deals * decks * (decks - seconds_out) * (decks - upcards_out)
    cards = decks * len(DECK)
    assert ways.total() == cards * (cards - 1) * (cards - 2)
    pays = PAY_TABLES[kind]
    assert chances(kind, decks) == {result: Fraction(ways[result], ways.total()) for result in pays}
    won = sum(count * pays.get(result, -1) for result, count in ways.items())
    assert house_edge(kind, decks) == Fraction(-won, ways.total())


@pytest.mark.parametrize(
    "row", [*map(json.loads, REFERENCE)], ids=lambda row: f"{row['side_bet']}, {row['decks']} decks"
)
def test_the_edge_is_the_reference(row):
    percent = float(100 * house_edge(row["side_bet"], row["decks"]))
    assert percent == pytest.approx(row["house_edge_percent"], abs=5e-7)
