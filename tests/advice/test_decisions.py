"""Advice for the turn at a table."""

from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from holecard.advice.decisions import action_values
from holecard.advice.questions import decision_at, full_shoe, without
from holecard_protocol.cards import RANKS, total
from holecard_protocol.errors import Refusal
from tests.advice.tables import BET, table_at


def advice(*hands, **table):
    return action_values(decision_at(table_at(*hands, **table)))


def best(*hands, **table):
    values = advice(*hands, **table)
    return max(values, key=values.get)


def test_only_the_actions_on_offer_are_valued():
    assert list(advice("88", upcard="6", stack=0)) == ["hit", "stand", "surrender"]
    assert list(advice("AA", "A", upcard="6", resplit_aces=True)) == ["stand", "split"]


def test_the_cards_count_and_not_just_the_total():
    assert best("T6", upcard="T", surrender="none") == "hit"
    assert best("457", upcard="T", surrender="none") == "stand"


@pytest.mark.parametrize(("hand", "with_peek"), [("56", "double"), ("88", "split")])
def test_without_a_peek_no_more_is_staked_against_a_ten(hand, with_peek):
    assert best(hand, upcard="T", preset="casino") == with_peek
    assert best(hand, upcard="T", preset="casino", peek=False) == "hit"


def test_without_a_peek_a_hand_bears_the_dealers_blackjack():
    blackjack = 94 / 309
    peeked = advice("TT", upcard="A", preset="casino")["stand"]
    unpeeked = advice("TT", upcard="A", preset="casino", peek=False)["stand"]
    assert unpeeked == pytest.approx((1 - blackjack) * peeked - blackjack)


def test_the_seats_other_hands_are_out_of_the_shoe():
    decision = decision_at(table_at("855", "87", "8", to_act=1, upcard="T", decks=1))
    assert decision.hand == (7, 8)
    assert decision.shoe == without(full_shoe(1), [8, 5, 5, 8, 10])


def test_a_resplit_has_only_the_hands_that_are_left():
    def most_hands(*hands):
        return decision_at(table_at(*hands, upcard="6", max_hands=4)).splitting.most_hands

    assert [most_hands("88"), most_hands("88", "8"), most_hands("88", "8", "8")] == [4, 3, 2]


def test_a_split_with_the_last_chips_counts_on_no_resplit_or_double():
    short = advice("88", upcard="6", stack=BET)
    assert short == advice("88", upcard="6", max_hands=2, double_after_split=False)


def test_kings_pair_again_only_with_kings_where_the_rank_must_match():
    decision = decision_at(table_at("KK", "KQ", upcard="J", decks=1, split_tens="same_rank"))
    assert decision.unlike_tens == 4 + 3 + 3


def test_suits_order_and_options_that_do_not_bear_on_a_hand_make_one_question():
    plain = decision_at(table_at("K6", upcard="9"))
    assert plain == decision_at(table_at("6T", upcard="9", blackjack_pays="6:5", max_hands=1))


def test_a_refilled_shoe_may_show_more_of_a_card_than_the_decks_hold():
    values = advice("AAAAAA", upcard="A", decks=1)
    assert -1 < values["stand"] < values["hit"] < 0


def test_there_is_no_advice_between_turns():
    with pytest.raises(Refusal, match="That turn is over") as refused:
        decision_at(replace(table_at("88", upcard="6"), turn=None))
    assert refused.value.code == "stale"


@pytest.mark.parametrize(("decks", "hits_soft_17"), list(product([1, 8], [True, False])))
def test_tens_are_never_worth_splitting_off_the_top(decks, hits_soft_17):
    """The edge and the chart rest on this."""
    for upcard in "A23456789T":
        table = table_at("TT", upcard=upcard, decks=decks, dealer_hits_soft_17=hits_soft_17)
        decision = decision_at(table)
        for most_hands in (2, 3, 4):
            splitting = replace(decision.splitting, most_hands=most_hands)
            values = action_values(replace(decision, splitting=splitting))
            assert values["split"] < values["stand"] - 0.05


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@example(pair="K", second=None, earlier="K", upcard="K", peek=False)
@given(
    pair=st.sampled_from(RANKS),
    second=st.none() | st.sampled_from(RANKS),
    earlier=st.text(RANKS, min_size=1, max_size=8),
    upcard=st.sampled_from(RANKS),
    peek=st.booleans(),
)
def test_any_split_hand_from_one_deck_has_values_within_its_stakes(
    pair, second, earlier, upcard, peek
):
    hand = pair + (second or pair)
    if total(rank + "S" for rank in hand).points == 21:
        hand = pair * 2
    values = advice(
        *(pair + earlier, hand),
        to_act=1,
        upcard=upcard,
        preset="casino",
        decks=1,
        peek=peek,
        split_tens="same_rank",
        resplit_aces=True,
        hit_split_aces=True,
    )
    stakes = {"hit": 1, "stand": 1, "double": 2, "split": 6}
    assert all(abs(value) <= stakes[action] + 1e-9 for action, value in values.items())
