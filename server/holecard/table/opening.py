"""New tables: a hosted room, or one of the house's."""

from holecard.table.between_rounds import open_betting
from holecard.table.bots import seat_bot
from holecard.table.draft import Context, Draft
from holecard.table.holdings import Holdings
from holecard.table.hosting import check_playable
from holecard.table.state import Person, Room, TableState
from holecard_protocol.commands import CreateTable
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import HOUSE_RULES, HouseKind, RuleChoice, Rules
from holecard_protocol.settings import Settings, SettingsChoice
from holecard_protocol.units import TableId


def open_room(table: TableId, host: Person, command: CreateTable, context: Context) -> TableState:
    """In `command`, the node has put the password's hash in its place."""
    choice = command.settings or SettingsChoice()
    rules = (command.rules or RuleChoice()).resolve()
    settings = choice.resolve(Settings())
    check_playable(rules, settings)
    if command.bots > settings.seats:
        raise Reason.TOO_MANY_BOTS(seats=settings.seats)
    room = Room(host=host, owner=host.id, password_hash=choice.password or None)
    draft = _open(table, command.name or f"{host.name}'s table", rules, settings, room, context)
    for _ in range(command.bots):
        seat_bot(draft)
    return draft.state


def house_table_id(kind: HouseKind, number: int) -> TableId:
    return f"{kind.upper()}{number}"


def open_house_table(kind: HouseKind, number: int, context: Context) -> TableState:
    table, name = house_table_id(kind, number), f"{kind.title()} {number}"
    draft = _open(table, name, HOUSE_RULES[kind], Settings(listed=True), Room(), context)
    draft.change(spare=number > 1)
    return draft.state


def _open(
    table: TableId, name: str, rules: Rules, settings: Settings, room: Room, context: Context
) -> Draft:
    state = TableState(
        id=table,
        name=name,
        rules=rules,
        settings=settings,
        room=room,
        seats=(None,) * settings.seats,
        players={},
        created_at=context.now,
        used_at=context.now,
    )
    draft = Draft.of(state, Holdings(), context)
    open_betting(draft)
    return draft
