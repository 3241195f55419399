"""A room's ledger: the chips of its players, and of those who have no seat."""

from operator import attrgetter

from holecard import wire
from holecard.table.holdings import MAX_LEDGER_ROWS, Holding, Holdings
from holecard.table.spreadsheets import csv_file, decimal, inert, kind_of, yes_or_no
from holecard.table.state import Account, Person, Player, TableState
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Cents

_MONEY_COLUMNS = ("handed_out", "granted", "rebought", "stack", "on_felt", "net")


def ledger_of(state: TableState, holdings: Holdings) -> wire.Ledger:
    rows = []
    for id, player in state.players.items():
        boxes = map(state.box_at, state.seats_of(id) if state.round_in_play else ())
        settled_so_far = sum(box.net for box in boxes if box)
        rows.append(_row(player, state.on_felt(id), settled_so_far))
    for holding in holdings.everyone():
        rows.append(_row(holding, bet.amount if (bet := holding.live_bet) else 0))
    rows.sort(key=lambda row: -row.net)
    return wire.Ledger(rows=rows, csv=_as_csv(rows))


def holding_of(state: TableState, holdings: Holdings, who: Person) -> Holding:
    """The chips of someone without a seat. A newcomer's are the starting stack."""
    if known := holdings.get(who.id):
        return Holding(who, False, known.stack, known.account, known.behind)
    stack = state.settings.starting_stack
    return Holding(who, False, stack, Account(starting=stack))


def check_has_room(state: TableState, holdings: Holdings, who: Person, spare: int = 0) -> None:
    """Those in the queue have been promised a row. Someone new must leave `spare` rows free."""
    coming = {who.id, *(person.id for person in state.queue)}
    rows = len(holdings) + len(state.players) + (0 if who.id in holdings else spare)
    if rows + len(coming) > MAX_LEDGER_ROWS:
        rows += sum(player not in holdings for player in coming)
        if rows > MAX_LEDGER_ROWS:
            raise Reason.LEDGER_FULL(most=MAX_LEDGER_ROWS)


def _row(chips: Player | Holding, on_felt: Cents, extra: Cents = 0) -> wire.LedgerRow:
    account = chips.account
    return wire.LedgerRow(
        player=chips.person.view(),
        bot=chips.bot,
        seated=isinstance(chips, Player),
        handed_out=account.starting + account.granted + account.rebought,
        granted=account.granted,
        rebuys=account.rebuys,
        rebought=account.rebought,
        stack=chips.stack,
        on_felt=on_felt,
        net=account.net + extra,
        rounds=account.rounds,
    )


def _as_csv(rows: list[wire.LedgerRow]) -> str:
    def cells(row: wire.LedgerRow) -> list[object]:
        who = inert(row.player.name), row.player.id, kind_of(bot=row.bot), yes_or_no(row.seated)
        return [*who, row.rounds, row.rebuys, *map(decimal, attrgetter(*_MONEY_COLUMNS)(row))]

    def total(column: str) -> int:
        return sum(map(attrgetter(column), rows))

    totals = total("rounds"), total("rebuys"), *map(decimal, map(total, _MONEY_COLUMNS))
    header = ["name", "player", "kind", "seated", "rounds", "rebuys", *_MONEY_COLUMNS]
    return csv_file(header, [*map(cells, rows), ["Total", "", "", "", *totals]])
