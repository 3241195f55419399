"""Rules that no reference covers, against the engine playing every order of a small shoe."""

import pytest
from msgspec.structs import replace

from holecard.advice.decisions import action_values
from holecard.advice.odds import odds_of
from holecard.advice.questions import VALUES, decision_at, game_of, without
from holecard_protocol.cards import points
from tests.advice.brute_force import BruteForce
from tests.advice.tables import rules_with, table_at

NO_PEEK = {"peek": False, "surrender": "none"}
FREE_ACES = {"resplit_aces": True, "hit_split_aces": True}


def by_value(shoe):
    return tuple(sum(n for rank, n in shoe.items() if points(rank + "S") == v) for v in VALUES)


def check_hand(shoe, hand, upcard, options, unlike_tens=0):
    decision = replace(
        decision_at(table_at(hand, upcard=upcard, **options)),
        shoe=without(by_value(shoe), [points(upcard + "S")]),
        unlike_tens=unlike_tens,
    )
    engine = BruteForce(rules_with(**options), shoe)
    cards = tuple(rank + "S" for rank in hand)
    played = {action: engine.value(cards, upcard + "S", action) for action in decision.actions}
    assert action_values(decision) == pytest.approx(played, abs=1e-12)


@pytest.mark.parametrize(
    ("shoe", "hand", "upcard", "options"),
    [
        ({"8": 7, "3": 2, "T": 13}, "88", "T", {"max_hands": 4}),
        ({"8": 7, "3": 2, "A": 1, "T": 13}, "88", "T", {"max_hands": 3}),
        ({"8": 5, "3": 3, "T": 13}, "88", "A", {"max_hands": 4}),
        ({"8": 5, "3": 2, "A": 1, "T": 23}, "88", "T", {"max_hands": 3, **NO_PEEK}),
        ({"8": 4, "2": 2, "T": 14}, "88", "8", {"max_hands": 4}),
        ({"7": 6, "2": 2, "6": 1, "T": 17}, "77", "6", {"double_on": "9-11"}),
        ({"7": 6, "2": 2, "6": 1, "T": 17}, "77", "6", {"double_on": "10-11"}),
        ({"7": 6, "4": 2, "6": 1, "T": 17}, "77", "6", {"double_after_split": False}),
        ({"A": 7, "6": 3, "T": 11}, "AA", "A", {"max_hands": 4, "resplit_aces": True}),
        ({"A": 5, "6": 3, "T": 17}, "AA", "6", {"max_hands": 4, "hit_split_aces": True}),
        ({"A": 5, "6": 3, "T": 17}, "AA", "6", {"max_hands": 4, **FREE_ACES}),
        ({"A": 5, "6": 3, "T": 17}, "AA", "6", {"double_on": "9-11", **FREE_ACES}),
        ({"A": 6, "5": 2, "T": 17}, "AA", "A", {**FREE_ACES, **NO_PEEK}),
        ({"A": 2, "6": 3, "T": 17}, "TT", "A", {"max_hands": 4}),
        ({"A": 4, "2": 3, "5": 4, "T": 9}, "A25", "A", {"dealer_hits_soft_17": False}),
        ({"A": 4, "2": 3, "5": 4, "6": 2, "T": 9}, "56", "T", NO_PEEK),
    ],
    ids=str,
)
def test_each_action_is_worth_what_the_engine_pays(shoe, hand, upcard, options):
    check_hand({upcard: 1} | shoe, hand, upcard, options)


@pytest.mark.parametrize("upcard", ["6", "A", "K", "T"])
def test_tens_of_another_rank_are_not_split_again(upcard):
    shoe = {"A": 2, "6": 2, "T": 9, "K": 6}
    options = {"split_tens": "same_rank", "max_hands": 4}
    check_hand(shoe, "KK", upcard, options, unlike_tens=9 - (upcard == "T"))


@pytest.mark.parametrize(
    "options",
    [
        {"blackjack_pays": "2:1", "surrender": "early", **FREE_ACES},
        {"blackjack_pays": "1:1", "peek": False, "surrender": "early", "double_on": "10-11"},
        {"blackjack_pays": "6:5", "max_hands": 1, "dealer_hits_soft_17": False},
        {"max_hands": 2, "hit_split_aces": True, "double_after_split": False, **NO_PEEK},
    ],
    ids=str,
)
def test_the_edge_is_what_the_engine_takes(options):
    shoe = {"A": 4, "5": 2, "8": 4, "T": 13}
    rules = rules_with(split_tens="never", **options)
    odds = odds_of(replace(game_of(rules), shoe=by_value(shoe)))
    assert odds.house_edge_percent == pytest.approx(
        BruteForce(rules, shoe).house_edge_percent(), abs=1e-10
    )
