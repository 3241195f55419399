"""Coming to a table, and leaving it."""

from holecard.node import passwords
from holecard.node.live.table import LiveTable
from holecard.node.node import Node
from holecard.node.visitor import Visitor
from holecard.table import door
from holecard.table.signals import Arrival
from holecard_protocol import commands as cmd
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.messages import Ok, Snapshot


async def join(node: Node, visitor: Visitor, command: cmd.Join) -> Snapshot:
    visitor.know_as(await node.sessions.current(visitor.greeted))
    person = visitor.person
    try:
        async with node.tables.hold(command.table) as table:
            was_inside = _is_inside(table, visitor)
            if not was_inside:
                await _check_entry(table, visitor, command.password)
            await table.writer.signal(Arrival(None if command.display else person))
            if was_inside and not _is_inside(table, visitor):
                # The host sent them away meanwhile.
                await _check_entry(table, visitor, command.password)

            # Nothing is awaited from here until the reply is sent, so no update can fall
            # between the snapshot and the first one that the visitor gets.
            check = door.check_open_to if visitor.table is table else door.check_may_join
            check(table.state, person.id)
            node.lobby.unwatch(visitor)
            visitor.stop_watching()
            visitor.table = table
            table.attach(visitor, person, display=command.display)
            return table.snapshot(command.id, "join")
    except Refusal as refusal:
        if refusal.code == ErrorCode.NO_SUCH_TABLE:
            visitor.allowance.spend("guess")
        raise


async def leave(_: Node, visitor: Visitor, command: cmd.Leave) -> Ok:
    if command.table is not None:
        visitor.table_for(command)
    visitor.stop_watching()
    return Ok(reply_to=command.id)


def _is_inside(table: LiveTable, visitor: Visitor) -> bool:
    return visitor.table is table or door.belongs(table.state, visitor.person.id)


async def _check_entry(table: LiveTable, visitor: Visitor, password: str | None) -> None:
    state, player, allowance = table.state, visitor.person.id, visitor.allowance
    if not state.settings.listed:
        # Out of guesses, a right code must get the same answer as a wrong one.
        allowance.spend("guess")
        allowance.refund("guess")
    door.check_may_join(state, player)

    if state.room.password_hash:
        if not password:
            raise Refusal(
                ErrorCode.WRONG_PASSWORD, "This room has a password. Ask the host for it."
            )
        allowance.spend("guess")
        if not await passwords.matches(password, state.room.password_hash, allowance):
            raise Refusal(ErrorCode.WRONG_PASSWORD, "That is not this room's password.")
        allowance.refund("guess")
