"""The one way to change a table: each command and signal, and what follows every one of them."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from holecard import wire
from holecard.table import (
    admission,
    backers,
    betting,
    chat,
    chips,
    hosting,
    house,
    lost_rows,
    moderation,
    operating,
    renaming,
    seating,
    timeouts,
    tournament_orders,
    tournament_play,
    turns,
)
from holecard.table import signals as sig
from holecard.table.draft import Draft
from holecard.table.progress import advance
from holecard.table.state import Person, TableState
from holecard.table.view import hosting_view, rotation_view, tournament_view
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand

_Handler = Callable[[Draft, Person, Any], None]


def _past_the_lock(handle: _Handler) -> _Handler:
    """A seat lets its holder past the lock, so check the lock again here."""

    def checked(draft: Draft, who: Person, command: Any) -> None:
        admission.check_may_join(draft.state, who.id)
        handle(draft, who, command)

    return checked


GUEST_COMMANDS: dict[type, _Handler] = {
    cmd.Sit: _past_the_lock(seating.sit),
    cmd.LeaveSeat: seating.leave_seat,
    cmd.JoinQueue: _past_the_lock(seating.join_queue),
    cmd.LeaveQueue: seating.leave_queue,
    cmd.SitOut: seating.sit_out,
    cmd.ComeBack: seating.come_back,
    cmd.Rebuy: chips.rebuy,
    cmd.PlaceBet: betting.bet,
    cmd.BetBehind: backers.bet_behind,
    cmd.Deal: betting.deal,
    cmd.AnswerOffer: turns.answer_offer,
    cmd.Act: turns.act,
    cmd.Say: chat.say,
}
HOST_COMMANDS: dict[type, _Handler] = {
    cmd.Pause: hosting.pause,
    cmd.Resume: hosting.resume,
    cmd.ChangeTable: hosting.change_table,
    cmd.GrantChips: hosting.grant_chips,
    cmd.TakeBackChips: hosting.take_back_chips,
    cmd.DealNow: hosting.deal_now,
    cmd.SitPlayerOut: hosting.sit_player_out,
    cmd.Shuffle: hosting.shuffle,
    cmd.EndNight: hosting.end_night,
    cmd.NewSeason: hosting.new_season,
    cmd.AddBot: hosting.add_bot,
    cmd.CloseTable: hosting.close_table,
    cmd.RemovePlayer: moderation.remove_player,
    cmd.BanPlayer: moderation.ban_player,
    cmd.MutePlayer: moderation.mute_player,
    cmd.DeleteLine: chat.delete_line,
    cmd.SlowChat: chat.slow_chat,
    cmd.NameCoHost: moderation.name_co_host,
    cmd.GiveRow: lost_rows.give_row,
    cmd.LockTable: moderation.lock_table,
    cmd.HandOver: moderation.hand_over,
}
_SIGNALS: dict[type, Callable[[Draft, Any], None]] = {
    sig.Tick: timeouts.tick,
    sig.SeatNextInLine: seating.seat_next_in_line,
    sig.ReserveSeat: seating.reserve_seat,
    sig.Arrival: admission.arrive,
    sig.Absences: admission.note_absences,
    sig.Orders: tournament_orders.obey,
    sig.Refit: house.refit,
    sig.OperatorCloses: hosting.close_for_operator,
    sig.OperatorDeletesLine: operating.delete_line,
    sig.OperatorUnlists: operating.unlist,
    sig.OperatorRenames: operating.rename,
    sig.OperatorGives: operating.give,
    sig.OperatorRemoves: operating.remove,
    sig.Rename: renaming.rename,
}

# Clients of the first release ignore most of these, though they change fields that those show.
FOLLOWED_BY_SNAPSHOT = frozenset(
    {
        "seat_came_back",
        "seat_renamed",
        "host_changed",
        "table_changed",
        "turns_restarted",
        "night_ended",
    }
)


def decide(draft: Draft, who: Person, command: TableCommand) -> None:
    """Raises `Refusal` for a command that may not run."""
    before = draft.state
    admission.check_open_to(before, who.id)
    if before.tournament:
        tournament_play.check_command(draft, who, command)
    handle = GUEST_COMMANDS.get(type(command))
    if handle is None:
        hosting.check_is_host(before, who.id)
        handle = HOST_COMMANDS[type(command)]
    draft.state = replace(before, used_at=draft.now, dormant=False, resting=False)
    handle(draft, who, command)
    _conclude(before, draft)


def react(draft: Draft, signal: sig.Signal) -> bool:
    """False where the signal changes nothing."""
    before = draft.state
    if isinstance(signal, sig.Rest):
        draft.change(resting=True)
        return True
    if isinstance(signal, sig.Delivered):
        draft.change(outbox=tuple(each for each in before.outbox if each not in signal.messages))
    elif not before.closed or isinstance(signal, sig.Rename | sig.OperatorDeletesLine):
        _SIGNALS[type(signal)](draft, signal)
    if draft.state == before:
        return False
    draft.change(resting=False)
    _conclude(before, draft)
    return True


def _conclude(before: TableState, draft: Draft) -> None:
    advance(draft)
    after = draft.state
    if after.queue != before.queue:
        draft.events.append(wire.QueueChanged(queue=[person.view() for person in after.queue]))
    if (after.queue or before.queue) and rotation_view(after) != rotation_view(before):
        draft.events.append(wire.RotationChanged(rotation=rotation_view(after)))
    if after.tournament is not before.tournament:
        part = tournament_view(after)
        if part and part != tournament_view(before):
            draft.events.append(wire.TournamentChanged(tournament=part))
    has_new_room = after.room is not before.room
    if has_new_room and hosting_view(after) != hosting_view(before):
        draft.events.append(wire.HostingChanged(hosting=hosting_view(after)))
    if after.deadline != draft.announced_deadline or (
        has_new_room and after.paused != before.paused
    ):
        draft.events.append(wire.DeadlineChanged(deadline=after.deadline, paused=after.paused))
    if draft.events:
        draft.state = replace(after, seq=before.seq + 1)
