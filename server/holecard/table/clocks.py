"""How long each decision gets, and what becomes of a seat that lets its clock run out."""

from collections.abc import Sequence

from holecard import wire
from holecard.table.draft import Draft
from holecard.table.state import Clock, Seat, TableState
from holecard_protocol.settings import Settings
from holecard_protocol.units import Millis, SeatIndex

SECOND: Millis = 1000
MINUTE: Millis = 60 * SECOND
UNTIMED_TURN: Millis = 10 * MINUTE
MISSES_TO_SIT_OUT = 2

_CARD_FLIGHT: Millis = 280
_BETWEEN_CARDS: Millis = 120
_DEALER_DRAW: Millis = 650
_CHIPS_TRAVEL: Millis = 600


def start_clock(draft: Draft) -> None:
    """A full clock for the present phase, from when clients will have shown the new cards."""
    length, hidden = _length(draft.state)
    expires_at = draft.now + _time_to_show(draft.events) + length
    draft.change(clock=Clock(expires_at, draft.now, hidden))


def change_pace(draft: Draft, settings: Settings) -> None:
    """Puts new settings in force. A clock whose length they change starts again."""
    before = _length(draft.state)
    draft.change(settings=settings)
    if draft.state.clock and _length(draft.state) != before:
        start_clock(draft)


def awaited(state: TableState) -> list[SeatIndex]:
    """The seats that the running clock is for."""
    if state.play is None:
        return [index for index, seat in state.occupied() if not (seat.ready or seat.sitting_out)]
    if state.play.stage == "turns":
        return [state.play.seat_to_act]
    return [box.seat for box in state.play.boxes if box.offer_open]


def cards_shown_at(state: TableState) -> Millis:
    """When clients will have caught up with the decision that the clock runs for."""
    return state.clock.expires_at - _length(state)[0] if state.clock else 0


def note_missed_clock(draft: Draft, index: SeatIndex) -> None:
    seat = draft.seat(index)
    if seat.bot:
        return
    draft.tell(seat.player, "timed_out")
    seat = draft.change_seat(index, missed_clocks=seat.missed_clocks + 1)
    if seat.missed_clocks >= MISSES_TO_SIT_OUT and not seat.sitting_out:
        draft.change_seat(index, sitting_out=True)
        draft.events.append(wire.SeatSatOut(seat=index, reason="missed_clocks"))
        draft.tell(seat.player, "sat_out")


def note_answered(draft: Draft, index: SeatIndex) -> None:
    if draft.seat(index).missed_clocks:
        draft.change_seat(index, missed_clocks=0)


def is_waited_for(seat: Seat) -> bool:
    return not seat.leaving and seat.missed_clocks < MISSES_TO_SIT_OUT


def _length(state: TableState) -> tuple[Millis, bool]:
    settings = state.settings
    match state.phase:
        case "betting":
            return settings.bet_seconds * SECOND, False
        case "settled":
            return settings.pause_seconds * SECOND, False
        case _:
            return settings.turn_seconds * SECOND or UNTIMED_TURN, not settings.turn_seconds


def _time_to_show(events: Sequence[wire.Event]) -> Millis:
    time, dealers_turn = 0, False
    for event in events:
        if event.type == "hole_revealed":
            time, dealers_turn = time + _DEALER_DRAW + _CHIPS_TRAVEL, True
        elif event.type == "card_dealt":
            time += _DEALER_DRAW if dealers_turn else _BETWEEN_CARDS
    return time + _CARD_FLIGHT if time else 0
