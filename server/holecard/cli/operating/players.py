"""What the operator does about players."""

import unicodedata
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from holecard.cli.operating import tables
from holecard.cli.operating.overview import Overview
from holecard.cli.operating.store_access import CannotDo
from holecard.node.node import Node
from holecard.node.operator.address_bans import ban_address
from holecard.node.operator.log import log_act
from holecard.node.operator.reports import read_reports
from holecard.node.players.profiles import Edit, as_regular, with_visit
from holecard.node.privacy import places
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.formats import Profile
from holecard.node.storage.tables import attendance_in, read_chat, read_states
from holecard.table import signals as sig
from holecard.table.state import Person, TableState, includes
from holecard.table.timeouts import DAY, NEVER
from holecard_protocol.units import Millis, PlayerId, TableId

_ADDRESS_AGE = 7 * DAY
"""One that the player has not used for so long is probably someone else's by now."""


class PlayerOverview(Struct, frozen=True, kw_only=True):
    id: PlayerId
    name: str
    seen_at: Millis | None
    devices: int
    approved: bool
    muted_until: Millis | None
    banned_until: Millis | None
    tables: list[TableId]
    """The last ones that they joined, the latest first."""


async def find(node: Node, typed: str) -> list[PlayerOverview]:
    """By id, or by a part of a name in any table, tournament or report. The last seen first."""
    wanted, found = _folded(typed), {plain_id(typed)}
    if await node.profiles.read(plain_id(typed)) is None:
        async for people in _people_of_each_place(node):
            found.update(person.id for person in people if wanted in _folded(person.name))
    profiles = {id: await node.profiles.read(id) for id in sorted(found)}
    overviews = (
        _overview(node, id, each) for id, each in profiles.items() if each and not each.deleted
    )
    return sorted(overviews, key=lambda player: -(player.seen_at or 0))


async def rename(node: Node, typed: str, name: str) -> PlayerOverview:
    id, _ = await read_player(node, typed)
    await node.renamings.begin(id, name)
    player = await _change(node, id, lambda old: replace(old, name=name), "rename")
    await rename_everywhere(node, id)
    return player


async def rename_everywhere(node: Node, id: PlayerId) -> None:
    if unreadable := await node.renamings.go_on_now(id):
        places = ", ".join(sorted(unreadable))
        raise CannotDo(f"The name is gone, except from what could not be read: {places}.")


async def approve(node: Node, typed: str, *, lift: bool) -> PlayerOverview:
    action = "withdraw_approval" if lift else "approve"
    return await _change(node, typed, lambda old: replace(old, approved=not lift), action)


async def mute(node: Node, typed: str, span: Millis | None) -> PlayerOverview:
    """A span of None is for good, and one of 0 lifts it."""
    until = _until(node, span)
    action = "mute" if until else "unmute"
    return await _change(node, typed, lambda old: replace(old, muted_until=until), action, span)


async def ban(
    node: Node, typed: str, span: Millis | None, address_span: Millis | None
) -> PlayerOverview:
    id, profile = await read_player(node, typed, even_if_deleted=bool(address_span) or span == 0)
    until = _until(node, span)
    if address_span:
        await _ban_addresses(node, id, profile, address_span)
    elif not until:
        for address in {device.address_hash for device in profile.devices}:
            await ban_address(node.services, address, id, 0)
    if profile.deleted:
        if not until:
            await log_act(node.services, "unban", id)
        return _overview(node, id, replace(profile, devices=(), banned_until=until))
    action = "ban" if until else "unban"
    player = await _change(node, id, lambda old: replace(old, banned_until=until), action, span)
    if until:
        await _free_places(node, Person(id, profile.name), [table for table, _ in profile.visits])
    return player


async def give_room(node: Node, typed_room: str, typed_player: str) -> Overview:
    room, now = await tables.find_room(node, typed_room), node.services.clock.now()
    id, profile = await read_player(node, typed_player)
    # As a visit, the room shows in their lobby.
    await node.profiles.edit(id, lambda old: with_visit(as_regular(old), room.id, now))
    await node.recalls.recall_player(id)
    return await tables.act(node, room, sig.OperatorGives(Person(id, profile.name)), "give", id)


