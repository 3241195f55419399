"""The dealer's procedure: the steps that take a round from one decision to the next."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from holecard import wire
from holecard.game import legality
from holecard.game.legality import Answer
from holecard.game.payouts import INSURANCE_PAYS, compare, net_of
from holecard.game.round import Box, Hand, Round, Stage, is_natural
from holecard_protocol.cards import Action, Card, Outcome, total
from holecard_protocol.rules import Rules
from holecard_protocol.units import Cents, SeatIndex

NextCard: TypeAlias = Callable[[Sequence[Card]], Card]
"""Gives a card, knowing those that this round has had."""


class Stake(NamedTuple):
    seat: SeatIndex
    bet: Cents
    opening_stack: Cents


NO_ROUND = Round("offers", (), (), ())


class Dealer:
    """Works on a copy of a round. Read `round` and `events` after the steps.

    The caller keeps to the stages: `deal` on `NO_ROUND`, `answer` for a box with an open offer,
    `act` in `turns`, `finish` in `dealer`. A step that raises `Refusal` has changed nothing.
    """

    def __init__(self, rules: Rules, next_card: NextCard, round: Round = NO_ROUND) -> None:
        self.events: list[wire.Event] = []
        self._rules = rules
        self._next_card = next_card
        self._stage: Stage = round.stage
        self._boxes = list(round.boxes)
        self._own_cards = round.dealer
        self._cards = round.cards
        self._to_act = round.to_act

    @property
    def round(self) -> Round:
        return Round(self._stage, tuple(self._boxes), self._own_cards, self._cards, self._to_act)

    def deal(self, stakes: Sequence[Stake]) -> None:
        for _, bet, stack in stakes:
            legality.check_bet(self._rules, bet, stack)
        self._boxes = [
            Box(seat, bet, stack, stack - bet, (Hand((), bet),)) for seat, bet, stack in stakes
        ]
        for face_up in (True, False):
            for place in range(len(self._boxes)):
                self._deal_to_hand(place, 0)
            self._deal_to_dealer(face_up=face_up)
        for place, box in enumerate(self._boxes):
            if legality.offer_for(self._rules, self._own_cards[0], box):
                self._boxes[place] = replace(box, offer_open=True)
        self._peek_once_all_answered()

    def answer(self, seat: SeatIndex, answer: Answer, *, auto: bool = False) -> None:
        place = next(place for place, box in enumerate(self._boxes) if box.seat == seat)
        box = self._boxes[place]
        legality.check_answer(self._rules, self._own_cards[0], box, answer)
        box = self._boxes[place] = replace(
            box,
            offer_open=False,
            insurance=answer.insurance,
            stack=box.stack - answer.insurance,
            actions=("surrender",) if answer.surrender else (),
        )
        self.events.append(
            wire.OfferAnswered(seat=seat, auto=auto, stack=box.stack, **answer._asdict())
        )
        if answer.even_money:
            self._settle(place, 0, "even_money")
        if answer.surrender:
            self._settle(place, 0, "surrender")
        self._peek_once_all_answered()

    def act(self, action: Action, *, auto: bool = False) -> None:
        place, index = self._to_act
        box = self._boxes[place]
        hand = box.hands[index]
        legality.check_action(self._rules, box, hand, action)

        stack = box.stack
        hands: tuple[Hand, ...] = (hand,)
        if action == "stand":
            hands = (replace(hand, stood=True),)
        elif action == "double":
            stack -= hand.wager
            hands = (replace(hand, wager=2 * hand.wager, doubled=True, stood=True),)
        elif action == "split":
            stack -= hand.wager
            hands = tuple(Hand((card,), hand.wager, from_split=True) for card in hand.cards)
        box = self._boxes[place] = replace(
            box,
            stack=stack,
            hands=box.hands[:index] + hands + box.hands[index + 1 :],
            actions=(*box.actions, action),
        )
        self.events.append(
            wire.ActionTaken(
                seat=box.seat,
                hand=index,
                action=action,
                auto=auto,
                wager=hands[0].wager,
                stack=stack,
            )
        )

        if action == "split":
            self.events.append(wire.HandSplit(seat=box.seat, hands=[h.view() for h in box.hands]))
        elif action == "surrender":
            self._settle(place, index, "surrender")
        elif action != "stand":
            self._deal_to_hand(place, index)
        self._find_next_decision()

    def finish(self) -> None:
        """Turn the hole card, draw if a hand waits to be compared, and settle."""
        points, soft = total(self._own_cards)
        self.events.append(wire.HoleRevealed(card=self._own_cards[1], total=points, soft=soft))
        self._settle_insurance()
        live = [
            (place, index, hand)
            for place, box in enumerate(self._boxes)
            for index, hand in enumerate(box.hands)
            if not hand.outcome
        ]
        if any(not hand.is_blackjack for _, _, hand in live):
            while self._must_draw():
                self._deal_to_dealer(face_up=True)
        for place, index, hand in live:
            self._settle(place, index, compare(hand, self._own_cards))
        self._stage = "over"

    def _peek_once_all_answered(self) -> None:
        if any(box.offer_open for box in self._boxes):
            return
        if legality.dealer_peeks(self._rules, self._own_cards[0]) and is_natural(self._own_cards):
            self._stage = "dealer"
            return
        if self._rules.peek:
            self._settle_insurance()
            for place, box in enumerate(self._boxes):
                if box.hands[0].is_blackjack and not box.hands[0].outcome:
                    self._settle(place, 0, "blackjack")
        self._find_next_decision()

    def _find_next_decision(self) -> None:
        place, index = self._to_act
        while place < len(self._boxes):
            if len(self._boxes[place].hands[index].cards) == 1:
                self._deal_to_hand(place, index)
            box = self._boxes[place]
            if legality.has_a_choice(self._rules, box, box.hands[index]):
                self._stage, self._to_act = "turns", (place, index)
                return
            place, index = (place, index + 1) if index + 1 < len(box.hands) else (place + 1, 0)
        self._stage = "dealer"

    def _must_draw(self) -> bool:
        points, soft = total(self._own_cards)
        return points < 17 or (points == 17 and soft and self._rules.dealer_hits_soft_17)

    def _draw(self) -> Card:
        card = self._next_card(self._cards)
        self._cards += (card,)
        return card

    def _deal_to_hand(self, place: int, index: int) -> None:
        box = self._boxes[place]
        card = self._draw()
        hand = replace(box.hands[index], cards=(*box.hands[index].cards, card))
        self._boxes[place] = replace(box, hands=_with(box.hands, index, hand))
        points, soft = total(hand.cards)
        self.events.append(
            wire.CardDealt(seat=box.seat, hand=index, card=card, total=points, soft=soft)
        )
        if points > 21:
            self._settle(place, index, "bust")

    def _deal_to_dealer(self, *, face_up: bool) -> None:
        card = self._draw()
        self._own_cards += (card,)
        points, soft = total(self._own_cards if face_up else self._own_cards[:1])
        self.events.append(
            wire.CardDealt(
                seat=None, hand=0, card=card if face_up else None, total=points, soft=soft
            )
        )

    def _settle(self, place: int, index: int, outcome: Outcome) -> None:
        box = self._boxes[place]
        hand = box.hands[index]
        net = net_of(self._rules, outcome, hand.wager)
        stack = box.stack + hand.wager + net
        hands = _with(box.hands, index, replace(hand, outcome=outcome, net=net))
        self._boxes[place] = replace(box, stack=stack, hands=hands)
        self.events.append(
            wire.HandSettled(
                seat=box.seat, hand=index, outcome=outcome, wager=hand.wager, net=net, stack=stack
            )
        )

    def _settle_insurance(self) -> None:
        for place, box in enumerate(self._boxes):
            if stake := box.live_insurance:
                net = stake * INSURANCE_PAYS if is_natural(self._own_cards) else -stake
                stack = box.stack + stake + net
                self._boxes[place] = replace(box, stack=stack, insurance_net=net)
                self.events.append(wire.InsuranceSettled(seat=box.seat, net=net, stack=stack))


def _with(hands: tuple[Hand, ...], index: int, hand: Hand) -> tuple[Hand, ...]:
    return (*hands[:index], hand, *hands[index + 1 :])
