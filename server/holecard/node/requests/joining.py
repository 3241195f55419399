"""Coming to a table, and leaving it."""

from holecard import wire
from holecard.node.players.profiles import with_visit
from holecard.node.requests import passwords
from holecard.node.requests.request import Request
from holecard.node.session import Session
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.keys import TournamentKeys
from holecard.node.tables.table import LiveTable
from holecard.store.interface import Store
from holecard.table import admission
from holecard.table.signals import Arrival
from holecard.table.state import Notice
from holecard.table.view import features_needed
from holecard.tournament.state import is_tournament_code
from holecard_protocol import commands as cmd
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.refusals import Reason


async def join(request: Request, command: cmd.Join) -> wire.Snapshot:
    try:
        async with request.node.tables.hold(command.table) as table:
            return await _enter(request, command, table)
    except Refusal as refusal:
        if refusal.code == ErrorCode.NO_SUCH_TABLE:
            request.session.allowance.spend("guess")
            if await _is_a_tournament(request, command.table):
                request.session.allowance.refund("guess")
                raise Reason.IS_A_TOURNAMENT() from None
        raise


async def leave(request: Request, command: cmd.Leave) -> bytes:
    if command.table is not None:
        request.table()
    request.session.stop_watching()
    return request.ok()


async def _enter(request: Request, command: cmd.Join, table: LiveTable) -> wire.Snapshot:
    node, session, now = request.node, request.session, request.node.services.clock.now()
    # A clock that an outage overlapped starts again before the snapshot shows it.
    await table.restart_clock_after_outage()
    was_inside = _is_inside(table, session)
    if not was_inside:
        await _check_entry(request, table, command)
    is_new_here = [visit[0] for visit in session.greeted.visits[-1:]] != [table.id]
    visiting = node.profiles.change(session.greeted, lambda old: with_visit(old, table.id, now))
    await session.know_as(await visiting)
    if is_new_here:
        node.devices.announce(session.person.id, table.id, session)
    person = session.person
    await table.writer.run(Arrival(None if command.display else person))
    notice = await _read_notice(node.services.store, table.replica.keys.notice(person.id))
    if was_inside and not _is_inside(table, session):
        # The host sent them away meanwhile.
        await _check_entry(request, table, command)

    # Nothing is awaited from here until the reply is sent, so no update can fall between the
    # snapshot and the first one that the connection gets.
    _check_access(table, session, command)
    node.lobby.unwatch(session)
    session.stop_watching()
    session.table = table
    table.attach(session, person, is_screen=command.display)
    return table.snapshot(command.id, "join", person.id, notice)


async def _read_notice(store: Store, key: str) -> Notice | None:
    try:
        return formats.NOTICE.read(*await store.read(key))
    except UnreadableData:
        return None  # A lost notice is no reason to keep the player out.


def _is_inside(table: LiveTable, session: Session) -> bool:
    return session.table is table or admission.belongs(table.state, session.person.id)


def _check_access(table: LiveTable, session: Session, command: cmd.Join) -> None:
    state, player = table.state, session.person.id
    if state.closed and command.review:
        admission.check_not_banned(state, player)
    elif session.table is table:
        admission.check_open_to(state, player)
    else:
        admission.check_may_join(state, player)
    session.check_can_follow(features_needed(state))


async def _check_entry(request: Request, table: LiveTable, command: cmd.Join) -> None:
    state, session, allowance = table.state, request.session, request.session.allowance
    if not state.settings.listed:
        session.check_has_guesses()
    _check_access(table, session, command)

    if state.room.password_hash and not await _is_in_its_tournament(request, table):
        await passwords.check(command.password, state.room.password_hash, allowance)


async def _is_in_its_tournament(request: Request, table: LiveTable) -> bool:
    if (part := table.state.tournament) is None:
        return False
    live = await request.node.tournaments.get(part.id)
    return live.replica.state.has_member(request.session.person.id)


async def _is_a_tournament(request: Request, code: str) -> bool:
    store = request.node.services.store
    return is_tournament_code(code) and any(await store.read(TournamentKeys(code).head))
