"""What can be asked about the table that a connection has joined."""

from holecard import wire
from holecard.node.requests.qr import qr_rows
from holecard.node.requests.request import Request
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.history import read_rounds
from holecard.node.tables.table import LiveTable
from holecard.table.past_round import events_of
from holecard.table.view import table_view
from holecard_protocol import commands as cmd
from holecard_protocol.errors import Refusal
from holecard_protocol.features import features_of
from holecard_protocol.refusals import Reason

_HOST_ACTS_A_PAGE = 100


async def get_invite(request: Request, command: cmd.GetInvite) -> wire.Invite:
    table = _table_for_lookup(request)
    link = f"{request.session.base_url}/t/{table.id}"
    return wire.Invite(reply_to=command.id, code=table.id, link=link, qr=qr_rows(link))


async def get_ledger(request: Request, command: cmd.GetLedger) -> bytes:
    table = _table_for_lookup(request)
    if table.state.house:
        raise Reason.NO_LEDGER()
    await table.replica.refresh()
    fields = table.ledger_json().removeprefix(b"{")
    return b'{"reply_to":%b,"type":"ledger",%b' % (wire.to_json(command.id), fields)


async def get_history(request: Request, command: cmd.GetHistory) -> wire.History:
    store, table, limit = request.node.services.store, _table_for_lookup(request), command.limit
    rounds = await read_rounds(store, table.replica.keys, before=command.before, limit=limit + 1)
    before = rounds[limit - 1].round if len(rounds) > limit else None
    features = request.session.features
    readable = [each for each in rounds[:limit] if features_of(each.rules.resolve()) <= features]
    return wire.History(reply_to=command.id, rounds=readable, before=before)


async def get_host_log(request: Request, command: cmd.GetHostLog) -> wire.HostLog:
    store, log = request.node.services.store, _table_for_lookup(request).replica.keys.host_log
    stored = await store.read_log(log, before=command.before, limit=_HOST_ACTS_A_PAGE + 1)
    acts, before = [*map(formats.HOST_ACT.decode, stored)], None
    if len(acts) > _HOST_ACTS_A_PAGE:
        # The acts of one update stay on one page.
        before = acts[-1].seq + 1
        acts = [act for act in acts if act.seq >= before]
    views = [wire.HostAct(**wire.fields_of(act)) for act in acts]
    return wire.HostLog(reply_to=command.id, acts=views, before=before)


async def get_round(request: Request, command: cmd.GetRound) -> wire.PastRound:
    services, table, number = request.node.services, _table_for_lookup(request), command.round
    await table.replica.refresh()
    latest = table.state.round
    if number > latest:
        raise Reason.ROUND_NOT_PLAYED(round=number)
    earlier = await read_rounds(services.store, table.replica.keys, before=number + 1, limit=1)
    if earlier and (record := earlier[0]).round == number:
        request.session.check_can_follow(features_of(record.rules.resolve()))
        try:
            return wire.PastRound(reply_to=command.id, record=record, events=events_of(record))
        except Refusal:
            raise UnreadableData("A round's record is damaged") from None
    if number == latest:
        raise Reason.ROUND_NOT_OVER(round=number)
    if earlier:
        raise Reason.ROUND_NOT_DEALT(round=number)
    raise Reason.ROUND_NOT_KEPT(round=number, kept=services.tuning.history_rounds)


async def get_advice(request: Request, command: cmd.GetAdvice) -> wire.Advice:
    table = _table_for_lookup(request)
    view = table_view(table.state)
    # Refresh only if needed: during that wait, the move that follows the question could land.
    if view.turn is None or view.turn.turn != command.turn or not view.settings.coach:
        await table.replica.refresh()
        view = table_view(table.state)
    seat = table.state.seat_of(request.session.person.id)
    if not view.settings.coach:
        raise Reason.COACH_OFF()
    if seat is None:
        raise Reason.COACH_NEEDS_A_SEAT()
    if view.turn is None or view.turn.turn != command.turn:
        raise Reason.TURN_OVER()
    if view.turn.seat != seat:
        raise Reason.COACH_ON_YOUR_TURN()
    values = await request.node.services.advisor.advise(view)
    best = max(values, key=values.__getitem__)
    return wire.Advice(reply_to=command.id, turn=command.turn, best=best, values=values)


def _table_for_lookup(request: Request) -> LiveTable:
    table = request.table()
    request.session.allowance.spend("lookup")
    return table
