"""At a table: the commands that change it, chat, and what can be asked about it."""

from holecard.node import keys
from holecard.node.history import read_rounds
from holecard.node.live.commits import departed_in
from holecard.node.live.feed import no_such_table
from holecard.node.live.notices import read_state
from holecard.node.node import Node
from holecard.node.passwords import with_password_hashed
from holecard.node.qr import qr_rows
from holecard.node.visitor import Visitor
from holecard.table.door import check_may_chat
from holecard.table.hosting import check_is_host
from holecard.table.ledger import ledger_of
from holecard.table.retelling import events_of
from holecard.table.view import table_view
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.messages import Advice, History, Invite, LedgerReply, Ok, PastRound


async def change(_: Node, visitor: Visitor, command: TableCommand) -> Ok:
    reply = Ok(reply_to=command.id)
    await visitor.table_for(command).writer.command(visitor.person, command, visitor.receipt(reply))
    return reply


async def take_a_place(node: Node, visitor: Visitor, command: cmd.Sit | cmd.JoinQueue) -> Ok:
    """A place opens the door, so someone who is sent away meanwhile must not win one."""
    table, reply = visitor.table_for(command), Ok(reply_to=command.id)
    visitor.know_as(await node.sessions.keep(visitor.greeted))
    await table.writer.command(
        visitor.person, command, visitor.receipt(reply), check=lambda: visitor.table_for(command)
    )
    return reply


async def command_as_host(node: Node, visitor: Visitor, command: TableCommand) -> Ok:
    """A host may name someone who came in a moment ago, through any node."""
    table = visitor.table_for(command)
    await table.feed.refresh()
    check_is_host(table.state, visitor.person.id)
    await table.look_around()
    if isinstance(command, cmd.ChangeTable):
        visitor.allowance.spend("lookup")
        settings = await with_password_hashed(command.settings, visitor.allowance)
        command = command.model_copy(update={"settings": settings})
    return await change(node, visitor, command)


async def say(_: Node, visitor: Visitor, command: cmd.Say) -> Ok:
    table, reply = visitor.table_for(command), Ok(reply_to=command.id)
    visitor.allowance.spend("chat")
    if visitor in table.watchers.screens:
        raise Refusal(ErrorCode.FORBIDDEN, "A shared screen does not chat. Join as a person.")
    await table.feed.refresh()
    check_may_chat(table.state, visitor.person.id)
    await table.chat.say(visitor.person, command.text, visitor.receipt(reply))
    return reply


async def get_invite(_: Node, visitor: Visitor, command: cmd.GetInvite) -> Invite:
    table = visitor.table_for(command)
    visitor.allowance.spend("lookup")
    link = f"{visitor.base_url}/t/{table.id}"
    return Invite(reply_to=command.id, code=table.id, link=link, qr=qr_rows(link))


async def get_ledger(node: Node, visitor: Visitor, command: cmd.GetLedger) -> LedgerReply:
    table = visitor.table_for(command)
    visitor.allowance.spend("lookup")
    if table.state.house:
        raise Refusal(ErrorCode.FORBIDDEN, "Only a hosted room keeps a ledger.")
    # One read, so that someone who gets up just now is counted once.
    state, departed = await node.services.store.read(keys.state(table.id), keys.departed(table.id))
    if state is None:
        raise no_such_table()
    ledger = ledger_of(read_state(state.value), departed_in(departed))
    return LedgerReply(reply_to=command.id, **dict(ledger))


async def get_history(node: Node, visitor: Visitor, command: cmd.GetHistory) -> History:
    table, limit = visitor.table_for(command), command.limit
    visitor.allowance.spend("lookup")
    rounds = await read_rounds(
        node.services.store, table.id, before=command.before, limit=limit + 1
    )
    before = rounds[limit - 1].round if len(rounds) > limit else None
    return History(reply_to=command.id, rounds=rounds[:limit], before=before)


async def get_round(node: Node, visitor: Visitor, command: cmd.GetRound) -> PastRound:
    table, number = visitor.table_for(command), command.round
    visitor.allowance.spend("lookup")
    await table.feed.refresh()
    state = table.state
    if number > state.round:
        raise Refusal(ErrorCode.NO_SUCH_ROUND, f"Round {number} has not been played yet.")
    earlier = await read_rounds(node.services.store, table.id, before=number + 1, limit=1)
    if earlier and earlier[0].round == number:
        return PastRound(reply_to=command.id, record=earlier[0], events=events_of(earlier[0]))
    if number == state.round:
        why = "is not over yet"
    elif earlier:
        why = "was never dealt"
    else:
        kept = node.services.tuning.history_rounds
        why = f"was never dealt, or is older than the {kept:,} rounds that a table keeps"
    raise Refusal(ErrorCode.NO_SUCH_ROUND, f"Round {number} {why}.")


async def get_advice(node: Node, visitor: Visitor, command: cmd.GetAdvice) -> Advice:
    table, player = visitor.table_for(command), visitor.person.id
    visitor.allowance.spend("lookup")
    view = table_view(table.state)
    # Without a wait, a question that is sent just before the move is heard before the move lands.
    if view.turn is None or view.turn.turn != command.turn or not view.settings.coach:
        await table.feed.refresh()
        view = table_view(table.state)
    seat = table.state.seat_of(player)
    if not view.settings.coach:
        raise Refusal(ErrorCode.FORBIDDEN, "The host has turned the coach off in this room.")
    if seat is None:
        raise Refusal(ErrorCode.NOT_SEATED, "The coach advises seated players.")
    if view.turn is None or view.turn.turn != command.turn:
        raise Refusal(ErrorCode.STALE, "That turn is over.")
    if view.turn.seat != seat:
        raise Refusal(ErrorCode.NOT_YOUR_TURN, "The coach advises on your own turn.")
    values = await node.services.advisor.advise(view)
    best = max(values, key=values.__getitem__)
    return Advice(reply_to=command.id, turn=command.turn, best=best, values=values)
