"""Plays a round record through the dealer that the tables use."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from holecard import wire
from holecard.game import legality
from holecard.game.dealer import Dealer, NextCard, Stake
from holecard.game.legality import Answer
from holecard.game.round import Round
from holecard_protocol.cards import Card
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.records import RoundRecord, SeatRecord
from holecard_protocol.rules import Rules
from holecard_protocol.units import MAX_AMOUNT


class RecordFault(StrEnum):
    """The codes that a record can get beside a table's own."""

    BAD_RECORD = "bad_record"
    INCOMPLETE_RECORD = "incomplete_record"
    WRONG_SEED = "wrong_seed"
    WRONG_CARD = "wrong_card"
    WRONG_RESULT = "wrong_result"
    BROKEN_SEQUENCE = "broken_sequence"


class Replayed(NamedTuple):
    """Boxes and events number a seat by its place in the record's `seats`."""

    round: Round
    events: list[wire.Event]


def rules_of(record: RoundRecord) -> Rules:
    try:
        return record.rules.resolve()
    except Refusal as refusal:
        raise Refusal(RecordFault.BAD_RECORD, refusal.message) from None


def recorded_cards(record: RoundRecord) -> NextCard:
    def next_card(dealt: Sequence[Card]) -> Card:
        if len(dealt) == len(record.cards):
            raise Refusal(
                RecordFault.INCOMPLETE_RECORD,
                f"cards: The round needs more than the {len(dealt)} given.",
            )
        return record.cards[len(dealt)]

    return next_card


def replay(record: RoundRecord, next_card: NextCard | None = None) -> Replayed:
    """Raises `Refusal` for the first fault in the order of play, naming the field."""
    rules = rules_of(record)
    dealer = Dealer(rules, next_card or recorded_cards(record))
    dealer.deal([_stake(rules, place, seat) for place, seat in enumerate(record.seats)])
    _answer_offers(rules, dealer, record.seats)
    _take_turns(dealer, record.seats)
    dealer.finish()
    return Replayed(dealer.round, dealer.events)


def _stake(rules: Rules, place: int, seat: SeatRecord) -> Stake:
    stack = MAX_AMOUNT if seat.stack is None else seat.stack
    with _blaming(f"seats.{place}.bet"):
        legality.check_bet(rules, seat.bet, stack)
    return Stake(place, seat.bet, stack)


def _answer_offers(rules: Rules, dealer: Dealer, seats: Sequence[SeatRecord]) -> None:
    dealt = dealer.round
    upcard = dealt.dealer[0]
    for seat, box in zip(seats, dealt.boxes, strict=True):
        # Where nobody had an offer the peek is over, and a blackjack's pay must not buy insurance.
        unpaid = replace(box, stack=box.opening_stack - box.bet)
        offer = legality.offer_for(rules, upcard, unpaid)
        surrenders = offer is not None and offer.surrender and seat.actions[:1] == ["surrender"]
        answer = Answer(seat.insurance, seat.even_money, surrenders)
        with _blaming(f"seats.{box.seat}.{'even_money' if seat.even_money else 'insurance'}"):
            legality.check_answer(rules, upcard, unpaid, answer)
        if offer:
            dealer.answer(box.seat, answer)


def _take_turns(dealer: Dealer, seats: Sequence[SeatRecord]) -> None:
    # A box that surrendered early has used its first action.
    unplayed = [
        deque(list(enumerate(seat.actions))[len(box.actions) :])
        for seat, box in zip(seats, dealer.round.boxes, strict=True)
    ]
    while (round := dealer.round).stage == "turns":
        place, index = round.to_act
        if not unplayed[place]:
            cards = " ".join(round.boxes[place].hands[index].cards)
            raise Refusal(
                RecordFault.INCOMPLETE_RECORD,
                f"seats.{place}.actions: They run out while {cards} waits for a decision.",
            )
        number, action = unplayed[place].popleft()
        with _blaming(f"seats.{place}.actions.{number}"):
            dealer.act(action)
    for place, left_over in enumerate(unplayed):
        if left_over:
            number, action = left_over[0]
            raise Refusal(
                ErrorCode.ILLEGAL_ACTION,
                f'seats.{place}.actions.{number}: "{action}" is left over: '
                "the seat had no decision to make.",
            )


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal.code, RecordFault):
            raise
        raise Refusal(refusal.code, f"{field}: {refusal.message}") from None
