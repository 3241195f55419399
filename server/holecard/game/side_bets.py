"""What a side bet's cards make. Only the best result counts."""

from holecard_protocol.cards import RANKS, Card
from holecard_protocol.side_bets import SideBet, SideResult

_RED = "HD"
# An ace is low or high, but no straight goes round the corner.
_STRAIGHTS = {frozenset((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)}


def result_of(kind: SideBet, cards: tuple[Card, ...], upcard: Card) -> SideResult | None:
    """`cards` are the seat's two. None is a loss."""
    return _perfect_pairs(*cards) if kind == "perfect_pairs" else _three_cards(*cards, upcard)


def _perfect_pairs(first: Card, second: Card) -> SideResult | None:
    if first[0] != second[0]:
        return None
    if first[1] == second[1]:
        return "perfect"
    return "coloured" if (first[1] in _RED) == (second[1] in _RED) else "mixed"


def _three_cards(*cards: Card) -> SideResult | None:
    ranks = frozenset(card[0] for card in cards)
    is_suited = len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return "suited_trips" if is_suited else "trips"
    if ranks in _STRAIGHTS:
        return "straight_flush" if is_suited else "straight"
    return "flush" if is_suited else None
