"""Everything that happens because time has passed, and when the next such thing is due."""

from holecard.table.between_rounds import next_round
from holecard.table.clocks import MINUTE, SECOND, awaited, note_missed_clock, start_clock
from holecard.table.draft import Draft
from holecard.table.hosting import end_pause
from holecard.table.progress import start_round
from holecard.table.seating import next_in_line, vacate
from holecard.table.signals import Tick
from holecard.table.state import Clock, Seat, TableState
from holecard.table.turns import decline_for, take_action
from holecard_protocol.units import Millis

DAY: Millis = 24 * 60 * MINUTE
OUTAGE: Millis = 5 * SECOND
"""A clock that is found this far overdue met an outage, and starts again."""
IDLE_SEAT: Millis = 10 * MINUTE
IDLE_TABLE: Millis = 10 * MINUTE
LONGEST_PAUSE: Millis = 60 * MINUTE
ROOM_LIFE: Millis = 90 * DAY
"""From its last use, or from its closing."""
NEVER: Millis = 2**52


def next_due(state: TableState) -> Millis:
    if state.closed:
        return expiry(state)
    if state.queue and next_in_line(state):
        return state.used_at
    if state.room.paused_at is not None:
        return state.room.paused_at + LONGEST_PAUSE
    due = state.clock.expires_at if state.clock else expiry(state)
    for seat in state.seats:
        if seat and seat.active_at + IDLE_SEAT < due and _is_idle(state, seat):
            due = seat.active_at + IDLE_SEAT
    return min(due, state.used_at + IDLE_TABLE) if _may_fall_dormant(state) else due


def next_alarm(state: TableState) -> Millis:
    """Like `next_due`, but cheap while a clock runs: idle seats are left to the periodic check."""
    if state.clock and not state.queue and state.room.paused_at is None and not state.closed:
        return state.clock.expires_at
    return next_due(state)


def expiry(state: TableState) -> Millis:
    """When the table is erased. An open house table never is: it may hold bankrolls."""
    if state.house:
        return state.used_at + MINUTE if state.closed else NEVER
    return state.used_at + ROOM_LIFE


def tick(draft: Draft, _: Tick) -> None:
    paused_at = draft.state.room.paused_at
    if paused_at is not None:
        if draft.now >= paused_at + LONGEST_PAUSE:
            end_pause(draft)
        return

    clock = draft.state.clock
    if clock and draft.state.phase != "settled" and _met_an_outage(draft, clock):
        start_clock(draft)
    elif clock and draft.now >= clock.expires_at:
        _run_out(draft)
    for index, seat in draft.state.occupied():
        if draft.now >= seat.active_at + IDLE_SEAT and _is_idle(draft.state, seat):
            vacate(draft, index, "idle")
            draft.tell(seat.player, "idle")
    if _may_fall_dormant(draft.state) and draft.now >= draft.state.used_at + IDLE_TABLE:
        if draft.context.present:
            draft.change(used_at=draft.now)
        else:
            draft.change(dormant=True)


def _met_an_outage(draft: Draft, clock: Clock) -> bool:
    return clock.started_at < draft.context.outage_at or draft.now - clock.expires_at > OUTAGE


def _run_out(draft: Draft) -> None:
    phase, late = draft.state.phase, awaited(draft.state)
    for index in late:
        if phase == "offers":
            decline_for(draft, index)
        elif phase == "playing":
            take_action(draft, "stand", auto=True)
        note_missed_clock(draft, index)
    if phase == "betting":
        start_round(draft)
    elif phase == "settled":
        next_round(draft)


def _is_idle(state: TableState, seat: Seat) -> bool:
    """Neither waiting for the deal nor in a hand."""
    return not (seat.bot or (seat.ready if state.play is None else state.is_in_a_hand(seat)))


def _may_fall_dormant(state: TableState) -> bool:
    if state.dormant or not state.settings.listed or (state.house and not state.spare):
        return False
    return all(seat is None or seat.bot for seat in state.seats)
