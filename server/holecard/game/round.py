"""A round's state.

    offers -> turns -> dealer -> over

`offers` lasts while a box has one to answer, and is skipped where there is none. `turns` has at
least one open decision, each for a hand with more than one choice; the peek may skip it. In
`dealer` nobody has a decision left. At every stage, a player's stack and chips on the felt add up
to their opening stack and the net result of their boxes.
"""

from typing import Literal, TypeAlias

from holecard import wire
from holecard.stored import Stored
from holecard_protocol.cards import Action, Card, Outcome, total
from holecard_protocol.side_bets import SideBet, SideResult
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


class Wager(Stored, frozen=True):
    """A box's bet on something other than its hands."""

    kind: SideBet | Literal["insurance"]
    amount: Cents
    net: Cents | None = None
    """None while it is on the felt."""
    result: SideResult | None = None


class Box(Stored, frozen=True):
    """One seat's part in a round."""

    seat: SeatIndex
    owner: int
    """Its player's place in the round's `stacks`."""
    bet: Cents
    hands: tuple[Hand, ...]
    wagers: tuple[Wager, ...] = ()
    offer_open: bool = False
    surrendered_early: bool = False
    actions: tuple[Action, ...] = ()
    """Those taken in its turns."""
    raises: tuple[tuple[int, Action], ...] = ()
    """Its doubles and splits, each with the place that the hand had then."""

    @property
    def insurance(self) -> Wager | None:
        return self.wagers[-1] if self.wagers and self.wagers[-1].kind == "insurance" else None

    @property
    def side_bets(self) -> dict[SideBet, Wager]:
        return {wager.kind: wager for wager in self.wagers if wager.kind != "insurance"}

    @property
    def on_felt(self) -> Cents:
        beside = sum(wager.amount for wager in self.wagers if wager.net is None)
        return beside + sum(hand.wager for hand in self.hands if not hand.outcome)

    @property
    def net(self) -> Cents:
        """Of what is settled so far."""
        beside = sum(wager.net or 0 for wager in self.wagers) if self.wagers else 0
        return beside + sum(hand.net for hand in self.hands)


class Decision(Stored, frozen=True, array_like=True, order=True):
    """A hand that is to act."""

    place: int
    """Of its box in the round's `boxes`."""
    hand: int


class Round(Stored, frozen=True):
    stage: Stage
    boxes: tuple[Box, ...]
    opening_stacks: tuple[Cents, ...]
    """One for each player, from before their bets."""
    stacks: tuple[Cents, ...]
    dealer: tuple[Card, ...]
    """The upcard, the hole card (a secret until the round is over), then the cards drawn."""
    cards: tuple[Card, ...]
    """All of them, in the order that they left the shoe."""
    decisions: tuple[Decision, ...] = ()
    """Those that are open, the lowest seat first."""
    order: tuple[int, ...] = ()
    """The place of the box that made each decision so far."""

    def stack_of(self, box: Box) -> Cents:
        return self.stacks[box.owner]

    def decision_of(self, seat: SeatIndex) -> Decision | None:
        for decision in self.decisions:
            if self.boxes[decision.place].seat == seat:
                return decision
        return None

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
