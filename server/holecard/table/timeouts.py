"""Everything that happens because time has passed, and when the next such thing is due."""

from holecard.table.clocks import MINUTE, SECOND, note_missed_clock, start_clock
from holecard.table.draft import Draft
from holecard.table.hosting import end_pause
from holecard.table.intermission import next_round
from holecard.table.progress import start_round
from holecard.table.seating import next_in_line, vacate
from holecard.table.signals import Tick
from holecard.table.state import Clock, Seat, TableState
from holecard.table.turns import decline_for, seat_to_act, take_action
from holecard_protocol.units import Millis

DAY: Millis = 24 * 60 * MINUTE
OUTAGE: Millis = 5 * SECOND
IDLE_SEAT: Millis = 10 * MINUTE
IDLE_TABLE: Millis = 10 * MINUTE
LONGEST_PAUSE: Millis = 60 * MINUTE
ROOM_LIFE: Millis = 90 * DAY
CLOSED_ROOM_LIFE: Millis = 7 * DAY
"""So long, a closed room's link still says what became of it."""
NEVER: Millis = 2**52


def next_due(state: TableState) -> Millis:
    if state.closed:
        return expiry(state)
    if state.queue and next_in_line(state):
        return state.used_at
    if state.room.paused_at is not None:
        return state.room.paused_at + LONGEST_PAUSE
    due = state.clock.expires_at if state.clock else expiry(state)
    for seat in _idle_people(state):
        if seat.active_at + IDLE_SEAT < due:
            due = seat.active_at + IDLE_SEAT
    return min(due, state.used_at + IDLE_TABLE) if _may_fall_dormant(state) else due


def expiry(state: TableState) -> Millis:
    """When the table is erased. An open house table never is: it may hold bankrolls."""
    if state.closed:
        return state.used_at + (MINUTE if state.house else CLOSED_ROOM_LIFE)
    return NEVER if state.house else state.used_at + ROOM_LIFE


def tick(draft: Draft, _: Tick) -> None:
    paused_at = draft.state.room.paused_at
    if paused_at is not None:
        if draft.now >= paused_at + LONGEST_PAUSE:
            end_pause(draft)
        return

    clock = draft.state.clock
    if clock and draft.now >= clock.expires_at:
        _run_out(draft, clock)
    for seat in _idle_people(draft.state):
        if draft.now >= seat.active_at + IDLE_SEAT:
            vacate(draft, draft.own_seat(seat.player), "idle")
    if _may_fall_dormant(draft.state) and draft.now >= draft.state.used_at + IDLE_TABLE:
        if draft.context.present:
            draft.change(used_at=draft.now)
        else:
            draft.change(dormant=True)


def _run_out(draft: Draft, clock: Clock) -> None:
    state, play = draft.state, draft.state.play
    if state.phase == "settled":
        next_round(draft)
    elif draft.now - clock.expires_at > OUTAGE and not clock.restarted:
        start_clock(draft, restarted=True)
    elif play is None:
        for index, seat in state.occupied():
            if not (seat.ready or seat.sitting_out):
                note_missed_clock(draft, index)
        start_round(draft)
    elif state.phase == "offers":
        for box in play.boxes:
            if box.offer_open:
                decline_for(draft, box.seat)
                note_missed_clock(draft, box.seat)
    else:
        take_action(draft, "stand", auto=True)
        note_missed_clock(draft, seat_to_act(play))


def _idle_people(state: TableState) -> list[Seat]:
    """Neither waiting for the deal nor in a hand."""
    if state.play is None:
        return [seat for seat in state.seats if seat and not (seat.bot or seat.ready)]
    in_play = state.round_in_play
    return [seat for seat in state.seats if seat and not (seat.bot or (in_play and seat.dealt_in))]


def _may_fall_dormant(state: TableState) -> bool:
    if state.dormant or not state.settings.listed or (state.house and not state.spare):
        return False
    return all(seat is None or seat.bot for seat in state.seats)
