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
    due = expiry(state)
    if state.closed:
        return due
    if next_in_line(state):
        return state.used_at
    if state.room.paused_at is not None:
        return state.room.paused_at + LONGEST_PAUSE
    if state.clock:
        due = state.clock.expires_at
    for seat in state.seats:
        if seat and _may_idle(state, seat):
            due = min(due, seat.active_at + IDLE_SEAT)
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
    for index, seat in draft.state.occupied():
        if _may_idle(draft.state, seat) and draft.now >= seat.active_at + IDLE_SEAT:
            vacate(draft, index, "idle")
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


def _may_idle(state: TableState, seat: Seat) -> bool:
    waits_for_the_deal = seat.ready and state.play is None
    return not (seat.bot or waits_for_the_deal or state.is_in_a_hand(seat))


def _may_fall_dormant(state: TableState) -> bool:
    if state.dormant or not state.settings.listed or (state.house and not state.spare):
        return False
    return all(seat is None or seat.bot for seat in state.seats)
