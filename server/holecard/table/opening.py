"""New tables: a hosted room, one of the house's, or one of a tournament's."""

from collections.abc import Sequence

from msgspec.structs import replace

from holecard.table.between_rounds import open_betting
from holecard.table.bots import seat_bot
from holecard.table.draft import Context, Draft
from holecard.table.holdings import Holding, Holdings
from holecard.table.hosting import check_playable
from holecard.table.house import Kind
from holecard.table.progress import advance
from holecard.table.seating import occupy
from holecard.table.state import Account, Person, Room, TableState, TournamentPart
from holecard_protocol.commands import CreateTable
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import RuleChoice, Rules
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
    room = Room(host=host, owner=host.id, creator=host.id, password_hash=choice.password or None)
    draft = _open(table, command.name or usual_title(host.name), rules, settings, room, context)
    for _ in range(command.bots):
        seat_bot(draft)
    return draft.state


def usual_title(creator: str) -> str:
    return f"{creator}'s table"


def open_house_table(kind: Kind, number: int, context: Context) -> TableState:
    table, name = kind.table_id(number), kind.fitting(number).name
    draft = _open(table, name, kind.rules, kind.settings, Room(), context)
    draft.change(spare=number > 1, rank=kind.rank)
    return draft.state


def open_tournament_table(
    table: TableId,
    name: str,
    rules: Rules,
    settings: Settings,
    room: Room,
    part: TournamentPart,
    people: Sequence[tuple[Person, bool]],
    context: Context,
) -> Draft:
    """`people` has each one, and whether it is a bot. They sit in the middle, and betting opens."""
    draft = _open(table, name, rules, settings, room, context)
    first, stack = (settings.seats - len(people)) // 2, settings.starting_stack
    for index, (person, bot) in enumerate(people, first):
        occupy(draft, index, Holding(person, bot, stack, Account(starting=stack)))
    draft.change(tournament=replace(part, button=first if part.stage == "final" else None))
    advance(draft)
    return draft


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
