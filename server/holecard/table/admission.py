"""Who may come in, and who is host as people come and go."""

from holecard import wire
from holecard.table.betting import bring_back
from holecard.table.clocks import note_answered
from holecard.table.draft import Draft
from holecard.table.hosting import make_host
from holecard.table.signals import Absences, Arrival
from holecard.table.state import Person, TableState, includes, without
from holecard.table.timeouts import DAY
from holecard_protocol.refusals import Reason
from holecard_protocol.units import PlayerId


def belongs(state: TableState, player: PlayerId) -> bool:
    """Such a player comes back in without a password, also through a locked door."""
    room = state.room
    return (
        player == room.owner
        or room.has_as_host(player)
        or state.is_staying(player)
        or includes(state.queue, player)
    )


def check_open_to(state: TableState, player: PlayerId) -> None:
    if state.closed:
        raise Reason.TABLE_CLOSED()
    check_not_banned(state, player)


def check_not_banned(state: TableState, player: PlayerId) -> None:
    if state.room.banned and includes(state.room.banned, player):
        raise Reason.BANNED()


def check_may_join(state: TableState, player: PlayerId) -> None:
    check_open_to(state, player)
    admitted = state.room.admitted
    if admitted is not None and player not in admitted and not belongs(state, player):
        raise Reason.LOCKED()


def expected(state: TableState) -> set[PlayerId]:
    """Those whose absence changes something."""
    host = [state.room.host] if state.room.host else []
    return {person.id for person in (*host, *state.queue)}


def arrive(draft: Draft, signal: Arrival) -> None:
    # Once a day is enough. Otherwise every spectator's join would be a commit.
    if draft.state.dormant or draft.now - draft.state.used_at > DAY:
        draft.change(dormant=False, used_at=draft.now)
    if signal.person and draft.state.tournament:
        # Its players' names are the tournament's to change.
        _note_return(draft, signal.person.id)
    elif signal.person:
        _rename(draft, signal.person)
        _return_role(draft, signal.person)


def note_absences(draft: Draft, signal: Absences) -> None:
    state, present, room = draft.state, draft.context.present, draft.state.room
    for person in state.queue:
        if person.id in signal.absent:
            draft.change(queue=without(draft.state.queue, person.id))
            draft.tell(person, "lost_place")
    if room.owner and (name := present.get(room.owner) or draft.context.screens.get(room.owner)):
        _return_role(draft, Person(room.owner, name))
    elif room.host is None or room.host.id not in signal.absent:
        return
    elif room.former_owner:
        draft.change_room(owner=room.former_owner.id, former_owner=None)
        make_host(draft, room.former_owner, "returned")
    elif co_host := next((each for each in room.co_hosts if each.id in present), None):
        make_host(draft, co_host, "absent")
    elif state.settings.stand_in != "none":
        for _, seat in state.occupied():
            if seat.player in present and not seat.leaving:
                make_host(draft, state.players[seat.player].person, "absent")
                return


def _return_role(draft: Draft, person: Person) -> None:
    room = draft.state.room
    if person.id == room.owner and room.host:
        draft.change_room(former_owner=None)
        if room.host.id != person.id:
            make_host(draft, person, "returned")


def _note_return(draft: Draft, player: PlayerId) -> None:
    if player in draft.state.players:
        note_answered(draft, player)
        bring_back(draft, player)


def rename_player(draft: Draft, person: Person) -> None:
    player = draft.state.players.get(person.id)
    if player and player.person != person:
        draft.change_player(person.id, person=person)
        for index in draft.state.seats_of(person.id):
            draft.events.append(wire.SeatRenamed(seat=index, player=person.view()))


def _rename(draft: Draft, person: Person) -> None:
    rename_player(draft, person)
    draft.change(queue=_with_name(draft.state.queue, person))
    draft.change_room(co_hosts=_with_name(draft.state.room.co_hosts, person))


def _with_name(people: tuple[Person, ...], person: Person) -> tuple[Person, ...]:
    return tuple(person if other.id == person.id else other for other in people)
