import pytest

from holecard.game.dealer import Dealer, Stake
from holecard.game.legality import Answer
from tests.support.dealing import act, listed, rules_with

SHOWN = ("seat", "hand", "card", "action", "outcome", "net")


def deal(cards, seats=(0,), **options):
    dealer = Dealer(rules_with(**options), listed(cards.split()))
    dealer.deal([Stake(seat, 1000, 9000) for seat in seats])
    return dealer


def told(dealer, start):
    return [
        " ".join([event.type, *(str(getattr(event, key)) for key in SHOWN if hasattr(event, key))])
        for event in dealer.events[start:]
    ]


def test_the_deal_goes_round_twice_and_hides_the_hole_card():
    dealer = deal("2S 3S 9H 4S 5S KC", seats=(1, 5))
    assert told(dealer, 0) == [
        "card_dealt 1 0 2S",
        "card_dealt 5 0 3S",
        "card_dealt None 0 9H",
        "card_dealt 1 0 4S",
        "card_dealt 5 0 5S",
        "card_dealt None 0 None",
    ]
    assert dealer.events[-1].total == 9
    assert "KC" not in repr(dealer.round)


def test_a_split_hand_gets_its_second_card_when_its_turn_comes():
    dealer = deal("8S 6H 8D TC 5S KS 9D 2C")
    for action in ("split", "hit", "stand"):
        act(dealer, action)
    dealer.finish()
    assert told(dealer, 4) == [
        "action_taken 0 0 split",
        "hand_split 0",
        "card_dealt 0 0 5S",
        "action_taken 0 0 hit",
        "card_dealt 0 0 KS",
        "hand_settled 0 0 bust -1000",
        "card_dealt 0 1 9D",
        "action_taken 0 1 stand",
        "hole_revealed TC",
        "card_dealt None 0 2C",
        "hand_settled 0 1 lose -1000",
    ]


def test_a_resplit_hand_goes_right_after_the_current_one():
    dealer = deal("8S 6H 8D TC 8H 2S")
    act(dealer, "split")
    act(dealer, "split")
    assert [hand.cards for hand in dealer.events[-2].hands] == [["8S"], ["8H"], ["8D"]]


def test_nothing_is_settled_until_every_offer_is_answered_in_any_order():
    dealer = deal("AS 9S AH KS 9D 7C", seats=(0, 3))
    dealer.answer(3, Answer(insurance=500))
    assert told(dealer, 6) == ["offer_answered 3"]
    dealer.answer(0, Answer())
    assert told(dealer, 7) == [
        "offer_answered 0",
        "insurance_settled 3 -500",
        "hand_settled 0 0 blackjack 1500",
    ]


def test_even_money_is_paid_at_once():
    dealer = deal("AS 9S AH KS 9D KC", seats=(0, 3))
    dealer.answer(0, Answer(even_money=True))
    assert told(dealer, 6) == ["offer_answered 0", "hand_settled 0 0 even_money 1000"]


def test_a_dealers_blackjack_is_shown_before_anything_is_paid():
    dealer = deal("9S AH 9D KC")
    dealer.answer(0, Answer(insurance=500))
    dealer.finish()
    assert told(dealer, 5) == [
        "hole_revealed KC",
        "insurance_settled 0 1000",
        "hand_settled 0 0 lose -1000",
    ]


def test_without_a_peek_insurance_and_blackjacks_wait_for_the_hole_card():
    dealer = deal("AS AH KS 5C", peek=False, surrender="none")
    dealer.answer(0, Answer(insurance=500))
    dealer.finish()
    assert told(dealer, 5) == [
        "hole_revealed 5C",
        "insurance_settled 0 -500",
        "hand_settled 0 0 blackjack 1500",
    ]


def test_a_double_announces_the_whole_wager():
    dealer = deal("5S 6H 6D TC 9S")
    act(dealer, "double")
    assert (dealer.events[4].wager, dealer.events[4].stack) == (2000, 7000)


@pytest.mark.parametrize("auto", [False, True])
def test_a_decision_says_whether_the_server_made_it(auto):
    dealer = deal("9S AH 9D 7C")
    dealer.answer(0, Answer(), auto=auto)
    act(dealer, "stand", auto=auto)
    assert [event.auto for event in dealer.events[4:]] == [auto, auto]