async def read_player(
    node: Node, typed: str, *, even_if_deleted: bool = False
) -> tuple[PlayerId, Profile]:
    profile = await node.profiles.read(id := plain_id(typed))
    if profile is None or (profile.deleted and not even_if_deleted):
        raise no_such_player(id)
    return id, profile


async def _change(
    node: Node, typed: str, edit: Edit, action: str, span: Millis | None = None
) -> PlayerOverview:
    id, _ = await read_player(node, typed)
    # A new guest is forgotten after a day, and a ban must not be.
    if (profile := await node.profiles.edit(id, lambda old: as_regular(edit(old)))) is None:
        raise no_such_player(id)
    await node.recalls.recall_player(id)
    await log_act(node.services, action, id, _in_minutes(span) if span else None)
    return _overview(node, id, profile)


async def _ban_addresses(node: Node, id: PlayerId, profile: Profile, span: Millis) -> None:
    services, latest = node.services, max((d.seen_at or 0 for d in profile.devices), default=0)
    recent = (each for each in profile.devices if (each.seen_at or 0) > latest - _ADDRESS_AGE)
    if not (addresses := {device.address_hash for device in recent if device.address_hash}):
        raise CannotDo(f"No address is known for {id}. Ban them without --address-for.")
    for address in addresses:
        await ban_address(services, address, id, span)
    await log_act(services, "ban_address", id, _in_minutes(span))


async def _free_places(node: Node, person: Person, visited: list[TableId]) -> None:
    for state in await read_states(node.services.store, visited):
        if isinstance(state, TableState) and (
            person.id in state.players or includes(state.queue, person.id)
        ):
            await tables.tell(node, state.id, sig.OperatorRemoves(person))


async def _people_of_each_place(node: Node) -> AsyncIterator[list[Person]]:
    store = node.services.store
    async for batch in tables.in_batches(node):
        for state in await read_states(store, batch):
            if isinstance(state, TableState):
                yield await _people_at(node, state)
    async for code in places.every(store, "tournament"):
        with suppress(UnreadableData):
            if found := await places.read_tournament(store, code):
                tournament, _ = found
                entrants = (entrant.person for entrant in tournament.entrants.values())
                yield [*tournament.organisers, *entrants]
    async for report in read_reports(store):
        yield [report.about, report.reporter]


async def _people_at(node: Node, state: TableState) -> list[Person]:
    store, table = node.services.store, keys.TableKeys(state.id)
    attendance, *pages = await store.read(table.attendance, *table.all_holdings())
    people = list(_named_in(state))
    for part in attendance_in(attendance, node.services.clock.now()).values():
        people += (Person(*each) for each in part.people.items())
    try:
        for page in filter(None, map(formats.HOLDINGS.read, pages)):
            people += (holding.person for holding in page.values())
        return people + [line.player for line in await read_chat(store, table)]
    except UnreadableData:
        return people  # One damaged room must not end the search.


def _named_in(state: TableState) -> Iterator[Person]:
    room = state.room
    yield from (player.person for player in state.players.values())
    yield from filter(None, (room.host, *room.co_hosts, *room.banned, *room.muted, *state.queue))


def _overview(node: Node, id: PlayerId, profile: Profile) -> PlayerOverview:
    now = node.services.clock.now()
    return PlayerOverview(
        id=id,
        name=profile.name,
        seen_at=max((device.seen_at or 0 for device in profile.devices), default=0) or None,
        devices=len(profile.devices),
        approved=profile.approved,
        muted_until=profile.muted_until if profile.muted_until > now else None,
        banned_until=profile.banned_until if profile.banned_until > now else None,
        tables=[table for table, _ in reversed(profile.visits)],
    )


def _until(node: Node, span: Millis | None) -> Millis:
    return NEVER if span is None else span and node.services.clock.now() + span


def _in_minutes(span: Millis) -> str:
    return f"{span // 60_000}m"


def plain_id(typed: str) -> PlayerId:
    return typed.strip().lower()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip()


def no_such_player(id: str) -> CannotDo:
    return CannotDo(f"There is no player {id}. `holecard players find NAME` gives a player's id.")
