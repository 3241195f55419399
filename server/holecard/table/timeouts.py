"""Everything that happens because time has passed, and when the next such thing is due."""

from holecard.table.between_rounds import next_round
from holecard.table.clocks import MINUTE, SECOND, awaited, note_missed_clock, restart_clocks
from holecard.table.draft import Draft
from holecard.table.hosting import end_pause
from holecard.table.progress import start_round
from holecard.table.seating import next_in_line, vacate
from holecard.table.signals import Tick
from holecard.table.state import Clock, Player, TableState
from holecard.table.tournament_play import close_late_bets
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
TOURNAMENT_LIFE: Millis = 366 * DAY
NEVER: Millis = 2**52


def next_due(state: TableState) -> Millis:
    if state.closed:
        return expiry(state)
    if state.queue and next_in_line(state):
        return state.used_at
    if state.room.paused_at is not None:
        # A tournament ends its own pauses, at all of its tables at once.
        return expiry(state) if state.tournament else state.room.paused_at + LONGEST_PAUSE
    due = clock.expires_at if (clock := state.clock) else expiry(state)
    for player in state.players.values():
        if player.active_at + IDLE_SEAT < due and _is_idle(state, player):
            due = player.active_at + IDLE_SEAT
    return min(due, state.used_at + IDLE_TABLE) if _may_fall_dormant(state) else due


def next_alarm(state: TableState) -> Millis:
    """Like `next_due`, but cheap while a clock runs: idle seats are left to the periodic check."""
    clock = state.clock
    if clock and not state.queue and state.room.paused_at is None and not state.closed:
        return clock.expires_at
    return next_due(state)


def expiry(state: TableState) -> Millis:
    """When the table is erased. An open house table never is: it may hold bankrolls."""
    if state.house:
        return state.used_at + MINUTE if state.closed else NEVER
    if state.tournament:
        return state.used_at + TOURNAMENT_LIFE + 7 * DAY  # Its tournament ends later than it does.
    return state.used_at + ROOM_LIFE


def tick(draft: Draft, _: Tick) -> None:
    paused_at = draft.state.room.paused_at
    if paused_at is not None:
        if draft.now >= paused_at + LONGEST_PAUSE and not draft.state.tournament:
            end_pause(draft)
        return

    clock = draft.state.clock
    if clock and draft.state.phase != "settled" and _met_an_outage(draft, clock):
        restart_clocks(draft)
    elif clock and draft.now >= clock.expires_at:
        _run_out(draft)
    for id, player in draft.state.players.items():
        if draft.now >= player.active_at + IDLE_SEAT and _is_idle(draft.state, player):
            vacate(draft, draft.state.seats_of(id), "idle")
            draft.tell(player.person, "idle")
    if _may_fall_dormant(draft.state) and draft.now >= draft.state.used_at + IDLE_TABLE:
        if draft.context.present:
            draft.change(used_at=draft.now)
        else:
            draft.change(dormant=True)


def _met_an_outage(draft: Draft, clock: Clock) -> bool:
    is_long_overdue = draft.now - clock.expires_at > OUTAGE
    return is_long_overdue or draft.state.has_a_clock_from_before(draft.context.outage_at)


def _run_out(draft: Draft) -> None:
    phase, late = draft.state.phase, awaited(draft.state, due_by=draft.now)
    for index in late:
        if phase == "offers":
            decline_for(draft, index)
        elif phase == "playing":
            take_action(draft, index, "stand", auto=True)
    for player in dict.fromkeys(draft.seat(index).player for index in late):
        note_missed_clock(draft, player)
    if phase == "betting":
        close_late_bets(draft) if draft.state.tournament else start_round(draft)
    elif phase == "settled":
        next_round(draft)


def _is_idle(state: TableState, player: Player) -> bool:
    """Neither waiting for the deal nor in a hand."""
    return not (player.bot or state.tournament) and not any(
        seat.ready if state.play is None else state.is_in_a_hand(index)
        for index, seat in state.occupied()
        if seat.player == player.person.id
    )


def _may_fall_dormant(state: TableState) -> bool:
    if state.dormant or not state.settings.listed or (state.house and not state.spare):
        return False
    return all(player.bot for player in state.players.values())
