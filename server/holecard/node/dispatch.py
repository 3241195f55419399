"""Gives each command its handler, and exactly one reply whatever happens."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from holecard.node import keys
from holecard.node.codec import UnreadableData, to_frame
from holecard.node.node import Node
from holecard.node.receipts import AlreadyDone, forget_refusal, is_final, refuse_for_good
from holecard.node.requests import at_table, finding, identity, joining
from holecard.node.visitor import Visitor
from holecard.store.interface import StoreUnavailable
from holecard.table.decide import HOST_COMMANDS, SEAT_COMMANDS
from holecard_protocol import commands as cmd
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.messages import Error, Reply

log = logging.getLogger(__name__)

_Handler = Callable[[Node, Visitor, Any], Awaitable[Reply]]

_READS: dict[type, _Handler] = {
    cmd.Hello: identity.hello,
    cmd.Ping: identity.ping,
    cmd.GetProfile: identity.get_profile,
    cmd.ListTables: finding.list_tables,
    cmd.FindTable: finding.find_table,
    cmd.GetOdds: finding.get_odds,
    cmd.Join: joining.join,
    cmd.Leave: joining.leave,
    cmd.GetInvite: at_table.get_invite,
    cmd.GetLedger: at_table.get_ledger,
    cmd.GetHistory: at_table.get_history,
    cmd.GetRound: at_table.get_round,
    cmd.GetAdvice: at_table.get_advice,
}
_CHANGES: dict[type, _Handler] = {
    **dict.fromkeys(SEAT_COMMANDS, at_table.change),
    **dict.fromkeys(HOST_COMMANDS, at_table.command_as_host),
    cmd.Sit: at_table.take_a_place,
    cmd.JoinQueue: at_table.take_a_place,
    cmd.Say: at_table.say,
    cmd.SetName: identity.set_name,
    cmd.CreateTransferCode: identity.create_transfer_code,
    cmd.CreateTable: finding.create_table,
}
_HANDLERS = _READS | _CHANGES

# These wait for a computation, and a player's next move must not wait behind them.
_SLOW = (cmd.GetOdds, cmd.GetAdvice)
_MAX_SLOW_AT_ONCE = 4
_RETRIABLE_REFUSALS = 8


async def dispatch(node: Node, visitor: Visitor, command: cmd.Command) -> None:
    """Await it before the connection's next command, which keeps them in order."""
    if type(command) not in _SLOW:
        await _answer(node, visitor, command)
    elif visitor.slow_requests >= _MAX_SLOW_AT_ONCE:
        busy = Refusal(ErrorCode.RATE_LIMITED, "Wait for the answers that are being worked out.")
        refuse(node, visitor, command, busy)
    else:
        visitor.slow_requests += 1
        node.chores.start(_answer_in_background(node, visitor, command))


def refuse(node: Node, visitor: Visitor, command: cmd.Command, refusal: Refusal) -> None:
    visitor.send(to_frame(Error(reply_to=command.id, code=refusal.code, message=refusal.message)))
    node.services.metrics.commands.labels(command.type, refusal.code).inc()


async def _answer_in_background(node: Node, visitor: Visitor, command: cmd.Command) -> None:
    try:
        await _answer(node, visitor, command)
    finally:
        visitor.slow_requests -= 1


async def _answer(node: Node, visitor: Visitor, command: cmd.Command) -> None:
    try:
        reply = await _run(node, visitor, command)
    except Exception as error:
        refuse(node, visitor, command, _as_refusal(command, error))
    else:
        visitor.send(reply)
        node.services.metrics.commands.labels(command.type, "ok").inc()


async def _run(node: Node, visitor: Visitor, command: cmd.Command) -> bytes:
    player = "" if command.type == "hello" else visitor.person.id
    if type(command) not in _CHANGES:
        return to_frame(await _HANDLERS[type(command)](node, visitor, command))
    try:
        return await _change_once(node, visitor, command, keys.receipt(player, command.id))
    except Refusal as refusal:
        if is_final(refusal):
            visitor.refused = (*visitor.refused, command.id)[-_RETRIABLE_REFUSALS:]
        raise


async def _change_once(node: Node, visitor: Visitor, command: cmd.Command, receipt: str) -> bytes:
    store = node.services.store
    visitor.command_arrived_after = node.has_read_until
    if command.id in visitor.refused:
        await forget_refusal(store, receipt)
    try:
        return to_frame(await _CHANGES[type(command)](node, visitor, command))
    except AlreadyDone as done:
        return done.reply
    except Refusal as refusal:
        # The first copy of a command may be the very reason why the second cannot run.
        reply = await refuse_for_good(store, receipt, refusal)
        if reply is None:
            raise
    if visitor.table:
        # That copy may have been stored only just now, and its update comes before the reply.
        await visitor.table.feed.refresh()
    return reply


def _as_refusal(command: cmd.Command, error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreUnavailable):
        return Refusal(
            ErrorCode.UNAVAILABLE,
            "The store did not answer. Send the command again with the same id.",
        )
    if isinstance(error, UnreadableData):
        log.error("%s: %s", command.type, error)
        return Refusal(ErrorCode.INTERNAL_ERROR, f"{error}. Tell whoever runs this server.")
    log.error("%s failed", command.type, exc_info=error)
    return Refusal(ErrorCode.INTERNAL_ERROR, "The server failed at this. Nothing was changed.")
