"""Checks one round record against its shoe and the rules."""

from collections.abc import Sequence

from holecard.game.backing import Followed
from holecard.game.dealer import NextCard
from holecard.game.replay import RecordFault, recorded_cards, replay, rules_of
from holecard.game.round import Box, Round
from holecard.game.shoe import commitment_to, draw_card, new_shoe
from holecard_protocol.cards import DECK, Card
from holecard_protocol.errors import Refusal
from holecard_protocol.records import RoundRecord, SeatRecord, ShoeRecord
from holecard_protocol.units import Cents, dollars


def opens(seed: str, commitment: str) -> bool:
    return commitment_to(bytes.fromhex(seed)) == commitment


def check_round(record: RoundRecord, shoe: ShoeRecord) -> Round:
    """Raises `Refusal` for the first fault. Without a seed the cards are taken on trust."""
    next_card = None
    if shoe.seed is not None:
        if not opens(shoe.seed, shoe.commitment):
            raise Refusal(RecordFault.WRONG_SEED, "shoe.seed: Its SHA-256 is not the commitment.")
        next_card = _checked_cards(record, shoe, bytes.fromhex(shoe.seed))
    round, _, backers = replay(record, next_card)
    if record.dealer is not None:
        _expect("dealer", " ".join(record.dealer), " ".join(round.dealer))
    for seat, box, followed in zip(record.seats, round.boxes, backers, strict=True):
        _check_results(seat, box, followed)
    return round


def _checked_cards(record: RoundRecord, claim: ShoeRecord, seed: bytes) -> NextCard:
    """Compares each card as it is dealt, so a changed one is named before what follows from it."""
    decks = rules_of(record).decks
    if claim.offset > decks * len(DECK):
        raise Refusal(
            RecordFault.BAD_RECORD,
            f"shoe.offset: It lies beyond the {decks * len(DECK)} cards of this shoe.",
        )
    shoe = new_shoe(decks, seed, bytes.fromhex(claim.entropy))
    for _ in range(claim.offset):
        _, shoe = draw_card(shoe, ())
    next_recorded = recorded_cards(record)

    def next_card(dealt: Sequence[Card]) -> Card:
        nonlocal shoe
        recorded = next_recorded(dealt)
        card, shoe = draw_card(shoe, dealt)
        if card != recorded:
            raise Refusal(
                RecordFault.WRONG_CARD,
                f"cards.{len(dealt)}: The record has the card {recorded} where its seed, entropy "
                f"and offset give {card}.",
            )
        return card

    return next_card


def _check_results(seat: SeatRecord, box: Box, followed: list[Followed]) -> None:
    field = f"seats.{box.seat}"
    if seat.hands is not None:
        _expect(f"{field}.hands", str(len(seat.hands)), str(len(box.hands)))
        for index, (recorded, hand) in enumerate(zip(seat.hands, box.hands, strict=True)):
            _expect(f"{field}.hands.{index}.cards", " ".join(recorded.cards), " ".join(hand.cards))
            _expect(f"{field}.hands.{index}.wager", dollars(recorded.wager), dollars(hand.wager))
            _expect(f"{field}.hands.{index}.outcome", recorded.outcome, str(hand.outcome))
    _expect_payout(f"{field}.net", seat.net, box.net)
    for number, (backer, result) in enumerate(zip(seat.behind, followed, strict=True)):
        _expect_payout(f"{field}.behind.{number}.net", backer.net, result.net)


def _expect_payout(field: str, recorded: Cents | None, played: Cents) -> None:
    if recorded is not None:
        _expect(field, *(f"a payout of {dollars(net)}" for net in (recorded, played)))


def _expect(field: str, recorded: str, played: str) -> None:
    if recorded != played:
        raise Refusal(
            RecordFault.WRONG_RESULT,
            f"{field}: The record has {recorded or 'no cards'} where the play gives {played}.",
        )
