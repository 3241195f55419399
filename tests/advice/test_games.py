"""The edge and the chart as the rules change."""

import pytest

from holecard.advice.odds import odds_of
from holecard.advice.questions import game_of
from tests.advice.tables import rules_with

UPCARDS = "23456789TA"


def edge(**options):
    return odds_of(game_of(rules_with(**options))).house_edge_percent


def move(kind, hand, upcard, **options):
    chart = odds_of(game_of(rules_with(**options))).chart
    (row,) = (row for row in chart if (row.kind, row.hand) == (kind, hand))
    return row.moves[UPCARDS.index(upcard)]


@pytest.mark.parametrize(
    ("option", "from_worst_to_best"),
    [
        ("dealer_hits_soft_17", [True, False]),
        ("double_on", ["10-11", "9-11", "any"]),
        ("double_after_split", [False, True]),
        ("max_hands", [1, 2, 3, 4]),
        ("resplit_aces", [False, True]),
        ("hit_split_aces", [False, True]),
        ("surrender", ["none", "late", "early"]),
    ],
)
def test_each_kinder_rule_lowers_the_edge(option, from_worst_to_best):
    edges = [edge(**{option: value}) for value in from_worst_to_best]
    assert edges == sorted(set(edges), reverse=True)


@pytest.mark.parametrize(("pays", "more"), [("6:5", 0.2), ("3:2", 0.5), ("2:1", 1)])
def test_the_payout_moves_the_edge_by_the_blackjacks_that_win(pays, more):
    winning = 2 * (24 / 312) * (96 / 311) * (1 - 2 * (23 / 310) * (95 / 309))
    saved = edge(blackjack_pays="1:1") - edge(blackjack_pays=pays)
    assert saved == pytest.approx(100 * winning * more)


def test_options_that_change_no_odds_make_the_same_question():
    other = rules_with(penetration=0.5, insurance="none", split_tens="never", min_bet=500)
    assert game_of(other) == game_of(rules_with())
    assert game_of(rules_with(max_hands=1, hit_split_aces=True)) == game_of(rules_with(max_hands=1))


def test_a_chart_names_no_move_that_the_rules_forbid():
    chart = odds_of(game_of(rules_with(max_hands=1, surrender="none", double_on="10-11"))).chart
    for row in chart:
        may_double = (row.kind, row.hand) in {("hard", "10"), ("hard", "11"), ("pair", "5")}
        assert set(row.moves) <= ({"H", "S", "Dh"} if may_double else {"H", "S"})


def test_early_surrender_gives_up_small_hands_against_an_ace():
    assert move("hard", "6", "A", surrender="late") == "H"
    assert move("hard", "6", "A", surrender="early") == "Rh"


def test_soft_12_doubles_only_where_a_pair_of_aces_that_cannot_split_may():
    assert move("soft", "12", "6") == "H"
    assert move("soft", "12", "6", hit_split_aces=True) == "Dh"
    assert move("soft", "12", "6", max_hands=1) == "Dh"


def test_a_pairs_own_play_stays_out_of_its_totals_row():
    assert move("pair", "7", "T", decks=1) == "Rs"
    assert move("hard", "14", "T", decks=1) == "H"
