"""Plays a round record through the dealer that the tables use."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from holecard import wire
from holecard.game import legality
from holecard.game.backing import Followed, follow
from holecard.game.dealer import Dealer, NextCard, Stake
from holecard.game.legality import Answer
from holecard.game.round import Decision, Round
from holecard_protocol.cards import Card
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.features import features_of
from holecard_protocol.records import BackerRecord, RoundRecord, SeatRecord
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import Rules
from holecard_protocol.units import MAX_AMOUNT, MAX_BACKERS, Cents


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
    backers: list[list[Followed]]
    """For each seat."""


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
    is_format_1 = record.format == 1 and not features_of(rules)
    _place_bets(rules, dealer, record.seats, may_share=not is_format_1)
    dealer.deal()
    _answer_offers(rules, dealer, record.seats, is_format_1=is_format_1)
    order = (record.order or []) if rules.turns == "at_once" else None
    _take_turns(dealer, record.seats, order, is_format_1=is_format_1)
    dealer.finish()
    backers = [
        [follow(rules, box, backer.bet, _stack(backer)) for backer in seat.behind]
        for seat, box in zip(record.seats, dealer.round.boxes, strict=True)
    ]
    return Replayed(dealer.round, dealer.events, backers)


def _stack(bettor: SeatRecord | BackerRecord) -> Cents:
    return MAX_AMOUNT if bettor.stack is None else bettor.stack


def _place_bets(
    rules: Rules, dealer: Dealer, seats: Sequence[SeatRecord], *, may_share: bool
) -> None:
    for place, seat in enumerate(seats):
        player = seat.player if may_share else None
        own = [other for other in seats if player and other.player == player]
        stacks = {other.stack for other in own if other.stack is not None} or {_stack(seat)}
        if len(stacks) > 1:
            fault = "One player's seats share a stack, and so each gives the same."
            raise Refusal(RecordFault.BAD_RECORD, f"seats.{place}.stack: {fault}")
        if len(own) > rules.seats_per_player:
            fault = f"These rules take a player's bets on {rules.seats_per_player} of the seats."
            raise Refusal(ErrorCode.INVALID_BET, f"seats.{place}.player: {fault}")
        with _blaming(f"seats.{place}.bet"):
            legality.check_bet(rules, seat.bet, MAX_AMOUNT)
        with _blaming(f"seats.{place}.{'side_bets' if seat.side_bets else 'bet'}"):
            dealer.place(Stake(place, seat.bet, stacks.pop(), seat.side_bets, player))
    _check_backers(rules, seats)


def _check_backers(rules: Rules, seats: Sequence[SeatRecord]) -> None:
    betting, count = {seat.player for seat in seats}, 0
    for place, seat in enumerate(seats):
        for number, backer in enumerate(seat.behind):
            with _blaming(f"seats.{place}.behind.{number}"):
                legality.check_bet_behind(rules, backer.bet, _stack(backer))
                if backer.player and backer.player in betting:
                    fault = "A backer has no seat, and one bet in a round."
                    raise Refusal(ErrorCode.INVALID_BET, fault)
                if (count := count + 1) > MAX_BACKERS:
                    fault = Reason.TOO_MANY_BACKERS(most=MAX_BACKERS).message
                    raise Refusal(ErrorCode.INVALID_BET, fault)
            betting.add(backer.player)


def _answer_offers(
    rules: Rules, dealer: Dealer, seats: Sequence[SeatRecord], *, is_format_1: bool
) -> None:
    for seat, box in zip(seats, dealer.round.boxes, strict=True):
        offer = legality.offer_for(rules, dealer.round, box)
        surrenders = seat.surrender or bool(
            is_format_1 and offer and offer.surrender and seat.actions[:1] == ["surrender"]
        )
        answer = Answer(seat.insurance, seat.even_money, surrenders)
        field = "even_money" if seat.even_money else "insurance" if seat.insurance else "surrender"
        with _blaming(f"seats.{box.seat}.{field}"):
            legality.check_answer(rules, dealer.round, box, answer)
        if offer:
            dealer.answer(box.seat, answer)


def _take_turns(
    dealer: Dealer, seats: Sequence[SeatRecord], order: Sequence[int] | None, *, is_format_1: bool
) -> None:
    unplayed = [deque(enumerate(seat.actions)) for seat in seats]
    for seat, box, actions in zip(seats, dealer.round.boxes, unplayed, strict=True):
        if is_format_1 and box.surrendered_early and not seat.surrender:
            actions.popleft()
    while decision := _next_decision(round := dealer.round, order):
        place, index = decision.place, decision.hand
        if not unplayed[place]:
            cards = " ".join(round.boxes[place].hands[index].cards)
            raise Refusal(
                RecordFault.INCOMPLETE_RECORD,
                f"seats.{place}.actions: They run out while {cards} waits for a decision.",
            )
        number, action = unplayed[place].popleft()
        with _blaming(f"seats.{place}.actions.{number}"):
            dealer.act(decision, action)
    for place, left_over in enumerate(unplayed):
        if left_over:
            number, action = left_over[0]
            raise Refusal(
                ErrorCode.ILLEGAL_ACTION,
                f'seats.{place}.actions.{number}: "{action}" is left over: '
                "the seat had no decision to make.",
            )


def _next_decision(round: Round, order: Sequence[int] | None) -> Decision | None:
    if order is None:
        return next(iter(round.decisions), None)
    if (made := len(round.order)) < len(order):
        if decision := round.decision_of(order[made]):
            return decision
        fault = f"order.{made}: seats.{order[made]} has no open decision."
        raise Refusal(ErrorCode.ILLEGAL_ACTION, fault)
    if round.decisions:
        fault = f"order: It runs out while seats.{round.decisions[0].place} has to decide."
        raise Refusal(RecordFault.INCOMPLETE_RECORD, fault)
    return None


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal.code, RecordFault):
            raise
        raise Refusal(refusal.code, f"{field}: {refusal.message}") from None
