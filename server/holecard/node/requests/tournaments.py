"""Creating, entering, running and watching tournaments."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from holecard import wire
from holecard.node.players.profiles import with_tournament
from holecard.node.requests import passwords
from holecard.node.requests.reading import invite_to
from holecard.node.requests.request import Request
from holecard.node.storage.history import read_stacks
from holecard.node.storage.keys import TableKeys, TournamentKeys
from holecard.node.tournaments.registry import LiveTournament
from holecard.node.tournaments.replica import TournamentReplica
from holecard.node.tournaments.watchers import Page
from holecard.store.interface import Commit, StoreUnavailable
from holecard.tournament import view
from holecard.tournament.decide import GUEST_COMMANDS, check_is_organiser, decide
from holecard.tournament.opening import open_tournament, repeat_of
from holecard.tournament.progress import Moment
from holecard.tournament.standings import standings_csv
from holecard.tournament.state import CODE_LENGTH, CODE_PREFIX, Tournament
from holecard_protocol import commands as cmd
from holecard_protocol.commands.tournaments import TournamentCommand
from holecard_protocol.errors import Refusal
from holecard_protocol.features import features_of
from holecard_protocol.refusals import Reason
from holecard_protocol.units import MAX_SEATS


async def create(request: Request, command: cmd.CreateTournament) -> bytes:
    """The code is reserved in the player's partition first, so that a resend finds the same one."""
    node, session = request.node, request.session
    state: Tournament | None = None

    async def drafted(code: str) -> Tournament:
        settings = await passwords.with_password_hashed(command.settings, session.allowance)
        return open_tournament(
            code, session.person, command.model_copy(update={"settings": settings})
        )

    async def reserve() -> tuple[Commit, bytes]:
        nonlocal state
        node.services.site.check_may_host(session.greeted.approved)
        request.check_name(command.name)
        with session.spending("room"):
            state = await drafted(code := await _unused_code(request))
            commit, _ = await node.profiles.draft(
                session.greeted, lambda p: with_tournament(p, code)
            )
        return commit, _created(command, code)

    await session.know_as(await node.profiles.current(session.greeted))
    reply = await request.commit_once(reserve)
    if code := msgspec.json.decode(reply).get("tournament"):
        await _store_new(request, state if state and state.id == code else await drafted(code))
        node.devices.announce(session.person.id, None, session)
    return reply


async def repeat(request: Request, command: cmd.RepeatTournament) -> bytes:
    """The new one is stored first, so that `next` never names one that does not exist."""
    node, session = request.node, request.session
    live = await find_tournament(request, command.tournament)
    outcome: str | Refusal
    try:
        outcome = await _stored_repeat(request, live.replica.state)
    except Refusal as refusal:
        outcome = refusal  # It needs a receipt too, or a late copy could still take effect.

    def linked(state: Tournament, _: Moment) -> Tournament:
        if isinstance(outcome, Refusal):
            raise outcome
        return replace(state, next=state.next or outcome)

    receipt = request.receipt(live.replica.keys.receipt(session.person.id, command.id))
    reply = await live.writer.change(linked, receipt, lambda s: _created(command, s.next or ""))
    live.has_news.set()
    if code := msgspec.json.decode(reply).get("tournament"):
        await node.profiles.change(session.greeted, lambda p: with_tournament(p, code))
    return reply


async def change(request: Request, command: TournamentCommand) -> bytes:
    node, session = request.node, request.session
    live = await find_tournament(request, command.tournament)
    if isinstance(command, cmd.EnterTournament):
        state = live.replica.state
        await _check_password(request, state, command.password)
        session.check_can_follow(features_of(state.rules) | {"tournaments"})
        entering = node.profiles.change(session.greeted, lambda p: with_tournament(p, state.id))
        await session.know_as(await entering)
    session.allowance.spend("lookup")
    who = session.person

    def decided(state: Tournament, at: Moment) -> Tournament:
        if isinstance(command, cmd.RenameEntrant):
            request.check_name(command.name)
        return decide(state, who, command, at)

    receipt = request.receipt(live.replica.keys.receipt(who.id, command.id))
    reply = await live.writer.change(decided, receipt, lambda _: request.ok())
    if type(command) not in GUEST_COMMANDS:
        # The command has taken effect. What this leaves undone is done within a second.
        with suppress(StoreUnavailable, Refusal):
            await live.director.direct()
        live.has_news.set()
    return reply


