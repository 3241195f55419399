"""Finding somewhere to play: the lobby, a free seat, a new room, the odds of a set of rules."""

import asyncio

import msgspec

from holecard import wire
from holecard.node.lobby.listing import Query
from holecard.node.players.profiles import as_regular, with_visit
from holecard.node.requests.changing import check_naming_and_listing, unsupported_seat
from holecard.node.requests.passwords import with_password_hashed
from holecard.node.requests.request import Request
from holecard.node.storage.keys import PlayerKeys, TableKeys
from holecard.node.storage.tables import read_states
from holecard.store.interface import Commit
from holecard.table.opening import open_room
from holecard.table.state import TableState
from holecard_protocol import commands as cmd
from holecard_protocol.features import features_of
from holecard_protocol.units import TableId

_ROOM_CODE_LENGTH = 6


async def list_tables(request: Request, command: cmd.ListTables) -> wire.Tables:
    lobby, session = request.node.lobby, request.session
    session.allowance.spend("lookup")
    lobby.unwatch(session)
    query = Query(command.cursor or "", session.features)
    rows, cursor = await lobby.page(query)
    if command.watch:
        lobby.watch(session, query, rows, cursor)
    return wire.Tables(reply_to=command.id, tables=rows, cursor=cursor)


async def find_table(request: Request, command: cmd.FindTable) -> wire.TableFound:
    node, player = request.node, request.session.person.id
    request.session.allowance.spend("lookup")
    table = (await node.wallets.balance(player)).seated_at
    if table is None or await unsupported_seat(request):
        kind = node.house.kind_for(command.kind, command.preset, request.session.features)
        request.session.check_can_follow(features_of(kind.rules))
        table = await node.house.find(kind, player)
    return wire.TableFound(reply_to=command.id, table=table)


async def create_table(request: Request, command: cmd.CreateTable) -> bytes:
    """The code is reserved in the player's partition first, so that a resend finds the same one."""
    node, session, services = request.node, request.session, request.node.services
    player = session.person.id
    state: TableState | None = None

    async def drafted(code: TableId) -> TableState:
        settings = await with_password_hashed(command.settings, session.allowance)
        # A name from before the site refused it must not reach the lobby as "NAME's table".
        name = command.name or (code if services.site.refuses(session.person.name) else None)
        hashed = command.model_copy(update={"settings": settings, "name": name})
        return open_room(code, session.person, hashed, services.context())

    async def reserve() -> tuple[Commit, bytes]:
        nonlocal state
        services.site.check_may_host(session.greeted.approved)
        check_naming_and_listing(request, command)
        with session.spending("room"):
            while any(
                await read_states(services.store, [code := services.new_code(_ROOM_CODE_LENGTH)])
            ):
                pass
            state, now = await drafted(code), services.clock.now()
            commit, _ = await node.profiles.draft(
                session.greeted, lambda profile: with_visit(as_regular(profile), code, now)
            )
        return commit, wire.to_json(wire.TableCreated(reply_to=command.id, table=code))

    await session.know_as(await node.profiles.current(session.greeted))
    while True:
        reply = await request.commit_once(reserve)
        if (code := msgspec.json.decode(reply).get("table")) is None:
            return reply  # Another command had this id.
        receipt = request.receipt(TableKeys(code).receipt(player, command.id))
        room = state if state and state.id == code else await drafted(code)
        receipt.check_age(asyncio.get_running_loop().time())
        is_ours = await node.tables.create(room, [receipt.put(reply)])
        if is_ours or node.is_just_upgraded or any(await services.store.read(receipt.key)):
            node.devices.announce(player, None, session)
            return reply
        # Someone else drew the same code at the same moment.
        own = PlayerKeys(player)
        await services.store.commit(Commit(own.partition, deletes=[own.receipt(command.id)]))


async def get_odds(request: Request, command: cmd.GetOdds) -> wire.OddsReply:
    request.session.allowance.spend("lookup")
    rules = command.rules.resolve()
    odds = await request.node.services.advisor.odds(rules)
    return wire.OddsReply(reply_to=command.id, rules=rules, **dict(odds))
