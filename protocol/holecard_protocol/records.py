"""The round record: one format for stored history, export, replay and tests."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field

from holecard_protocol.base import Input, is_left_out, is_unused
from holecard_protocol.cards import DECK, Action, Card, Outcome
from holecard_protocol.rules import RuleChoice
from holecard_protocol.side_bets import SideBet
from holecard_protocol.units import (
    MAX_AMOUNT,
    MAX_BACKERS,
    MAX_SEATS,
    Cents,
    Millis,
    PlayerId,
    TableId,
)

RECORD_FORMAT = 2
"""The latest. A round that needs no feature is still written as format 1."""
MAX_RECORD_CARDS = 1000

_CARDS = frozenset(DECK)
# A phone adds a variation selector to a suit, to say whether it is drawn as an emoji.
_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def _as_card(typed: str) -> Card:
    plain = unicodedata.normalize("NFKC", typed).translate(_SUIT_SIGNS)
    card = "".join(plain.split()).upper().replace("10", "T")
    if card not in _CARDS:
        raise ValueError("a card is a rank (A23456789TJQK) and a suit (SHDC), such as AS or TD")
    return card


TypedCard = Annotated[str, AfterValidator(_as_card)]
Digest = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$"), AfterValidator(str.lower)]
Entropy = Annotated[str, Field(pattern=r"^([0-9a-fA-F]{32}){0,7}$"), AfterValidator(str.lower)]
Cards = Annotated[list[TypedCard], Field(max_length=MAX_RECORD_CARDS)]
Stack = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Result = Annotated[Cents, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]


class _RecordPart(Input):
    # People annotate their records, and later formats add fields.
    model_config = ConfigDict(extra="ignore")


class HandRecord(_RecordPart):
    cards: Cards
    wager: Result
    outcome: Outcome


class BackerRecord(_RecordPart):
    player: PlayerId | None = None
    name: str | None = None
    bet: Cents
    stack: Stack | None = None
    """Before the bet. Left out: plenty."""
    net: Result | None = None


class SeatRecord(_RecordPart):
    bet: Cents
    stack: Stack | None = None
    """Before all of the player's bets. Left out: plenty."""
    insurance: Cents = 0
    even_money: bool = False
    actions: list[Action] = Field(default_factory=list, max_length=MAX_RECORD_CARDS)
    """The seat's decisions across all its hands. In format 1, an early surrender is
    `["surrender"]`."""
    seat: Annotated[int, Field(ge=0, lt=MAX_SEATS)] | None = None
    player: PlayerId | None = None
    """In format 2, seats with the same one share a stack."""
    name: str | None = None
    bot: bool = False
    hands: list[HandRecord] | None = None
    net: Result | None = None
    """Insurance and side bets included."""
    side_bets: dict[SideBet, Cents] = Field(default_factory=dict, exclude_if=is_unused)
    surrender: bool = Field(default=False, exclude_if=is_unused)
    """Taken as an offer, before the peek."""
    behind: list[BackerRecord] = Field(
        default_factory=list, max_length=MAX_BACKERS, exclude_if=is_unused
    )


class ShoeRecord(_RecordPart):
    commitment: Digest
    entropy: Entropy
    offset: Annotated[int, Field(ge=0, le=8 * len(DECK))]
    """The number of the round's first card in the shoe, from 0."""
    seed: Digest | None = None
    """Null while the shoe is in use."""


class RoundRecord(_RecordPart):
    """One round. `rules`, `cards` and `seats` are enough to play it; stored ones add more."""

    format: Annotated[int, Field(ge=1)] = 1
    table: TableId | None = None
    round: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    at: Millis | None = None
    """When the round ended."""
    rules: RuleChoice
    cards: Cards
    """In the order that they left the shoe."""
    seats: list[SeatRecord] = Field(min_length=1, max_length=MAX_SEATS)
    """The betting seats, in order."""
    dealer: Cards | None = None
    shoe: ShoeRecord | None = None
    order: list[Annotated[int, Field(ge=0)]] | None = Field(
        default=None, max_length=MAX_RECORD_CARDS, exclude_if=is_left_out
    )
    """Where players decide at once: for each decision in a turn, the position in `seats` of the
    seat that made it."""
