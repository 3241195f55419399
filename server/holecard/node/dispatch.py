"""Where a command enters the node. It gets its handler, and exactly one reply whatever happens."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import Any

from holecard import wire
from holecard.node.node import Node
from holecard.node.requests import (
    changing,
    devices,
    finding,
    identity,
    joining,
    privacy,
    reading,
    reporting,
    seasons,
    tournaments,
)
from holecard.node.requests.request import Request, error_frame
from holecard.node.session import Session
from holecard.table.decide import GUEST_COMMANDS, HOST_COMMANDS
from holecard.tournament import decide as tournament
from holecard_protocol import commands as cmd
from holecard_protocol.parsing import parse_command
from holecard_protocol.refusals import Reason

_Handler = Callable[[Request, Any], Awaitable[object]]
"""Returns the reply, as a message or as its JSON."""

HANDLERS: dict[type, _Handler] = {
    **dict.fromkeys([*GUEST_COMMANDS, *HOST_COMMANDS], changing.prepare_and_submit),
    cmd.Hello: identity.hello,
    cmd.GetProfile: identity.get_profile,
    cmd.GetRooms: identity.get_rooms,
    cmd.SetName: identity.set_name,
    cmd.CreateTransferCode: devices.create_transfer_code,
    cmd.CreateRecoveryKey: devices.create_recovery_key,
    cmd.GetDevices: devices.get_devices,
    cmd.SignOut: devices.sign_out,
    cmd.ReportPlayer: reporting.report_player,
    cmd.GetMyData: privacy.get_my_data,
    cmd.DeleteMe: privacy.delete_me,
    cmd.ListTables: finding.list_tables,
    cmd.FindTable: finding.find_table,
    cmd.CreateTable: finding.create_table,
    cmd.GetOdds: finding.get_odds,
    cmd.Join: joining.join,
    cmd.Leave: joining.leave,
    cmd.GetInvite: reading.get_invite,
    cmd.GetLedger: reading.get_ledger,
    cmd.GetHistory: reading.get_history,
    cmd.GetHostLog: reading.get_host_log,
    cmd.GetRound: reading.get_round,
    cmd.GetAdvice: reading.get_advice,
    cmd.GetCount: reading.get_count,
    cmd.GetSeason: seasons.get_season,
    cmd.GetNight: seasons.get_night,
    **dict.fromkeys(
        [*tournament.GUEST_COMMANDS, *tournament.ORGANISER_COMMANDS], tournaments.change
    ),
    cmd.CreateTournament: tournaments.create,
    cmd.RepeatTournament: tournaments.repeat,
    cmd.GetTournament: tournaments.get,
    cmd.GetTournamentInvite: tournaments.get_invite,
    cmd.GetTournamentResults: tournaments.get_results,
}

# These wait for a computation, and a player's next move must not wait behind them.
_SLOW = (cmd.GetOdds, cmd.GetAdvice)
_MAX_SLOW_AT_ONCE = 4


def receive(node: Node, session: Session, frame: str | bytes) -> None:
    """Calls `session.socket.read_next` when the connection's next frame may follow."""
    is_within_rate = session.allowance.take_command()
    command = parse_command(frame) if isinstance(frame, str) else None
    if command is None or command.type == "error":
        session.send(wire.to_json(command) if command else error_frame(None, Reason.NOT_TEXT()))
        node.services.metrics.commands.labels(
            "unreadable", command.code if command else "bad_message"
        ).inc()
        session.socket.read_next() if is_within_rate else node.tasks.start(_slow_down(session))
        return
    if command.type == "ping" and is_within_rate and session.identity:
        _pong(node, session, command)
        return
    request = Request(node, session, command, node.health.has_read_until)
    if not is_within_rate:
        request.blocks_the_next = False
        request.answer(session.allowance.too_many_commands())
        node.tasks.start(_slow_down(session))
    elif session.identity is None and command.type != "hello":
        request.answer(Reason.HELLO_FIRST())
    elif table := changing.table_if_ready(request):
        changing.submit(request, table, request.answer)
    elif type(command) not in _SLOW:
        node.tasks.start(_handle(request))
    elif session.slow_requests < _MAX_SLOW_AT_ONCE:
        request.blocks_the_next = False
        session.slow_requests += 1
        node.tasks.start(_handle(request))
    else:
        request.answer(Reason.TOO_MANY_QUESTIONS())


def _pong(node: Node, session: Session, ping: cmd.Ping) -> None:
    """Most of what a node hears is pings, so they take the shortest way."""
    services, state = node.services, session.table and session.table.replica.state
    seq = state.seq if state else None
    session.send(wire.to_json(wire.Pong(reply_to=ping.id, now=services.clock.now(), seq=seq)))
    services.metrics.commands.labels("ping", "ok").inc()
    node.scheduler.count_ping()
    session.socket.read_next()


async def _handle(request: Request) -> None:
    if not request.blocks_the_next:
        # Only now, so that a question about a turn is heard before the move that follows it.
        asyncio.get_running_loop().call_soon(request.session.socket.read_next)
    try:
        # Most of these ask the store several things in turn, and sleep would delay each answer.
        with request.node.scheduler.awake() if request.blocks_the_next else nullcontext():
            reply = await HANDLERS[type(request.command)](request, request.command)
        outcome: bytes | Exception = reply if isinstance(reply, bytes) else wire.to_json(reply)
    except Exception as error:
        outcome = error
    request.session.slow_requests -= not request.blocks_the_next
    request.answer(outcome)


async def _slow_down(session: Session) -> None:
    """Every frame gets its answer, but a flood does not get the event loop."""
    await session.allowance.slow_down()
    session.socket.read_next()
