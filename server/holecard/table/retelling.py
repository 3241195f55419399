"""A stored round as the events that a client can draw it from."""

from holecard.game.replay import replay
from holecard_protocol import events as ev
from holecard_protocol.records import RoundRecord


def events_of(record: RoundRecord) -> list[ev.Event]:
    played, events = replay(record)
    # The replay counts the betting seats only, and a table counts the others too.
    seats = [place if seat.seat is None else seat.seat for place, seat in enumerate(record.seats)]
    number = record.round or 0
    started = ev.RoundStarted(
        round=number,
        bets=[ev.Bet(seat=seats[box.seat], amount=box.bet) for box in played.boxes],
        entropy=record.shoe.entropy if record.shoe else "",
    )
    results = [
        ev.SeatResult(seat=seats[box.seat], net=box.net, stack=box.stack) for box in played.boxes
    ]
    reseated = (_reseated(event, seats) for event in events)
    return [started, *reseated, ev.RoundEnded(round=number, results=results)]


def _reseated(event: ev.Event, seats: list[int]) -> ev.Event:
    place = getattr(event, "seat", None)
    return event if place is None else event.model_copy(update={"seat": seats[place]})
