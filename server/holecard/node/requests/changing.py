"""Commands that change a table. All end in `submit`; some need something looked up first."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from holecard.node.players.profiles import as_regular
from holecard.node.players.wallets import Loan
from holecard.node.requests.passwords import with_password_hashed
from holecard.node.requests.request import Request
from holecard.node.storage.history import find_in_nights
from holecard.node.storage.keys import PlayerKeys, TableKeys
from holecard.node.storage.receipts import RECEIPT_LIFE, Outcome, is_final
from holecard.node.storage.tables import read_states
from holecard.node.tables.batch import Change
from holecard.node.tables.table import LiveTable
from holecard.node.tables.writer import LoanChanged
from holecard.store.interface import Commit, as_future
from holecard.table.decide import GUEST_COMMANDS, HOST_COMMANDS
from holecard.table.hosting import check_is_host
from holecard.table.state import Person, TableState
from holecard.table.timeouts import NEVER
from holecard.table.view import features_needed
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.refusals import Reason
from holecard_protocol.units import TableId

_FOR_A_PLACE = (cmd.Sit, cmd.JoinQueue)
_NEED_NOTHING_FIRST = frozenset(GUEST_COMMANDS) - {*_FOR_A_PLACE, cmd.Say}


def table_if_ready(request: Request) -> LiveTable | None:
    """The command's table, if nothing has to be looked up before it is submitted there."""
    if type(request.command) in _NEED_NOTHING_FIRST and (table := request.joined_table()):
        return None if _receipts_elsewhere(request, table.id) else table
    return None


def submit(
    request: Request,
    table: LiveTable,
    done: Callable[[Outcome | Exception], None],
    loan: Loan | None = None,
    check: Callable[[], object] | None = None,
    lost: Person | None = None,
) -> None:
    command: Any = request.command
    who = request.session.greeted.person
    receipt = request.receipt(table.replica.keys.receipt(who.id, command.id))
    table.writer.submit(Change(command, who, done, request.ok(), receipt, loan, check, lost))


async def prepare_and_submit(request: Request, command: TableCommand) -> bytes:
    session, table = request.session, request.joined_table()
    if table is None:
        await session.know_as(await request.node.profiles.current(session.greeted))
    elif command.table is None:
        await _block_earlier_copies(request, table.id)
    if reply := await _earlier_reply(
        request, _receipts_elsewhere(request, table.id if table else None)
    ):
        return reply
    if table is None:
        if type(command) is cmd.LeaveSeat and await _leave_unsupported_seat(request, command.table):
            return request.ok()
        raise Reason.NOT_JOINED()
    try:
        return await _submit_when_prepared(request, table, command)
    except Refusal as refusal:
        # A refusal that left no receipt must not hide that an earlier copy took effect.
        if refusal.code in (ErrorCode.NOT_JOINED, ErrorCode.RATE_LIMITED):
            here = table.replica.keys.receipt(session.person.id, command.id)
            if reply := await _earlier_reply(request, [here]):
                await table.replica.refresh()
                return reply
        raise


async def _submit_when_prepared(request: Request, table: LiveTable, command: TableCommand) -> bytes:
    session = request.session
    check: Callable[[], object] | None = None
    if isinstance(command, _FOR_A_PLACE):
        # A seat lets its holder past the password, so someone who is sent away meanwhile gets none.
        check = request.table
        await session.know_as(await request.node.profiles.change(session.greeted, as_regular))
    elif isinstance(command, cmd.Say):
        session.allowance.spend("chat")
        check = partial(_check_may_say, request, table, command.text)
    elif type(command) in HOST_COMMANDS:
        check = await _prepare_for_host(request, table, command)
    lost = None
    if isinstance(command, cmd.GiveRow) and check is None:
        session.allowance.spend("lookup")
        lost = await find_in_nights(request.node.services.store, table.state, command.player)
    while True:
        loan = await _borrow(request, table) if isinstance(command, _FOR_A_PLACE) else None
        with suppress(LoanChanged):
            reply: bytes = await as_future(
                partial(submit, request, table, loan=loan, check=check, lost=lost)
            )
            if loan:
                request.node.devices.announce(session.person.id, table.id)
            return reply


def _check_may_say(request: Request, table: LiveTable, text: str) -> None:
    if request.session in table.connections.of_screens:
        raise Reason.SCREEN_CANNOT_CHAT()
    request.check_not_muted()
    request.node.services.site.check_chat(text)


