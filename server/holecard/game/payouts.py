"""How a hand compares with the dealer's, and what each outcome pays."""

from typing import assert_never

from holecard.game.round import Hand, is_natural
from holecard_protocol.cards import Card, Outcome, total
from holecard_protocol.rules import Rules
from holecard_protocol.units import Cents

INSURANCE_PAYS = 2

_BLACKJACK_ODDS = {"3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1), "2:1": (2, 1)}


def compare(hand: Hand, dealer: tuple[Card, ...]) -> Outcome:
    """For a hand that is still in play when the dealer has finished."""
    if is_natural(dealer):
        return "push" if hand.is_blackjack else "lose"
    if hand.is_blackjack:
        return "blackjack"
    mine, theirs = total(hand.cards).points, total(dealer).points
    if theirs > 21 or mine > theirs:
        return "win"
    return "push" if mine == theirs else "lose"


def net_of(rules: Rules, outcome: Outcome, wager: Cents) -> Cents:
    """Wagers are whole dollars, so each division is exact."""
    match outcome:
        case "blackjack":
            pays, to = _BLACKJACK_ODDS[rules.blackjack_pays]
            return wager * pays // to
        case "win" | "even_money":
            return wager
        case "push":
            return 0
        case "surrender":
            return -wager // 2
        case "lose" | "bust":
            return -wager
        case _:
            assert_never(outcome)
