"""Who may come in, and who is host as people come and go."""

from holecard.table.draft import Draft
from holecard.table.hosting import make_host
from holecard.table.signals import Arrival, RollCall
from holecard.table.state import Person, TableState, includes
from holecard.table.timeouts import DAY
from holecard_protocol import events as ev
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import PlayerId


def belongs(state: TableState, player: PlayerId) -> bool:
    """Such a player comes back in without a password, also through a locked door."""
    room = state.room
    return (
        player == room.owner
        or (room.host is not None and player == room.host.id)
        or any(seat.player.id == player and not seat.leaving for _, seat in state.occupied())
        or includes(state.queue, player)
    )


def check_open_to(state: TableState, player: PlayerId) -> None:
    if state.closed:
        raise Refusal(ErrorCode.NO_SUCH_TABLE, "This table was closed. Find another in the lobby.")
    if state.room.banned and includes(state.room.banned, player):
        raise Refusal(ErrorCode.BANNED, "The host has banned you from this room.")


def check_may_join(state: TableState, player: PlayerId) -> None:
    check_open_to(state, player)
    admitted = state.room.admitted
    if admitted is not None and player not in admitted and not belongs(state, player):
        raise Refusal(ErrorCode.LOCKED, "This room is locked. Ask the host to unlock it.")


def check_may_chat(state: TableState, player: PlayerId) -> None:
    check_open_to(state, player)
    if includes(state.room.muted, player):
        raise Refusal(ErrorCode.MUTED, "The host has muted you in this room.")


def expected(state: TableState) -> set[PlayerId]:
    """Those whose absence changes something."""
    host = [state.room.host] if state.room.host else []
    return {person.id for person in (*host, *state.queue)}


def arrive(draft: Draft, signal: Arrival) -> None:
    # Noting every visit would make a crowd's coming and going commit.
    if draft.state.dormant or draft.now - draft.state.used_at > DAY:
        draft.change(dormant=False, used_at=draft.now)
    if signal.person:
        _rename(draft, signal.person)
        _return_role(draft, signal.person)


def call_roll(draft: Draft, signal: RollCall) -> None:
    state, present = draft.state, draft.context.present
    draft.change(queue=tuple(person for person in state.queue if person.id not in signal.absent))
    owner = state.room.owner
    if owner and owner in present:
        _return_role(draft, Person(owner, present[owner]))
    elif state.room.host and state.room.host.id in signal.absent:
        for _, seat in state.occupied():
            if seat.player.id in present and not seat.leaving:
                make_host(draft, seat.player, "absent")
                return


def _return_role(draft: Draft, person: Person) -> None:
    room = draft.state.room
    if person.id == room.owner and room.host and room.host.id != person.id:
        make_host(draft, person, "returned")


def _rename(draft: Draft, person: Person) -> None:
    index = draft.state.seat_of(person.id)
    if index is not None and draft.seat(index).player != person:
        draft.change_seat(index, player=person)
        draft.events.append(ev.SeatRenamed(seat=index, player=person.view()))
    queue = draft.state.queue
    draft.change(queue=tuple(person if other.id == person.id else other for other in queue))
