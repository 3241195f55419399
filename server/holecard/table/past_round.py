"""A stored round as the events that a client can draw it from."""

from typing import Any, cast

from msgspec.structs import replace

from holecard import wire
from holecard.game.replay import replay
from holecard_protocol.records import RoundRecord


def events_of(record: RoundRecord) -> list[wire.Event]:
    played, events, _ = replay(record)
    # The replay counts the betting seats only, and a table counts the others too.
    seats = [place if seat.seat is None else seat.seat for place, seat in enumerate(record.seats)]
    number = record.round or 0
    started = wire.RoundStarted(
        round=number,
        bets=[
            wire.Bet(seat=index, amount=seat.bet, side_bets=seat.side_bets)
            for index, seat in zip(seats, record.seats, strict=True)
        ],
        entropy=record.shoe.entropy if record.shoe else "",
    )
    results = [
        wire.SeatResult(seat=seats[box.seat], net=box.net, stack=played.stack_of(box))
        for box in played.boxes
    ]
    reseated = (_reseated(event, seats) for event in events)
    return [started, *reseated, wire.RoundEnded(round=number, results=results)]


def _reseated(event: wire.Event, seats: list[int]) -> wire.Event:
    place = getattr(event, "seat", None)
    return event if place is None else replace(cast(Any, event), seat=seats[place])
