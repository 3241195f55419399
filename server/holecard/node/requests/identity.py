"""Who the player is: hello, their name, their bankroll and their rooms."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from holecard import __version__, wire
from holecard.node.players.profiles import Identity, hash_of
from holecard.node.players.signing_in import SignIn
from holecard.node.requests.request import Request
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.keys import TournamentKeys
from holecard.node.storage.tables import read_states
from holecard.store.interface import Commit
from holecard.table.state import TableState, includes
from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES

_ADDRESS_HASH_LENGTH = 16


async def hello(request: Request, command: cmd.Hello) -> wire.Welcome:
    node, session = request.node, request.session
    recalls = node.recalls.followed
    identity = await _identify(request, command)
    about_me = await _profile_fields(request, identity)
    features = frozenset(command.features or ()).intersection(FEATURES)
    if session.identity and (session.person.id, session.features) != (identity.person.id, features):
        node.dismiss(session)
    elif session.identity:
        await session.know_as(identity)
    node.devices.discard(session)
    session.identity, session.features = identity, features
    node.devices.add(session)
    if command.token and command.name:
        node.devices.announce(identity.person.id, None, session)
    if node.recalls.followed != recalls:
        # One of them may have been for this player, before the connection was known as theirs.
        node.tasks.start(node.devices.reload(session))
    return wire.Welcome(
        **about_me,
        token=identity.token,
        now=node.services.clock.now(),
        features=list(FEATURES),
        version=__version__,
        routed=bool(node.health.peers),
        announcement=node.announcements.view(),
    )


async def get_profile(request: Request, _: cmd.GetProfile) -> wire.Profile:
    session = request.session
    await session.know_as(await request.node.profiles.current(session.greeted))
    return wire.Profile(**await _profile_fields(request, session.greeted))


async def get_rooms(request: Request, command: cmd.GetRooms) -> wire.Rooms:
    request.session.allowance.spend("lookup")
    identity = await request.node.profiles.current(request.session.greeted)
    player, visits = identity.person.id, identity.visits[::-1]
    states = await read_states(request.node.services.store, [table for table, _ in visits])
    rooms = [
        wire.VisitedRoom(
            id=state.id,
            name=state.name,
            visited_at=at,
            own=state.room.owner == player,
            seated=player in state.players,
            closed=state.closed,
        )
        for (_, at), state in zip(visits, states, strict=True)
        if isinstance(state, TableState)
        and not (state.house or state.tournament or includes(state.room.banned, player))
    ]
    return wire.Rooms(reply_to=command.id, rooms=rooms, tournaments=await _tournaments_of(request))


async def _tournaments_of(request: Request) -> list[wire.VisitedTournament]:
    player, visited = request.session.person.id, []
    profile = await request.node.profiles.read(player)
    keys = [TournamentKeys(code).state for code in (profile.tournaments if profile else ())]
    for document in await request.node.services.store.read(*reversed(keys)):
        with suppress(UnreadableData):
            if (state := formats.TOURNAMENT.read(document)) and state.has_member(player):
                own, entered = includes(state.organisers, player), player in state.entrants
                visited.append(
                    wire.VisitedTournament(
                        id=state.id, name=state.name, stage=state.stage, own=own, entered=entered
                    )
                )
    return visited


async def set_name(request: Request, command: cmd.SetName) -> bytes:
    node, session = request.node, request.session

    async def rename() -> tuple[Commit, bytes]:
        session.allowance.spend("lookup")
        request.check_name(command.name)
        commit, _ = await node.profiles.draft(
            session.greeted, lambda old: replace(old, name=command.name)
        )
        return commit, request.ok()

    reply = await request.commit_once(rename)
    session.identity = await node.profiles.current(session.greeted)
    node.devices.announce(session.person.id, None, session)
    # The table is a second commit, which a command that is sent again may still have to make.
    if session.table:
        await session.table.rename(session.person)
    return reply


async def _identify(request: Request, command: cmd.Hello) -> Identity:
    node, session = request.node, request.session
    address_hash = hash_of(f"{node.store_id}:{session.address}")[:_ADDRESS_HASH_LENGTH]
    sign_in = SignIn(node.services, node.profiles, session.user_agent, address_hash)
    if command.recovery_key is not None or command.transfer_code is not None:
        with session.spending("guess"):
            identity = await (
                sign_in.with_transfer_code(command.transfer_code or "", command.id)
                if command.recovery_key is None
                else sign_in.with_recovery_key(command.recovery_key)
            )
        session.allowance.refund("guess")
        return identity
    if command.token is not None:
        # A program may give its name in every hello, and a newly refused word must not lock it out.
        name = None if node.services.site.refuses(command.name or "") else command.name
        return await sign_in.with_token(command.token, name)
    node.services.site.check_words(command.name or "")
    with session.spending("session"):
        return await sign_in.as_new_guest(command.name)


async def _profile_fields(request: Request, identity: Identity) -> dict[str, Any]:
    person = identity.person
    balance, stack = await request.node.wallets.balance(person.id), None
    if balance.seated_at:
        # A broken table must not keep its players from saying hello.
        (state,) = await read_states(request.node.services.store, [balance.seated_at])
        if isinstance(state, TableState) and (player := state.players.get(person.id)):
            stack = player.stack + (0 if state.play else state.on_felt(person.id))
    return {
        "reply_to": request.command.id,
        "player": person.view(),
        "bankroll": balance.bankroll,
        "seated_at": balance.seated_at,
        "seated_stack": stack,
        "site": request.node.services.site.view(identity.approved),
        "has_recovery_key": identity.has_recovery_key,
    }
