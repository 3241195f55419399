"""The one way to change a table: each command and signal, and what follows every one of them."""

from collections.abc import Callable
from typing import Any

from holecard.table import betting, chips, door, hosting, moderation, seating, timeouts, turns
from holecard.table import signals as sig
from holecard.table.draft import Context, Draft
from holecard.table.progress import advance
from holecard.table.state import Person, TableState
from holecard.table.view import hosting_view
from holecard_protocol import commands as cmd
from holecard_protocol import events as ev
from holecard_protocol.commands.base import TableCommand

_Handler = Callable[[Draft, Person, Any], None]


def _past_the_lock(handle: _Handler) -> _Handler:
    """A place opens the door, so a command that was overtaken by a removal must not win one."""

    def checked(draft: Draft, who: Person, command: Any) -> None:
        door.check_may_join(draft.state, who.id)
        handle(draft, who, command)

    return checked


SEAT_COMMANDS: dict[type, _Handler] = {
    cmd.Sit: _past_the_lock(seating.sit),
    cmd.LeaveSeat: seating.leave_seat,
    cmd.JoinQueue: _past_the_lock(seating.join_queue),
    cmd.LeaveQueue: seating.leave_queue,
    cmd.SitOut: seating.sit_out,
    cmd.ComeBack: seating.come_back,
    cmd.Rebuy: chips.rebuy,
    cmd.PlaceBet: betting.bet,
    cmd.Deal: betting.deal,
    cmd.AnswerOffer: turns.answer_offer,
    cmd.Act: turns.act,
}
HOST_COMMANDS: dict[type, _Handler] = {
    cmd.Pause: hosting.pause,
    cmd.Resume: hosting.resume,
    cmd.ChangeTable: hosting.change_table,
    cmd.GrantChips: hosting.grant_chips,
    cmd.AddBot: hosting.add_bot,
    cmd.CloseTable: hosting.close_table,
    cmd.RemovePlayer: moderation.remove_player,
    cmd.BanPlayer: moderation.ban_player,
    cmd.MutePlayer: moderation.mute_player,
    cmd.LockTable: moderation.lock_table,
    cmd.HandOver: moderation.hand_over,
}
_SIGNALS: dict[type, Callable[[Draft, Any], None]] = {
    sig.Tick: timeouts.tick,
    sig.SeatNextInLine: seating.seat_next_in_line,
    sig.Arrival: door.arrive,
    sig.RollCall: door.call_roll,
    sig.OperatorCloses: hosting.close_for_operator,
}

# These change fields that clients of the first protocol know, in ways that they do not.
FOLLOWED_BY_SNAPSHOT = frozenset(
    {"seat_came_back", "seat_renamed", "host_changed", "table_changed"}
)


def decide(state: TableState, who: Person, command: TableCommand, context: Context) -> Draft:
    """Raises `Refusal` for a command that may not run."""
    door.check_open_to(state, who.id)
    handle = SEAT_COMMANDS.get(type(command))
    if handle is None:
        hosting.check_is_host(state, who.id)
        handle = HOST_COMMANDS[type(command)]
    draft = Draft(state, context, state.deadline)
    draft.change(used_at=context.now, dormant=False)
    handle(draft, who, command)
    return _conclude(state, draft)


def react(state: TableState, signal: sig.Signal, context: Context) -> Draft | None:
    """None where the signal changes nothing."""
    if state.closed:
        return None
    draft = Draft(state, context, state.deadline)
    _SIGNALS[type(signal)](draft, signal)
    return None if draft.state == state else _conclude(state, draft)


def _conclude(before: TableState, draft: Draft) -> Draft:
    advance(draft)
    after = draft.state
    if after.queue != before.queue:
        draft.events.append(ev.QueueChanged(queue=[person.view() for person in after.queue]))
    if after.room is not before.room and hosting_view(after.room) != hosting_view(before.room):
        draft.events.append(ev.HostingChanged(hosting=hosting_view(after.room)))
    if after.deadline != draft.announced_deadline or after.paused != before.paused:
        draft.events.append(ev.DeadlineChanged(deadline=after.deadline, paused=after.paused))
    if draft.events:
        draft.change(seq=before.seq + 1)
    return draft
