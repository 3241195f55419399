"""A round in words."""

from collections.abc import Iterator, Sequence

from holecard.game.audit import Entry
from holecard.game.replay import Replayed
from holecard.game.round import Round, is_natural
from holecard_protocol.cards import Card, Outcome, total
from holecard_protocol.events import Event
from holecard_protocol.records import RoundRecord, SeatRecord
from holecard_protocol.text import MAX_NAME
from holecard_protocol.units import Cents, dollars

_OUTCOMES: dict[Outcome, str] = {
    "blackjack": "is paid for a blackjack",
    "win": "wins",
    "push": "pushes",
    "lose": "loses",
    "bust": "busts",
    "surrender": "surrenders",
    "even_money": "takes even money",
}


def title(entry: Entry) -> str:
    """`Round 12 at table K7M4QX (line 3)`, as far as the record says."""
    record = entry.content
    if not isinstance(record, RoundRecord) or record.round is None:
        return f"Line {entry.line}"
    table = f" at table {record.table[:MAX_NAME]}" if record.table else ""
    return f"Round {record.round}{table} (line {entry.line})"


def tell(record: RoundRecord, replayed: Replayed) -> Iterator[str]:
    round, events = replayed
    names = [_name(place, seat) for place, seat in enumerate(record.seats)]
    each_pass = len(names) + 1
    for place, box in enumerate(round.boxes):
        cards = (round.cards[place], round.cards[place + each_pass])
        yield f"{names[place]} bets {dollars(box.bet)} and is dealt {_hand(cards)}."
    yield f"The dealer shows {round.dealer[0]}."
    for event in events[2 * each_pass :]:
        if sentence := _sentence(event, names, round):
            yield sentence
    results = (f"{name} {_signed(box.net)}" for name, box in zip(names, round.boxes, strict=True))
    yield f"Result: {', '.join(results)}."


def _sentence(event: Event, names: Sequence[str], round: Round) -> str | None:
    def who(seat: int, hand: int) -> str:
        was_split = len(round.boxes[seat].hands) > 1
        return f"{names[seat]}, hand {hand + 1}," if was_split else names[seat]

    match event.type:
        case "offer_answered" if event.insurance:
            return f"{names[event.seat]} insures for {dollars(event.insurance)}."
        case "offer_answered" if not (event.even_money or event.surrender):
            return f"{names[event.seat]} declines the offer."
        case "insurance_settled":
            verb = "wins" if event.net > 0 else "loses"
            return f"{names[event.seat]} {verb} the insurance: {_signed(event.net)}."
        case "action_taken" if event.action == "double":
            return f"{who(event.seat, event.hand)} doubles to {dollars(event.wager)}."
        case "action_taken" if event.action != "surrender":
            return f"{who(event.seat, event.hand)} {event.action}s."
        case "card_dealt":
            taker = "The dealer" if event.seat is None else who(event.seat, event.hand)
            return f"{taker} draws {event.card}: {_count(event.total, event.soft)}."
        case "hole_revealed":
            count = "blackjack" if is_natural(round.dealer) else _count(event.total, event.soft)
            return f"The dealer turns over {event.card}: {count}."
        case "hand_settled":
            return (
                f"{who(event.seat, event.hand)} {_OUTCOMES[event.outcome]}: {_signed(event.net)}."
            )
    return None


def _name(place: int, seat: SeatRecord) -> str:
    number = 1 + (place if seat.seat is None else seat.seat)
    return f"{seat.name[:MAX_NAME]} (seat {number})" if seat.name else f"Seat {number}"


def _hand(cards: tuple[Card, ...]) -> str:
    return f"{' '.join(cards)}: {'blackjack' if is_natural(cards) else _count(*total(cards))}"


def _count(points: int, soft: bool) -> str:
    if points > 21:
        return f"{points}, bust"
    return f"soft {points}" if soft and points < 21 else str(points)


def _signed(amount: Cents) -> str:
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)
