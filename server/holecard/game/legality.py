"""What the rules allow. The same functions give the refusals and the choices on offer."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from holecard import wire
from holecard.game.round import Box, Hand, Round
from holecard_protocol.cards import Action, Card, points, total
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import Rules
from holecard_protocol.side_bets import SideBet
from holecard_protocol.units import DOLLAR, Cents

_ACTIONS: tuple[Action, ...] = get_args(Action)
_NEEDS_TWO_CARDS = {
    "double": Reason.TWO_CARDS_TO_DOUBLE,
    "split": Reason.TWO_CARDS_TO_SPLIT,
    "surrender": Reason.TWO_CARDS_TO_SURRENDER,
}
_NEEDS_CHIPS = {"double": Reason.DOUBLE_NOT_COVERED, "split": Reason.SPLIT_NOT_COVERED}


class Answer(NamedTuple):
    """To an offer. The default declines."""

    insurance: Cents = 0
    even_money: bool = False
    surrender: bool = False


def check_bet(
    rules: Rules, amount: Cents, stack: Cents, side_bets: Mapping[SideBet, Cents] | None = None
) -> None:
    if amount % DOLLAR:
        raise Reason.WHOLE_DOLLARS()
    if not rules.min_bet <= amount <= rules.max_bet:
        raise Reason.BET_RANGE(least=rules.min_bet, most=rules.max_bet)
    cost = amount
    for kind, side_bet in side_bets.items() if side_bets else ():
        if kind not in rules.side_bets:
            raise Reason.NO_SUCH_SIDE_BET(kind=kind)
        if side_bet % DOLLAR or not DOLLAR <= side_bet <= amount:
            raise Reason.SIDE_BET_RANGE(most=amount)
        cost += side_bet
    if cost > stack:
        raise Reason.BET_NOT_COVERED(cost=cost, stack=stack)


def check_bet_behind(rules: Rules, amount: Cents, stack: Cents) -> None:
    if not rules.bet_behind:
        raise Reason.NO_BET_BEHIND()
    check_bet(rules, amount, stack)


def legal_actions(rules: Rules, box: Box, hand: Hand, stack: Cents) -> list[Action]:
    return [
        action
        for action in (_ACTIONS if len(hand.cards) == 2 else ("hit", "stand"))
        if not _rule_against(rules, box, hand, action)
        and (hand.wager <= stack or action not in _NEEDS_CHIPS)
    ]


def has_a_choice(rules: Rules, box: Box, hand: Hand, stack: Cents) -> bool:
    if hand.outcome or hand.stood or total(hand.cards).points == 21:
        return False
    # Only a split ace can be denied a hit, and so be left with nothing but standing.
    return not hand.from_split or len(legal_actions(rules, box, hand, stack)) > 1


def check_action(rules: Rules, box: Box, hand: Hand, stack: Cents, action: Action) -> None:
    if objection := _rule_against(rules, box, hand, action):
        raise objection(most=rules.max_hands) if objection is Reason.MOST_HANDS else objection()
    if action in _NEEDS_CHIPS and hand.wager > stack:
        raise _NEEDS_CHIPS[action](cost=hand.wager, stack=stack)


def offer_for(rules: Rules, round: Round, box: Box) -> wire.Offer | None:
    upcard = round.dealer[0]
    least, most = _insurance_range(rules, upcard, box)
    most = most and min(most, _stack_when_offers_opened(round, box.owner))
    if most < least:
        least = most = 0
    even_money = _may_take_even_money(rules, upcard, box)
    surrender = _may_surrender_early(rules, upcard, box)
    if not (most or even_money or surrender):
        return None
    return wire.Offer(
        seat=box.seat,
        insurance_min=least,
        insurance_max=most,
        even_money=even_money,
        surrender=surrender,
    )


def check_answer(rules: Rules, round: Round, box: Box, answer: Answer) -> None:
    upcard = round.dealer[0]
    if answer.even_money and not _may_take_even_money(rules, upcard, box):
        raise Reason.NO_EVEN_MONEY()
    if answer.even_money and answer.insurance:
        raise Reason.INSURANCE_OR_EVEN_MONEY()
    if answer.surrender and not _may_surrender_early(rules, upcard, box):
        raise Reason.NO_EARLY_SURRENDER()
    if not answer.insurance:
        return
    least, most = _insurance_range(rules, upcard, box)
    if not most:
        raise Reason.NO_INSURANCE()
    if not least <= answer.insurance <= most:
        raise (Reason.INSURANCE_EXACTLY if least == most else Reason.INSURANCE_UP_TO)(most=most)
    # Offers are answered in any order, so what one of them pays must not buy insurance.
    insured = (other.insurance for other in round.boxes if other.owner == box.owner)
    stack = _stack_when_offers_opened(round, box.owner) - sum(w.amount for w in insured if w)
    if answer.insurance > stack:
        raise Reason.INSURANCE_NOT_COVERED(cost=answer.insurance, stack=stack)


def dealer_peeks(rules: Rules, upcard: Card) -> bool:
    return rules.peek and points(upcard) in (1, 10)


def _rule_against(rules: Rules, box: Box, hand: Hand, action: Action) -> Reason | None:
    if action == "stand":
        return None
    if action != "hit" and len(hand.cards) != 2:
        return _NEEDS_TWO_CARDS[action]
    if action == "split":
        return _rule_against_split(rules, box, hand)
    if action == "surrender":
        if rules.surrender == "none":
            return Reason.NO_SURRENDER
        return Reason.NO_SURRENDER_AFTER_SPLIT if hand.from_split else None
    if _is_split_ace(hand) and not rules.hit_split_aces:
        return Reason.ONE_CARD_TO_SPLIT_ACES
    return _rule_against_double(rules, hand) if action == "double" else None


def _rule_against_double(rules: Rules, hand: Hand) -> Reason | None:
    if hand.from_split and not rules.double_after_split:
        return Reason.NO_DOUBLE_AFTER_SPLIT
    if rules.double_on == "9-11" and not 9 <= total(hand.cards).points <= 11:
        return Reason.DOUBLE_ON_9_TO_11
    if rules.double_on == "10-11" and not 10 <= total(hand.cards).points <= 11:
        return Reason.DOUBLE_ON_10_TO_11
    return None


def _rule_against_split(rules: Rules, box: Box, hand: Hand) -> Reason | None:
    first, second = hand.cards
    if points(first) != points(second):
        return Reason.NOT_A_PAIR
    if rules.max_hands == 1:
        return Reason.NO_SPLITTING
    if len(box.hands) >= rules.max_hands:
        return Reason.MOST_HANDS
    if points(first) == 10 and rules.split_tens == "never":
        return Reason.NO_SPLITTING_TENS
    if rules.split_tens == "same_rank" and first[0] != second[0]:
        return Reason.TENS_OF_ONE_RANK
    if _is_split_ace(hand) and not rules.resplit_aces:
        return Reason.NO_RESPLITTING_ACES
    return None


def _is_split_ace(hand: Hand) -> bool:
    return hand.from_split and points(hand.cards[0]) == 1


def _stack_when_offers_opened(round: Round, owner: int) -> Cents:
    boxes = [box for box in round.boxes if box.owner == owner]
    won = sum(wager.net or 0 for box in boxes for wager in box.side_bets.values())
    return round.opening_stacks[owner] - sum(box.bet for box in boxes) + won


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
