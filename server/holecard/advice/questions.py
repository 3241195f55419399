"""What the analysis is asked, cut down to what changes the answer, so that it is a cache key.

Here a card is its value, 1 for an ace to 10, and suits are gone. Nothing here imports numpy.
"""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from holecard_protocol.cards import SUITS, Action, Card, points
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import BlackjackPays, DoubleOn, Rules, SurrenderRule
from holecard_protocol.views import SeatView, TableView

Shoe: TypeAlias = tuple[int, ...]
"""How many cards there are of each value, aces first."""

ACE, TEN = 1, 10
VALUES = range(ACE, TEN + 1)


class Dealer(Struct, frozen=True):
    upcard: int
    hits_soft_17: bool
    peek: bool


class Splitting(Struct, frozen=True):
    """How the hands that come from one pair may be played."""

    most_hands: int
    may_hit: bool
    double_on: DoubleOn | None


class Game(Struct, frozen=True, tag=True):
    """Asks for the house edge and the chart.

    `split_tens` is absent because, off the top of a shoe, standing on 20 always beats splitting.
    """

    shoe: Shoe
    hits_soft_17: bool
    blackjack_pays: BlackjackPays
    peek: bool
    double_on: DoubleOn
    surrender: SurrenderRule
    split_aces: Splitting | None
    split_others: Splitting | None


class Decision(Struct, frozen=True, tag=True):
    """Asks what each of a hand's actions is worth."""

    shoe: Shoe
    """The unseen cards and those of the hand."""
    dealer: Dealer
    hand: tuple[int, ...]
    actions: tuple[Action, ...]
    splitting: Splitting | None = None
    """Given whenever a split is among the actions."""
    unlike_tens: int = 0
    """Unseen tens that would not make a new pair, being of another rank."""


def game_of(rules: Rules) -> Game:
    return Game(
        shoe=full_shoe(rules.decks),
        hits_soft_17=rules.dealer_hits_soft_17,
        blackjack_pays=rules.blackjack_pays,
        peek=rules.peek,
        double_on=rules.double_on,
        surrender=rules.surrender,
        split_aces=_splitting(rules, aces=True),
        split_others=_splitting(rules, aces=False),
    )


def decision_at(table: TableView) -> Decision:
    """The turn in play, with the seat's own cards and the upcard out of a full shoe."""
    turn, rules = table.turn, table.rules
    if not (turn and (seat := table.seats[turn.seat]) and (upcard := table.dealer.cards[0])):
        raise Reason.TURN_OVER()
    cards = seat.hands[turn.hand].cards
    hand = tuple(sorted(map(points, cards)))
    seen = [upcard, *(card for held in seat.hands for card in held.cards)]
    unseen = without(full_shoe(rules.decks), map(points, seen))
    decision = Decision(
        shoe=tuple(count + hand.count(value) for value, count in zip(VALUES, unseen, strict=True)),
        dealer=Dealer(points(upcard), rules.dealer_hits_soft_17, rules.peek),
        hand=hand,
        actions=tuple(turn.actions),
    )
    if "split" not in turn.actions or not (splitting := _splitting(rules, aces=hand[0] == ACE)):
        return decision
    by_rank = hand[0] == TEN and rules.split_tens == "same_rank"
    return replace(
        decision,
        splitting=_left_to(seat, splitting),
        unlike_tens=_unseen_tens_unlike(cards[0], seen, rules.decks) if by_rank else 0,
    )


def full_shoe(decks: int) -> Shoe:
    of_a_rank = decks * len(SUITS)
    return tuple(4 * of_a_rank if value == TEN else of_a_rank for value in VALUES)


def without(shoe: Shoe, cards: Iterable[int]) -> Shoe:
    """Stops at none: a shoe that ran dry is refilled, so a round can show a card too often."""
    gone = list(cards)
    return tuple(max(count - gone.count(v), 0) for v, count in zip(VALUES, shoe, strict=True))


def best_total(hand: tuple[int, ...]) -> int:
    hard = sum(hand)
    return hard + 10 if hard <= 11 and ACE in hand else hard


def may_double(double_on: DoubleOn | None, hand: tuple[int, int]) -> bool:
    totals = {None: (), "any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11)}[double_on]
    return best_total(hand) in totals


def _splitting(rules: Rules, *, aces: bool) -> Splitting | None:
    if rules.max_hands == 1:
        return None
    may_hit = rules.hit_split_aces or not aces
    return Splitting(
        most_hands=rules.max_hands if rules.resplit_aces or not aces else 2,
        may_hit=may_hit,
        double_on=rules.double_on if may_hit and rules.double_after_split else None,
    )


def _left_to(seat: SeatView, splitting: Splitting) -> Splitting:
    """What the seat's other hands and its stack leave of the rules."""
    spare_bets = seat.stack // seat.bet
    return replace(
        splitting,
        most_hands=min(splitting.most_hands - len(seat.hands), spare_bets) + 1,
        double_on=splitting.double_on if spare_bets > 1 else None,
    )


def _unseen_tens_unlike(card: Card, seen: list[Card], decks: int) -> int:
    ranks = [other[0] for other in seen]
    return sum(max(decks * len(SUITS) - ranks.count(rank), 0) for rank in set("TJQK") - {card[0]})