def check_naming_and_listing(
    request: Request, command: cmd.CreateTable | cmd.ChangeTable, was: TableState | None = None
) -> None:
    """A form sends what it has not changed too, and that is not refused."""
    if not (was and was.name == command.name):
        request.check_name(command.name)
    if command.settings and command.settings.listed and not (was and was.settings.listed):
        request.node.services.site.check_may_list(request.session.greeted.approved)


async def _prepare_for_host(
    request: Request, table: LiveTable, command: TableCommand
) -> Callable[[], object] | None:
    """A host may name someone who came in a moment ago, through any node."""
    await table.replica.refresh()
    try:
        check_is_host(table.state, request.session.person.id)
    except Refusal as refusal:
        return _refusing(refusal)
    await table.presence.load()
    if isinstance(command, cmd.ChangeTable):
        request.session.allowance.spend("lookup")
        settings = await with_password_hashed(command.settings, request.session.allowance)
        request.command = command.model_copy(update={"settings": settings})
        return partial(check_naming_and_listing, request, command, table.state)
    if isinstance(command, cmd.GiveRow | cmd.HandOver | cmd.NameCoHost):
        # A spectator's profile lasts a day, and their new role or row must not go with it.
        receiver = command.to if isinstance(command, cmd.GiveRow) else command.player
        if receiver in table.presence.people:
            await request.node.profiles.edit(receiver, as_regular)
    return None


async def _borrow(request: Request, table: LiveTable) -> Loan | None:
    if not table.state.house:
        return None
    wallets, player = request.node.wallets, request.session.person.id
    loan = await wallets.lend(player, table.id)
    if loan.bankroll is None and await _leave_unsupported_seat(request, None):
        return await wallets.lend(player, table.id)
    return loan


async def unsupported_seat(request: Request) -> TableId | None:
    """The house table that holds the player's bankroll, if this connection could not join it."""
    table = (await request.node.wallets.balance(request.session.person.id)).seated_at
    (state,) = await read_states(request.node.services.store, [table]) if table else (None,)
    can_join = (
        not isinstance(state, TableState) or features_needed(state) <= request.session.features
    )
    return None if can_join else table


async def _leave_unsupported_seat(request: Request, named: TableId | None) -> bool:
    """So that a client can always get its bankroll back. A hand in play is not given up for it."""
    table, who = await unsupported_seat(request), request.session.person
    if table is None or named not in (None, table):
        return False
    async with request.node.tables.hold(table) as live:
        state = live.state
        if request.command.type == "leave_seat":
            await as_future(lambda done: submit(request, live, done))
        elif any(map(state.is_in_a_hand, state.seats_of(who.id))):
            return False
        else:
            await live.writer.run(cmd.LeaveSeat(id=request.command.id), who)
    return True


def _receipts_elsewhere(request: Request, here: TableId | None) -> list[str]:
    """Where else a first copy of the command may have left its receipt. Mostly nowhere."""
    command: Any = request.command
    node, identity = request.node, request.session.greeted
    keys = [PlayerKeys(identity.person.id).receipt(command.id)] if node.is_just_upgraded else []
    # A copy for another table was sent before the player came here, and is not resent for ever.
    if here and (
        len(identity.visits) == 1
        or dict(identity.visits).get(here, NEVER) < node.services.clock.now() - RECEIPT_LIFE
    ):
        return keys
    tables = [command.table] if command.table else dict(identity.visits)
    player = identity.person.id
    return [TableKeys(each).receipt(player, command.id) for each in tables if each != here] + keys


async def _block_earlier_copies(request: Request, here: TableId) -> None:
    """A first copy may still wait on a stalled node, for a table that the player has just left."""
    services, identity = request.node.services, request.session.greeted
    for (table, _), (_, left_at) in pairwise(identity.visits):
        if table != here and left_at > services.clock.now() - RECEIPT_LIFE:
            there = TableKeys(table)
            key = there.receipt(identity.person.id, request.command.id)
            refusal = request.receipt(key).put(Reason.NOT_JOINED())
            await services.store.commit(Commit(there.partition, [(key, None)], [refusal]))


async def _earlier_reply(request: Request, keys: list[str]) -> bytes | None:
    documents = await request.node.services.store.read(*keys) if keys else []
    for document in documents:
        if isinstance(outcome := request.receipt("").earlier_outcome(document), bytes):
            return outcome
        if outcome and is_final(outcome):
            raise outcome
    return None


def _refusing(refusal: Refusal) -> Callable[[], None]:
    """A refusal goes through the writer too, which gives it its receipt."""

    def check() -> None:
        raise refusal

    return check
