"""A round's state.

    offers -> turns -> dealer -> over

`offers` lasts while a box has one to answer, and is skipped where there is none. `turns` always
has a hand that is to act, with more than one choice; the peek may skip it. In `dealer` nobody has a
decision left. At every stage, a box's stack and chips on the felt add up to its opening stack and
its net result.
"""

from typing import Literal, TypeAlias

from holecard import wire
from holecard.stored import Stored
from holecard_protocol.cards import Action, Card, Outcome, total
from holecard_protocol.units import Cents, SeatIndex

Stage: TypeAlias = Literal["offers", "turns", "dealer", "over"]


class Hand(Stored, frozen=True):
    cards: tuple[Card, ...]
    wager: Cents
    from_split: bool = False
    doubled: bool = False
    stood: bool = False
    outcome: Outcome | None = None
    net: Cents = 0

    @property
    def is_blackjack(self) -> bool:
        return not self.from_split and is_natural(self.cards)

    def view(self) -> wire.HandView:
        points, soft = total(self.cards)
        return wire.HandView(
            cards=list(self.cards),
            wager=self.wager,
            total=points,
            soft=soft,
            outcome=self.outcome,
            doubled=self.doubled,
            net=self.net if self.outcome else None,
        )


class Box(Stored, frozen=True):
    """One seat's part in a round."""

    seat: SeatIndex
    bet: Cents
    opening_stack: Cents
    """Before the bet."""
    stack: Cents
    hands: tuple[Hand, ...]
    offer_open: bool = False
    insurance: Cents = 0
    insurance_net: Cents | None = None
    actions: tuple[Action, ...] = ()

    @property
    def live_insurance(self) -> Cents:
        return self.insurance if self.insurance_net is None else 0

    @property
    def on_felt(self) -> Cents:
        return self.live_insurance + sum(hand.wager for hand in self.hands if not hand.outcome)

    @property
    def net(self) -> Cents:
        """Of what is settled so far."""
        return (self.insurance_net or 0) + sum(hand.net for hand in self.hands)


class Round(Stored, frozen=True):
    stage: Stage
    boxes: tuple[Box, ...]
    dealer: tuple[Card, ...]
    """The upcard, the hole card (a secret until the round is over), then the cards drawn."""
    cards: tuple[Card, ...]
    """All of them, in the order that they left the shoe."""
    to_act: tuple[int, int] = (0, 0)
    """In `turns`, the place of the box in `boxes` and of the hand in the box."""

    @property
    def seat_to_act(self) -> SeatIndex:
        return self.boxes[self.to_act[0]].seat

    def box_of(self, seat: SeatIndex) -> Box | None:
        for box in self.boxes:
            if box.seat == seat:
                return box
        return None

    def __repr__(self) -> str:
        # A traceback or a log line must not give the hole card away.
        return f"Round(stage={self.stage!r}, boxes={self.boxes!r})"


def is_natural(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total(cards).points == 21
