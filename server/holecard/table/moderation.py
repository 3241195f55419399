"""The host's powers over people: removing, banning, muting, locking and handing over."""

from holecard.table.draft import Draft
from holecard.table.hosting import log, make_host
from holecard.table.seating import vacate
from holecard.table.state import Person, includes, without
from holecard_protocol import commands as cmd
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import PlayerId

MAX_LISTED = 100
"""Of the banned, and of the muted. One more takes the place of the oldest."""
MAX_ADMITTED = 200


def remove_player(draft: Draft, host: Person, command: cmd.RemovePlayer) -> None:
    person = _other_person(draft, host, command.player)
    log(draft, host, "remove", person)
    _send_away(draft, person, "removed")


def ban_player(draft: Draft, host: Person, command: cmd.BanPlayer) -> None:
    person = _other_person(draft, host, command.player)
    log(draft, host, "ban" if command.banned else "unban", person)
    draft.change_room(banned=_listed(draft.state.room.banned, person, command.banned))
    if command.banned:
        _send_away(draft, person, "banned")


def mute_player(draft: Draft, host: Person, command: cmd.MutePlayer) -> None:
    person = _other_person(draft, host, command.player)
    log(draft, host, "mute" if command.muted else "unmute", person)
    draft.change_room(muted=_listed(draft.state.room.muted, person, command.muted))


def lock_table(draft: Draft, host: Person, command: cmd.LockTable) -> None:
    state = draft.state
    log(draft, host, "lock" if command.locked else "unlock")
    inside = [
        host.id,
        *(seat.player.id for _, seat in state.occupied() if not (seat.bot or seat.leaving)),
        *(person.id for person in state.queue),
        *draft.context.screens,
        *draft.context.present,
    ]
    admitted = tuple(dict.fromkeys(inside))[:MAX_ADMITTED]
    draft.change_room(admitted=admitted if command.locked else None)


def hand_over(draft: Draft, host: Person, command: cmd.HandOver) -> None:
    state = draft.state
    index = state.seat_of(command.player)
    is_seated = index is not None and not draft.seat(index).bot
    is_here = is_seated or command.player in draft.context.present
    if not is_here or includes(state.room.banned, command.player):
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, "Hand the room to a person who is in it.")
    person = _other_person(draft, host, command.player)
    log(draft, host, "hand_over", person)
    make_host(draft, person, "handed_over")
    draft.change_room(muted=without(state.room.muted, person.id))
    # A stand-in passes on the role only; the owner gives the room away.
    if state.room.owner == host.id:
        draft.change_room(owner=person.id)


def _other_person(draft: Draft, host: Person, player: PlayerId) -> Person:
    state, context = draft.state, draft.context
    if player == host.id:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "Choose someone other than yourself.")
    if player == state.room.owner:
        raise Refusal(ErrorCode.FORBIDDEN, "You are standing in for them: it is their room.")
    seated = (seat.player for _, seat in state.occupied())
    for person in (*seated, *state.queue, *state.room.banned, *state.room.muted):
        if person.id == player:
            return person
    if name := {**context.recent, **context.screens, **context.present}.get(player):
        return Person(player, name)
    raise Refusal(ErrorCode.NO_SUCH_PLAYER, "That player is not in this room.")


def _listed(people: tuple[Person, ...], person: Person, on_list: bool) -> tuple[Person, ...]:
    others = without(people, person.id)
    return (*others, person)[-MAX_LISTED:] if on_list else others


def _send_away(draft: Draft, person: Person, reason: str) -> None:
    state = draft.state
    draft.change(queue=without(state.queue, person.id))
    if state.room.admitted is not None:
        draft.change_room(admitted=tuple(p for p in state.room.admitted if p != person.id))
    if (index := state.seat_of(person.id)) is not None:
        vacate(draft, index, "removed")
    draft.evicted[person.id] = reason
