"""What can be asked about the table that a connection has joined."""

from holecard import wire
from holecard.game.counting import count_of
from holecard.game.shoe import new_shoe
from holecard.node.requests.qr import qr_rows
from holecard.node.requests.request import Request
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.history import read_rounds
from holecard.node.tables.table import LiveTable
from holecard.table.past_round import events_of
from holecard.table.view import view_for_turn
from holecard_protocol import commands as cmd
from holecard_protocol.errors import Refusal
from holecard_protocol.features import features_of
from holecard_protocol.refusals import Reason

_HOST_ACTS_A_PAGE = 100


async def get_invite(request: Request, _: cmd.GetInvite) -> wire.Invite:
    return invite_to(request, table_for_lookup(request).id)


async def get_ledger(request: Request, _: cmd.GetLedger) -> bytes:
    table = await room_for_lookup(request)
    return request.reply_with(b"ledger", table.ledger_json())


async def get_history(request: Request, command: cmd.GetHistory) -> wire.History:
    store, table, limit = request.node.services.store, table_for_lookup(request), command.limit
    rounds, has_more = await read_rounds(store, table.replica.keys, command.before, limit)
    before = rounds[-1].round if has_more else None
    features = request.session.features
    readable = [each for each in rounds if features_of(each.rules.resolve()) <= features]
    return wire.History(reply_to=command.id, rounds=readable, before=before)


async def get_host_log(request: Request, command: cmd.GetHostLog) -> wire.HostLog:
    store, log = request.node.services.store, table_for_lookup(request).replica.keys.host_log
    stored = await store.read_log(log, before=command.before, limit=_HOST_ACTS_A_PAGE + 1)
    acts, before = [*map(formats.HOST_ACT.decode, stored)], None
    if len(acts) > _HOST_ACTS_A_PAGE:
        # The acts of one update stay on one page.
        before = acts[-1].seq + 1
        acts = [act for act in acts if act.seq >= before]
    views = [wire.HostAct(**wire.fields_of(act)) for act in acts]
    return wire.HostLog(reply_to=command.id, acts=views, before=before)


async def get_round(request: Request, command: cmd.GetRound) -> wire.PastRound:
    services, table, number = request.node.services, table_for_lookup(request), command.round
    await table.replica.refresh()
    latest = table.state.round
    if number > latest:
        raise Reason.ROUND_NOT_PLAYED(round=number)
    earlier, _ = await read_rounds(services.store, table.replica.keys, number + 1, 1)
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
    table = table_for_lookup(request)
    # Refresh only if needed: during that wait, the move that follows the question could land.
    is_open = any(turn.number == command.turn for turn in table.state.turns)
    if not (is_open and table.state.settings.coach):
        await table.replica.refresh()
    state, player = table.state, request.session.person.id
    seat = next((turn.seat for turn in state.turns if turn.number == command.turn), None)
    if not state.settings.coach:
        raise Reason.COACH_OFF()
    if player not in state.players:
        raise Reason.COACH_NEEDS_A_SEAT()
    if seat is None:
        raise Reason.TURN_OVER()
    if seat not in state.seats_of(player):
        raise Reason.COACH_ON_YOUR_TURN()
    values = await request.node.services.advisor.advise(view_for_turn(state, command.turn))
    best = max(values, key=values.__getitem__)
    return wire.Advice(reply_to=command.id, turn=command.turn, best=best, values=values)


async def get_count(request: Request, command: cmd.GetCount) -> wire.Count:
    table = table_for_lookup(request)
    await table.replica.refresh()
    state = table.state
    if not state.settings.coach:
        raise Reason.COACH_OFF()
    hole_card = state.play.dealer[1] if state.play and state.round_in_play else None
    count = count_of(state.shoe or new_shoe(state.rules.decks, b""), hole_card)
    return wire.Count(reply_to=command.id, seq=state.seq, **count._asdict())


def table_for_lookup(request: Request) -> LiveTable:
    table = request.table()
    request.session.allowance.spend("lookup")
    return table


async def room_for_lookup(request: Request) -> LiveTable:
    """Caught up with the store."""
    table = table_for_lookup(request)
    if table.state.house:
        raise Reason.NO_LEDGER()
    await table.replica.refresh()
    return table


def invite_to(request: Request, code: str) -> wire.Invite:
    link = f"{request.session.base_url}/t/{code}"
    return wire.Invite(reply_to=request.command.id, code=code, link=link, qr=qr_rows(link))
