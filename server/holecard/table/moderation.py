"""The host's powers over people: removing, banning, muting, locking and sharing the role."""

from holecard.table.backers import withdraw
from holecard.table.draft import Draft
from holecard.table.hosting import log, make_host
from holecard.table.seating import vacate
from holecard.table.state import Person, Room, includes, without
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.units import PlayerId

MAX_LISTED = 1000
"""Of the banned, and of the muted."""
MAX_ADMITTED = 5000
MAX_CO_HOSTS = 20


def remove_player(draft: Draft, host: Person, command: cmd.RemovePlayer) -> None:
    person = _other_person(draft, host, command.player)
    log(draft, host, "remove", person)
    evict(draft, person, "removed")
    draft.tell(person, "removed")


def ban_player(draft: Draft, host: Person, command: cmd.BanPlayer) -> None:
    person = _other_person(draft, host, command.player)
    log(draft, host, "ban" if command.banned else "unban", person)
    banned = _listed(draft.state.room.banned, person, command.banned, Reason.TOO_MANY_BANNED)
    draft.change_room(banned=banned)
    if command.banned:
        evict(draft, person, "banned")
        draft.tell(person, "removed")


def mute_player(draft: Draft, host: Person, command: cmd.MutePlayer) -> None:
    person = _other_person(draft, host, command.player)
    log(draft, host, "mute" if command.muted else "unmute", person)
    muted = _listed(draft.state.room.muted, person, command.muted, Reason.TOO_MANY_MUTED)
    draft.change_room(muted=muted)


def lock_table(draft: Draft, host: Person, command: cmd.LockTable) -> None:
    state = draft.state
    log(draft, host, "lock" if command.locked else "unlock")
    inside = [
        host.id,
        *(id for id, player in state.players.items() if state.is_staying(id) and not player.bot),
        *(person.id for person in state.queue),
        *draft.context.screens,
        *draft.context.present,
    ]
    admitted = tuple(dict.fromkeys(inside))
    if command.locked and len(admitted) > MAX_ADMITTED:
        raise Reason.TOO_MANY_TO_LOCK(most=MAX_ADMITTED)
    draft.change_room(admitted=admitted if command.locked else None)


def hand_over(draft: Draft, host: Person, command: cmd.HandOver) -> None:
    state = draft.state
    if not state.room.host or state.room.host.id != host.id:
        raise Reason.OWNER_ONLY()
    if not _is_a_person_here(draft, command.player):
        raise Reason.HAND_OVER_TO_A_PERSON()
    person = _other_person(draft, host, command.player, is_against_them=False)
    log(draft, host, "hand_over", person)
    make_host(draft, person, "handed_over")
    draft.change_room(muted=without(state.room.muted, person.id))
    # A stand-in passes on the role only; the owner gives the room away.
    if state.room.owner == host.id:
        is_away = person.id not in draft.context.present
        draft.change_room(owner=person.id, former_owner=host if is_away else None)
        draft.change_room(co_hosts=without(state.room.co_hosts, person.id))


def name_co_host(draft: Draft, host: Person, command: cmd.NameCoHost) -> None:
    room = draft.state.room
    if host.id != room.owner:
        raise Reason.OWNER_ONLY()
    person = _other_person(draft, host, command.player)
    co_hosts = without(room.co_hosts, person.id)
    if command.co_host:
        if not _is_a_person_here(draft, person.id):
            raise Reason.CO_HOST_IS_A_PERSON()
        if len(co_hosts) >= MAX_CO_HOSTS:
            raise Reason.TOO_MANY_CO_HOSTS(most=MAX_CO_HOSTS)
        co_hosts += (person,)
        draft.change_room(muted=without(room.muted, person.id))
    log(draft, host, "co_host" if command.co_host else "not_co_host", person)
    draft.change_room(co_hosts=co_hosts)


def check_outranks(room: Room, host: Person, player: PlayerId) -> None:
    if player == room.owner:
        raise Reason.OWNERS_ROOM()
    if host.id != room.owner and room.has_as_host(player):
        raise Reason.FELLOW_HOST()


def _is_a_person_here(draft: Draft, id: PlayerId) -> bool:
    player = draft.state.players.get(id)
    is_here = (player is not None and not player.bot) or id in draft.context.present
    return is_here and not includes(draft.state.room.banned, id)


def _other_person(
    draft: Draft, host: Person, player: PlayerId, *, is_against_them: bool = True
) -> Person:
    state, context = draft.state, draft.context
    if player == host.id:
        raise Reason.NOT_YOURSELF()
    if is_against_them or player == state.room.owner:
        check_outranks(state.room, host, player)
    seated, room = (each.person for each in state.players.values()), state.room
    for person in (*seated, *state.queue, *room.banned, *room.muted, *room.co_hosts):
        if person.id == player:
            return person
    for names in (context.present, context.screens, context.recent):
        if player in names:
            return Person(player, names[player])
    raise Reason.NOT_IN_ROOM()


def _listed(
    people: tuple[Person, ...], person: Person, on_list: bool, full: Reason
) -> tuple[Person, ...]:
    others = without(people, person.id)
    if on_list and len(others) >= MAX_LISTED:
        raise full(most=MAX_LISTED)
    return (*others, person) if on_list else others


def evict(draft: Draft, person: Person, reason: str) -> None:
    state = draft.state
    draft.change(queue=without(state.queue, person.id))
    draft.change_room(co_hosts=without(state.room.co_hosts, person.id))
    if state.room.admitted is not None:
        draft.change_room(admitted=tuple(p for p in state.room.admitted if p != person.id))
    vacate(draft, state.seats_of(person.id), "removed")
    withdraw(draft, person.id)
    draft.evicted += ((person.id, reason),)
