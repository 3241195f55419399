"""The dealer's procedure: the steps that take a round from one decision to the next."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from holecard import wire
from holecard.game import legality, side_bets
from holecard.game.legality import Answer
from holecard.game.payouts import INSURANCE_PAYS, compare, net_of
from holecard.game.round import Box, Decision, Hand, Round, Stage, Wager, is_natural
from holecard_protocol.cards import Action, Card, Outcome, total
from holecard_protocol.rules import Rules
from holecard_protocol.side_bets import PAY_TABLES, SideBet
from holecard_protocol.units import Cents, PlayerId, SeatIndex

_Item = TypeVar("_Item")
NextCard: TypeAlias = Callable[[Sequence[Card]], Card]
"""Gives a card, knowing those that this round has had."""


class Stake(NamedTuple):
    seat: SeatIndex
    bet: Cents
    opening_stack: Cents
    """The player's, before all of their bets."""
    side_bets: Mapping[SideBet, Cents] | None = None
    player: PlayerId | None = None
    """Stakes with the same one share a stack."""


NO_ROUND = Round("offers", (), (), (), (), ())


class Dealer:
    """Works on a copy of a round. Read `round` and `events` after the steps.

    The caller keeps to the stages: `place` for each stake and then `deal` on `NO_ROUND`, `answer`
    for a box with an open offer, `act` for one with an open decision, and `finish` in `dealer`. A
    step that raises `Refusal` has changed nothing.
    """

    def __init__(self, rules: Rules, next_card: NextCard, round: Round = NO_ROUND) -> None:
        self.events: list[wire.Event] = []
        self._rules = rules
        self._next_card = next_card
        self._stage: Stage = round.stage
        self._boxes = list(round.boxes)
        self._opening_stacks = round.opening_stacks
        self._stacks = round.stacks
        self._own_cards = round.dealer
        self._cards = round.cards
        self._decisions = round.decisions
        self._order = round.order
        self._owners: dict[PlayerId | SeatIndex, int] = {}

    @property
    def round(self) -> Round:
        return Round(
            self._stage,
            tuple(self._boxes),
            self._opening_stacks,
            self._stacks,
            self._own_cards,
            self._cards,
            self._decisions,
            self._order,
        )

    def place(self, stake: Stake) -> None:
        seat, bet, stack, beside, player = stake
        owner = self._owners.get(player or seat, len(self._stacks))
        is_new = owner == len(self._stacks)
        legality.check_bet(self._rules, bet, stack if is_new else self._stacks[owner], beside)
        if is_new:
            self._owners[player or seat] = owner
            self._opening_stacks += (stack,)
            self._stacks += (stack,)
        wagers = tuple(Wager(k, beside[k]) for k in PAY_TABLES if k in beside) if beside else ()
        self._boxes.append(box := Box(seat, owner, bet, (Hand((), bet),), wagers))
        self._pay(box, -bet - sum(beside.values()) if beside else -bet)

    def deal(self, stakes: Sequence[Stake] = ()) -> None:
        """To the stakes that were placed, and to these."""
        for stake in stakes:
            self.place(stake)
        for face_up in (True, False):
            for place in range(len(self._boxes)):
                self._deal_to_hand(place, 0)
            self._deal_to_dealer(face_up=face_up)
        for place, box in enumerate(self._boxes):
            if box.wagers:
                self._settle_side_bets(place)
        dealt = self.round
        for place, box in enumerate(dealt.boxes):
            if legality.offer_for(self._rules, dealt, box):
                self._boxes[place] = replace(box, offer_open=True)
        self._peek_once_all_answered()

    def answer(self, seat: SeatIndex, answer: Answer, *, auto: bool = False) -> None:
        place = next(place for place, box in enumerate(self._boxes) if box.seat == seat)
        box = self._boxes[place]
        legality.check_answer(self._rules, self.round, box, answer)
        insurance = (Wager("insurance", answer.insurance),) if answer.insurance else ()
        self._boxes[place] = replace(
            box, offer_open=False, wagers=box.wagers + insurance, surrendered_early=answer.surrender
        )
        stack = self._pay(box, -answer.insurance)
        self.events.append(
            wire.OfferAnswered(seat=seat, auto=auto, stack=stack, **answer._asdict())
        )
        if answer.even_money:
            self._settle(place, 0, "even_money")
        if answer.surrender:
            self._settle(place, 0, "surrender")
        self._peek_once_all_answered()

    def act(self, decision: Decision, action: Action, *, auto: bool = False) -> None:
        place, index = decision.place, decision.hand
        box = self._boxes[place]
        hand, stack, raises = box.hands[index], self._stacks[box.owner], box.raises
        legality.check_action(self._rules, box, hand, stack, action)

        hands: tuple[Hand, ...] = (hand,)
        if action == "stand":
            hands = (replace(hand, stood=True),)
        elif action == "double":
            hands = (replace(hand, wager=2 * hand.wager, doubled=True, stood=True),)
        elif action == "split":
            hands = tuple(Hand((card,), hand.wager, from_split=True) for card in hand.cards)
        if action in ("double", "split"):
            stack, raises = self._pay(box, -hand.wager), (*raises, (index, action))
        box = self._boxes[place] = replace(
            box,
            hands=box.hands[:index] + hands + box.hands[index + 1 :],
            actions=(*box.actions, action),
            raises=raises,
        )
        self._order += (place,)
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
        others = list(self._decisions)
        others.remove(decision)
        self._open(*others, self._next_decision(place, index))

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
        owners = [box.owner for box in self._boxes]
        firsts = {*map(owners.index, owners)} if self._rules.turns == "at_once" else {0}
        self._open(*(self._next_decision(place, 0) for place in firsts))

    def _open(self, *decisions: Decision | None) -> None:
        self._decisions = tuple(sorted(filter(None, decisions)))
        self._stage = "turns" if self._decisions else "dealer"

    def _next_decision(self, start: int, index: int) -> Decision | None:
        """From that hand on. Where players decide at once, each goes through their own boxes."""
        owner, at_once = self._boxes[start].owner, self._rules.turns == "at_once"
        for place in range(start, len(self._boxes)):
            if at_once and self._boxes[place].owner != owner:
                continue
            for each in range(index if place == start else 0, len(self._boxes[place].hands)):
                if len(self._boxes[place].hands[each].cards) == 1:
                    self._deal_to_hand(place, each)
                box = self._boxes[place]
                if legality.has_a_choice(
                    self._rules, box, box.hands[each], self._stacks[box.owner]
                ):
                    return Decision(place, each)
        return None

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
        stack = self._pay(box, hand.wager + net)
        hands = _with(box.hands, index, replace(hand, outcome=outcome, net=net))
        self._boxes[place] = replace(box, hands=hands)
        self.events.append(
            wire.HandSettled(
                seat=box.seat, hand=index, outcome=outcome, wager=hand.wager, net=net, stack=stack
            )
        )

    def _settle_side_bets(self, place: int) -> None:
        box = self._boxes[place]
        for index, (kind, wager) in enumerate(box.side_bets.items()):
            result = side_bets.result_of(kind, box.hands[0].cards, self._own_cards[0])
            net = wager.amount * (PAY_TABLES[kind][result] if result else -1)
            stack = self._settle_wager(place, index, replace(wager, net=net, result=result))
            self.events.append(
                wire.SideBetSettled(
                    seat=box.seat,
                    kind=kind,
                    wager=wager.amount,
                    result=result,
                    net=net,
                    stack=stack,
                )
            )

    def _settle_insurance(self) -> None:
        for place, box in enumerate(self._boxes):
            if box.wagers and (wager := box.insurance) and wager.net is None:
                net = wager.amount * (INSURANCE_PAYS if is_natural(self._own_cards) else -1)
                stack = self._settle_wager(place, len(box.wagers) - 1, replace(wager, net=net))
                self.events.append(wire.InsuranceSettled(seat=box.seat, net=net, stack=stack))

    def _settle_wager(self, place: int, index: int, settled: Wager) -> Cents:
        box = self._boxes[place]
        self._boxes[place] = replace(box, wagers=_with(box.wagers, index, settled))
        return self._pay(box, settled.amount + (settled.net or 0))

    def _pay(self, box: Box, amount: Cents) -> Cents:
        """Adds to the stack of the box's player, and returns that stack."""
        stack = self._stacks[box.owner] + amount
        self._stacks = _with(self._stacks, box.owner, stack)
        return stack


def _with(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
