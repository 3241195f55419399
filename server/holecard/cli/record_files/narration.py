"""A round in words."""

from collections.abc import Iterator, Sequence

from holecard.cli.side_bet_names import SIDE_BETS, SIDE_RESULTS
from holecard.game.audit import Entry
from holecard.game.backing import Followed
from holecard.game.replay import Replayed
from holecard.game.round import Box, Round, is_natural
from holecard_protocol.cards import Card, Outcome, total
from holecard_protocol.events import Event
from holecard_protocol.records import RoundRecord, SeatRecord
from holecard_protocol.side_bets import PAY_TABLES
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
    round, events, backers = replayed
    names = [_name(place, seat) for place, seat in enumerate(record.seats)]
    each_pass = len(names) + 1
    for place, box in enumerate(round.boxes):
        cards = (round.cards[place], round.cards[place + each_pass])
        yield f"{names[place]} bets {_bets(box)} and is dealt {_hand(cards)}."
    yield f"The dealer shows {round.dealer[0]}."
    for event in events[2 * each_pass :]:
        if sentence := _sentence(event, names, round):
            yield sentence
    results = (f"{name} {_signed(box.net)}" for name, box in zip(names, round.boxes, strict=True))
    yield f"Result: {', '.join(results)}."
    yield from _shared_stacks(record, round)
    for place, seat in enumerate(record.seats):
        yield from _backers(_number(place, seat), seat, backers[place])


def _bets(box: Box) -> str:
    beside = [f"{dollars(bet.amount)} on {SIDE_BETS[kind]}" for kind, bet in box.side_bets.items()]
    return dollars(box.bet) + (f", with {_listed(beside)}," if beside else "")


def _shared_stacks(record: RoundRecord, round: Round) -> Iterator[str]:
    for owner in range(len(round.stacks)):
        own = [box for box in round.boxes if box.owner == owner]
        if len(own) > 1:
            numbers = _listed([str(_number(box.seat, record.seats[box.seat])) for box in own])
            net = sum(box.net for box in own)
            yield f"Seats {numbers} share a stack: {_signed(net)} in all."


def _backers(number: int, seat: SeatRecord, results: Sequence[Followed]) -> Iterator[str]:
    for count, (backer, result) in enumerate(zip(seat.behind, results, strict=True), 1):
        name = backer.name[:MAX_NAME] if backer.name else f"Backer {count}"
        raised = f" and follows to {dollars(result.wager)}" if result.wager > backer.bet else ""
        bet = f"{dollars(backer.bet)} behind seat {number}{raised}"
        yield f"{name} bets {bet}: {_signed(result.net)}."


def _sentence(event: Event, names: Sequence[str], round: Round) -> str | None:
    def who(seat: int, hand: int) -> str:
        was_split = len(round.boxes[seat].hands) > 1
        return f"{names[seat]}, hand {hand + 1}," if was_split else names[seat]

    match event.type:
        case "side_bet_settled" if event.result:
            won = f"{SIDE_BETS[event.kind]} with a {SIDE_RESULTS[event.result]}"
            odds = PAY_TABLES[event.kind][event.result]
            return f"{names[event.seat]} wins {won}, at {odds} to 1: {_signed(event.net)}."
        case "side_bet_settled":
            return f"{names[event.seat]} loses {SIDE_BETS[event.kind]}: {_signed(event.net)}."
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


def _number(place: int, seat: SeatRecord) -> int:
    return 1 + (place if seat.seat is None else seat.seat)


def _name(place: int, seat: SeatRecord) -> str:
    number = _number(place, seat)
    return f"{seat.name[:MAX_NAME]} (seat {number})" if seat.name else f"Seat {number}"


def _hand(cards: tuple[Card, ...]) -> str:
    return f"{' '.join(cards)}: {'blackjack' if is_natural(cards) else _count(*total(cards))}"


def _count(points: int, soft: bool) -> str:
    if points > 21:
        return f"{points}, bust"
    return f"soft {points}" if soft and points < 21 else str(points)


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def _signed(amount: Cents) -> str:
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)
