"""Who the player is: hello, their name, their bankroll and rooms, and moving to another device."""

import hmac
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from holecard import __version__, wire
from holecard.node.players import profiles
from holecard.node.requests.qr import qr_rows
from holecard.node.requests.request import Request
from holecard.node.services import code_of
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.keys import TournamentKeys
from holecard.node.storage.tables import read_states
from holecard.store.interface import Commit
from holecard.table.state import Person, TableState, includes
from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES

_TRANSFER_CODE_LENGTH = 8


async def hello(request: Request, command: cmd.Hello) -> wire.Welcome:
    node, session = request.node, request.session
    identity = await _identify(request, command)
    about_me = await _about(request, identity.person)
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
    now = node.services.clock.now()
    return wire.Welcome(
        **about_me, token=identity.token, now=now, features=list(FEATURES), version=__version__
    )


def ping(request: Request) -> bytes:
    table, now = request.session.table, request.node.services.clock.now()
    seq = table.state.seq if table else None
    return wire.to_json(wire.Pong(reply_to=request.command.id, now=now, seq=seq))


async def get_profile(request: Request, _: cmd.GetProfile) -> wire.Profile:
    session = request.session
    await session.know_as(await request.node.profiles.current(session.greeted))
    return wire.Profile(**await _about(request, session.person))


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


async def create_transfer_code(request: Request, command: cmd.CreateTransferCode) -> object:
    """The receipt keeps the reply without its code, which follows from the sender's token."""
    node, session, services = request.node, request.session, request.node.services

    async def reserve() -> tuple[Commit, bytes]:
        session.allowance.spend("lookup")
        commit, profile = await node.profiles.draft(session.greeted, lambda same: same)
        profiles.check_room_for_a_device(profile)
        at = services.clock.now() + profiles.TRANSFER_LIFE
        blank = wire.TransferCode(reply_to=command.id, code="", link="", qr=[], expires_at=at)
        return commit, wire.to_json(blank)

    kept = await request.commit_once(reserve)
    reply = msgspec.json.decode(kept)
    if reply.get("code") != "":
        return kept  # Format 1 kept the code too. Or another command had this id.
    secret = hmac.digest(session.greeted.token.encode(), kept, "sha256")
    code, life = code_of(secret, _TRANSFER_CODE_LENGTH), reply["expires_at"] - services.clock.now()
    await node.profiles.offer_transfer(session.person.id, code, life)
    # In the fragment, the code reaches no proxy's log.
    link = f"{session.base_url}/#transfer={code}"
    return reply | {"code": code, "link": link, "qr": qr_rows(link)}


async def _identify(request: Request, command: cmd.Hello) -> profiles.Identity:
    session, known = request.session, request.node.profiles
    if command.transfer_code is not None:
        with session.spending("guess"):
            identity = await known.redeem(command.transfer_code, command.id)
        session.allowance.refund("guess")
        return identity
    if command.token is not None:
        return await known.resume(command.token, command.name)
    with session.spending("session"):
        return await known.create(command.name)


async def _about(request: Request, person: Person) -> dict[str, Any]:
    balance, stack = await request.node.wallets.balance(person.id), None
    if balance.seated_at:
        # A broken table must not keep its players from saying hello.
        (state,) = await read_states(request.node.services.store, [balance.seated_at])
        if isinstance(state, TableState) and (player := state.players.get(person.id)):
            stack = player.stack + (0 if state.play else state.on_felt(person.id))
    chips = {"bankroll": balance.bankroll, "seated_at": balance.seated_at, "seated_stack": stack}
    return {"reply_to": request.command.id, "player": person.view(), **chips}
