"""Finding a seat and its hands in a round."""

from holecard.game.dealer import Dealer, Stake
from tests.support.dealing import act, listed, rules_with


def test_only_the_seats_that_bet_have_a_box():
    dealer = Dealer(rules_with(), listed(["6S", "7S", "9H", "5D", "4D", "QC"]))
    dealer.deal([Stake(2, 1000, 9000), Stake(5, 1000, 9000)])
    assert dealer.round.box_of(5).hands[0].cards == ("7S", "4D")
    assert dealer.round.box_of(0) is None


def test_the_turn_names_a_seat_and_not_a_place_in_the_round():
    dealer = Dealer(rules_with(), listed(["6S", "7S", "9H", "5D", "4D", "QC"]))
    dealer.deal([Stake(2, 1000, 9000), Stake(5, 1000, 9000)])
    assert dealer.round.boxes[dealer.round.decisions[0].place].seat == 2
    act(dealer, "stand")
    assert dealer.round.boxes[dealer.round.decisions[0].place].seat == 5
