"""What the rules allow. The same functions give the refusals and the choices on offer."""

from typing import NamedTuple, get_args

from holecard.game.round import Box, Hand
from holecard_protocol.cards import Action, Card, points, total
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.rules import Rules
from holecard_protocol.units import DOLLAR, Cents, dollars
from holecard_protocol.views import Offer

_ACTIONS: tuple[Action, ...] = get_args(Action)
_LOWEST_TOTAL_TO_DOUBLE = {"9-11": 9, "10-11": 10}


class Answer(NamedTuple):
    """To an offer. The default declines."""

    insurance: Cents = 0
    even_money: bool = False
    surrender: bool = False


def check_bet(rules: Rules, amount: Cents, stack: Cents) -> None:
    if amount % DOLLAR:
        raise Refusal(ErrorCode.INVALID_BET, "Bet whole dollars.")
    if not rules.min_bet <= amount <= rules.max_bet:
        raise Refusal(
            ErrorCode.INVALID_BET,
            f"Bet from {dollars(rules.min_bet)} to {dollars(rules.max_bet)} at this table.",
        )
    _check_covered("That bet", amount, stack)


def legal_actions(rules: Rules, box: Box, hand: Hand) -> list[Action]:
    return [
        action
        for action in _ACTIONS
        if not _rule_against(rules, box, hand, action) and _cost(hand, action) <= box.stack
    ]


def check_action(rules: Rules, box: Box, hand: Hand, action: Action) -> None:
    if objection := _rule_against(rules, box, hand, action):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, objection)
    _check_covered(f"A {action}", _cost(hand, action), box.stack)


def offer_for(rules: Rules, upcard: Card, box: Box) -> Offer | None:
    least, most = _insurance_range(rules, upcard, box)
    most = min(most, box.stack)
    if most < least:
        least = most = 0
    even_money = _may_take_even_money(rules, upcard, box)
    surrender = _may_surrender_early(rules, upcard, box)
    if not (most or even_money or surrender):
        return None
    return Offer(
        seat=box.seat,
        insurance_min=least,
        insurance_max=most,
        even_money=even_money,
        surrender=surrender,
    )


def check_answer(rules: Rules, upcard: Card, box: Box, answer: Answer) -> None:
    if answer.even_money and not _may_take_even_money(rules, upcard, box):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "Even money is not on offer to this hand.")
    if answer.even_money and answer.insurance:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "Take insurance or even money, not both.")
    if answer.surrender and not _may_surrender_early(rules, upcard, box):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "Early surrender is not on offer to this hand.")
    if not answer.insurance:
        return
    least, most = _insurance_range(rules, upcard, box)
    if not most:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "Insurance is not on offer.")
    if not least <= answer.insurance <= most:
        bound = "exactly" if least == most else "up to"
        raise Refusal(ErrorCode.INVALID_BET, f"Insurance is {bound} {dollars(most)}, half the bet.")
    _check_covered("That insurance", answer.insurance, box.stack)


def dealer_peeks(rules: Rules, upcard: Card) -> bool:
    return rules.peek and points(upcard) in (1, 10)


def _rule_against(rules: Rules, box: Box, hand: Hand, action: Action) -> str | None:
    if action == "stand":
        return None
    if action != "hit" and len(hand.cards) != 2:
        return f"Only a hand of two cards may {action}."
    if action == "split":
        return _rule_against_split(rules, box, hand)
    if action == "surrender":
        if rules.surrender == "none":
            return "This table has no surrender."
        return "A split hand may not surrender." if hand.from_split else None
    if _is_split_ace(hand) and not rules.hit_split_aces:
        return "Split aces get one card each."
    return _rule_against_double(rules, hand) if action == "double" else None


def _rule_against_double(rules: Rules, hand: Hand) -> str | None:
    if hand.from_split and not rules.double_after_split:
        return "This table has no doubling after a split."
    lowest = _LOWEST_TOTAL_TO_DOUBLE.get(rules.double_on)
    if lowest and not lowest <= total(hand.cards).points <= 11:
        return f"This table doubles only on totals of {lowest} to 11."
    return None


def _rule_against_split(rules: Rules, box: Box, hand: Hand) -> str | None:
    first, second = hand.cards
    if points(first) != points(second):
        return "Only two cards of equal value may be split."
    if rules.max_hands == 1:
        return "This table has no splitting."
    if len(box.hands) >= rules.max_hands:
        return f"A seat splits to {rules.max_hands} hands at most."
    if points(first) == 10 and rules.split_tens == "never":
        return "This table does not split tens."
    if rules.split_tens == "same_rank" and first[0] != second[0]:
        return "This table splits tens only if they are of the same rank."
    if _is_split_ace(hand) and not rules.resplit_aces:
        return "This table does not split aces again."
    return None


def _is_split_ace(hand: Hand) -> bool:
    return hand.from_split and points(hand.cards[0]) == 1


def _cost(hand: Hand, action: Action) -> Cents:
    return hand.wager if action in ("double", "split") else 0


def _insurance_range(rules: Rules, upcard: Card, box: Box) -> tuple[Cents, Cents]:
    if points(upcard) != 1 or rules.insurance == "none":
        return 0, 0
    half = box.bet // 2
    return (half if rules.insurance == "half" else 1), half


def _may_take_even_money(rules: Rules, upcard: Card, box: Box) -> bool:
    return (
        points(upcard) == 1
        and rules.insurance != "none"
        and rules.blackjack_pays == "3:2"
        and box.hands[0].is_blackjack
    )


def _may_surrender_early(rules: Rules, upcard: Card, box: Box) -> bool:
    return (
        rules.surrender == "early" and dealer_peeks(rules, upcard) and not box.hands[0].is_blackjack
    )


def _check_covered(what: str, cost: Cents, stack: Cents) -> None:
    if cost > stack:
        raise Refusal(
            ErrorCode.INSUFFICIENT_CHIPS,
            f"{what} takes {dollars(cost)}, and the stack holds {dollars(stack)}.",
        )
