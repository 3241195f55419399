"""Which fault a record gets, and that stored rounds replay to their own results."""

import pytest

from holecard.game.replay import replay
from holecard_protocol.errors import Refusal
from holecard_protocol.records import RoundRecord
from tests.support.dealing import stored_shoe


def record(cards, *seats, **rules):
    seats = [{"bet": 1000, **seat} for seat in seats]
    return RoundRecord.model_validate({"rules": rules, "cards": cards.split(), "seats": seats})


def does(actions, **fields):
    return {"actions": actions.split(), **fields}


def fault(cards, *seats, **rules):
    with pytest.raises(Refusal) as raised:
        replay(record(cards, *seats, **rules))
    return raised.value.code, raised.value.message.partition(":")[0]


def nets(cards, *seats, **rules):
    return [box.net for box in replay(record(cards, *seats, **rules)).round.boxes]


def test_bets_are_checked_in_seat_order_before_any_card():
    assert fault("", {}, {"stack": 900}, {"bet": 150}) == ("insufficient_chips", "seats.1.bet")


@pytest.mark.parametrize("bet", [0, -1000, 10**30])
def test_a_bet_outside_the_limits_is_invalid_whatever_the_stack(bet):
    assert fault("", {"bet": bet, "stack": 0}) == ("invalid_bet", "seats.0.bet")


def test_cards_that_run_out_in_the_deal_come_before_bad_insurance():
    assert fault("TS 9H 9D", {"insurance": 500}) == ("incomplete_record", "cards")


def test_a_later_seats_insurance_comes_before_an_earlier_seats_turn():
    seats = does("split"), does("stand", insurance=1)
    assert fault("TS 9S AH 5D 9D 7C", *seats) == ("invalid_bet", "seats.1.insurance")


def test_negative_insurance_is_an_invalid_bet():
    assert fault("TS AH 9D 7C", {"insurance": -500}) == ("invalid_bet", "seats.0.insurance")


def test_insurance_that_the_stack_cannot_cover_is_refused_though_nothing_was_offered():
    seat = does("stand", stack=1499, insurance=500)
    assert fault("TS AH 9D 7C", seat) == ("insufficient_chips", "seats.0.insurance")


def test_a_blackjacks_pay_does_not_buy_its_insurance():
    seat = {"stack": 1000, "insurance": 500}
    assert fault("AS AH KD 7C", seat, blackjack_pays="6:5")[0] == "insufficient_chips"


def test_insurance_at_a_table_without_it_is_illegal():
    assert (
        fault("TS AH 9D 7C", does("stand", insurance=500), insurance="none")[0] == "illegal_action"
    )


def test_even_money_under_a_ten_is_illegal():
    assert fault("AS KH KD 7C", {"even_money": True}) == ("illegal_action", "seats.0.even_money")


def test_a_double_against_the_rules_is_illegal_before_it_is_too_dear():
    seat = does("double", stack=1000)
    assert fault("TS 6H 2D 7C", seat, double_on="9-11") == ("illegal_action", "seats.0.actions.0")


def test_an_early_surrender_is_taken_as_the_answer_to_the_offer():
    seats = does("surrender", insurance=500), {}
    assert nets("TS 9S AH 6D 9D KC", *seats, surrender="early") == [500, -1000]


def test_an_early_surrender_with_no_offer_is_taken_in_turn():
    assert nets("TS 9H 6D 7C", does("surrender"), surrender="early") == [-500]


def test_a_late_surrender_does_not_escape_a_blackjack():
    assert fault("TS KH 6D AC", does("surrender")) == ("illegal_action", "seats.0.actions.0")


def test_a_blackjack_may_not_surrender_early():
    assert fault("AS AH KD 7C", does("surrender"), surrender="early")[0] == "illegal_action"


def test_an_action_after_an_early_surrender_is_left_over():
    seat = does("surrender stand")
    assert fault("TS KH 6D 7C", seat, surrender="early") == ("illegal_action", "seats.0.actions.1")


def test_an_action_left_over_comes_before_the_dealers_missing_card():
    assert fault("TS 6H 9D TC", does("stand hit")) == ("illegal_action", "seats.0.actions.1")


def test_an_action_is_left_over_only_once_the_last_turn_has_ended():
    seats = does("stand hit"), {}
    assert fault("TS 9S 6H 9D 9C TC", *seats) == ("incomplete_record", "seats.1.actions")


def test_a_missing_card_comes_before_the_actions_after_it():
    assert fault("TS 6H 2D TC", does("hit split")) == ("incomplete_record", "cards")


def test_spare_cards_are_ignored():
    assert nets("TS 9H KD 9C 2S 2S", does("stand")) == [1000]


def test_rules_that_contradict_each_other_make_a_bad_record():
    assert fault("TS 9H KD 9C", does("stand"), peek=False) == ("bad_record", "rules.surrender")


@pytest.mark.parametrize(
    "options", [{}, {"surrender": "early"}, {"peek": False, "surrender": "early"}]
)
def test_a_stored_round_replays_to_its_own_results(options):
    for label in range(8):
        for stored in stored_shoe(label, seats=5, **options):
            round = replay(RoundRecord.model_validate(stored)).round
            assert list(round.cards) == stored["cards"]
            assert [box.net for box in round.boxes] == [seat["net"] for seat in stored["seats"]]
