"""What a traceback or a log line would show of a round in play."""

from holecard.game.dealer import Dealer, Stake
from tests.support.dealing import listed, rules_with


def test_a_printed_round_shows_the_players_cards_and_not_the_hole_card():
    dealer = Dealer(rules_with(), listed(["6S", "9H", "5D", "QC"]))
    dealer.deal([Stake(0, 1000, 9000)])
    assert dealer.round.dealer == ("9H", "QC")
    assert "6S" in repr(dealer.round)
    assert "QC" not in repr(dealer.round)