async def get(request: Request, command: cmd.GetTournament) -> bytes:
    session = request.session
    live = await find_tournament(request, command.tournament)
    await _check_password(request, live.replica.state, command.password)
    page, shown = Page(int(command.cursor or 0), command.rows), live.replica.view()
    request.node.tournaments.watch(session, live if command.watch else None)
    if command.watch:
        live.watchers.add(session, page, shown)
    return view.message(command.id, shown.page(*page), shown.own_part(session.person.id))


async def get_invite(request: Request, command: cmd.GetTournamentInvite) -> wire.Invite:
    request.session.allowance.spend("lookup")
    state = (await find_tournament(request, command.tournament)).replica.state
    await _check_password(request, state, command.password)
    return invite_to(request, state.id)


async def get_results(request: Request, command: cmd.GetTournamentResults) -> bytes:
    request.session.allowance.spend("lookup")
    live = await find_tournament(request, command.tournament)
    await _check_password(request, live.replica.state, command.password)
    state, shown = live.replica.state, live.replica.view()
    if state.stage != "over":
        raise Reason.TOURNAMENT_NOT_OVER()
    if live.results[0] is not shown:
        leaders = [await _history_of(request, state, row) for row in shown.standings[:MAX_SEATS]]
        fields = {"leaders": leaders, "csv": standings_csv(shown.standings)}
        live.results = shown, wire.to_json(fields)
    return request.reply_with(b"tournament_results", live.results[1])


async def _history_of(request: Request, state: Tournament, row: wire.Standing) -> wire.ChipHistory:
    store, id, start = request.node.services.store, row.player.id, state.settings.starting_stack
    first = TableKeys(state.table_id(state.entrants[id].table))
    qualifying, final = [start, *await read_stacks(store, first, id)], []
    if row.finalist and state.final_table:
        final = [start, *await read_stacks(store, TableKeys(state.final_table), id)]
    return wire.ChipHistory(player=row.player, qualifying=qualifying, final=final)


async def find_tournament(request: Request, code: str) -> LiveTournament:
    try:
        live = await request.node.tournaments.get(code)
    except Refusal:
        request.session.allowance.spend("guess")
        raise
    if not live.replica.state.has_member(request.session.person.id):
        request.session.check_has_guesses()
    return live


async def _check_password(request: Request, state: Tournament, password: str | None) -> None:
    if state.password_hash and not state.has_member(request.session.person.id):
        await passwords.check(password, state.password_hash, request.session.allowance)


async def _unused_code(request: Request) -> str:
    services = request.node.services
    while True:
        code = CODE_PREFIX + services.new_code(CODE_LENGTH - len(CODE_PREFIX))
        if not any(await services.store.read(TournamentKeys(code).head)):
            return code


async def _stored_repeat(request: Request, old: Tournament) -> str:
    check_is_organiser(old, request.session.person.id)
    if old.next:
        return old.next
    request.node.services.site.check_may_host(request.session.greeted.approved)
    with request.session.spending("room"):
        await _store_new(request, repeat_of(old, code := await _unused_code(request)))
    return code


async def _store_new(request: Request, state: Tournament) -> None:
    """It changes nothing if an earlier copy of the command has stored it."""
    services = request.node.services
    await services.store.commit(TournamentReplica(services, state.id).commit_of(state))


def _created(command: cmd.CreateTournament | cmd.RepeatTournament, code: str) -> bytes:
    return wire.to_json(wire.TournamentCreated(reply_to=command.id, tournament=code))
