"""The verifiable shoe: each card follows from the seed, the players' entropy and its number."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from typing import TypeAlias

from holecard.stored import Stored
from holecard_protocol.cards import DECK, Card

SEED_BYTES = 32

_PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}
_FULL_SHOES = {
    decks: bytes(place for place in range(len(DECK)) for _ in range(decks)) for decks in range(1, 9)
}


class Shoe(Stored, frozen=True):
    decks: int
    seed: bytes
    left: bytes
    """The cards not dealt yet, sorted, each as its place in the deck."""
    entropy: bytes = b""
    drawn: int = 0

    def __repr__(self) -> str:
        # A traceback or a log line must not give the seed away.
        return f"Shoe(decks={self.decks}, drawn={self.drawn})"


DrawCard: TypeAlias = Callable[[Shoe, Sequence[Card]], tuple[Card, Shoe]]


def new_shoe(decks: int, seed: bytes, entropy: bytes = b"") -> Shoe:
    return Shoe(decks, seed, _FULL_SHOES[decks], entropy)


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def draw_card(shoe: Shoe, dealt_this_round: Sequence[Card]) -> tuple[Card, Shoe]:
    left = shoe.left or _refill(shoe.decks, dealt_this_round)
    digest = hmac.digest(shoe.seed, shoe.entropy + shoe.drawn.to_bytes(4, "big"), "sha256")
    index = int.from_bytes(digest, "big") % len(left)
    rest = left[:index] + left[index + 1 :]
    return DECK[left[index]], Shoe(shoe.decks, shoe.seed, rest, shoe.entropy, shoe.drawn + 1)


def is_spent(shoe: Shoe, penetration: float) -> bool:
    """Asked between rounds. A shoe that ran dry has dealt more than any penetration."""
    return shoe.drawn / (shoe.decks * len(DECK)) >= penetration


def _refill(decks: int, dealt_this_round: Sequence[Card]) -> bytes:
    left = _FULL_SHOES[decks]
    for card in dealt_this_round:
        left = left.replace(bytes([_PLACE_IN_DECK[card]]), b"", 1)
    return left or _FULL_SHOES[decks]
