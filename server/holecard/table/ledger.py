"""A room's ledger: its seats, and the chips of those who left, which are stored beside it."""

from typing import TypeAlias

from holecard import wire
from holecard.stored import Stored
from holecard.table.ledger_csv import as_csv
from holecard.table.state import Account, Person, TableState
from holecard_protocol.units import Cents, PlayerId

MAX_LEDGER_ROWS = 2000
"""So that the ledger fits the megabyte that clients take in one message."""


class Holding(Stored, frozen=True):
    """What someone left a seat with."""

    player: Person
    bot: bool
    stack: Cents
    account: Account


Departed: TypeAlias = dict[PlayerId, Holding]
"""Never changed in place: a new one tells the node that it must be stored."""


def ledger_of(state: TableState, departed: Departed) -> wire.Ledger:
    rows = []
    for index, seat in state.occupied():
        box = state.box_at(index)
        holding = Holding(seat.player, seat.bot, seat.stack, seat.account)
        settled_so_far = box.net if box and state.round_in_play else 0
        rows.append(_row(holding, seated=True, on_felt=state.on_felt(index), extra=settled_so_far))
    rows += [_row(holding, seated=False) for holding in departed.values()]
    rows.sort(key=lambda row: -row.net)
    return wire.Ledger(rows=rows, csv=as_csv(rows))


def _row(holding: Holding, *, seated: bool, on_felt: Cents = 0, extra: Cents = 0) -> wire.LedgerRow:
    account = holding.account
    return wire.LedgerRow(
        player=holding.player.view(),
        bot=holding.bot,
        seated=seated,
        handed_out=account.starting + account.granted + account.rebought,
        granted=account.granted,
        rebuys=account.rebuys,
        rebought=account.rebought,
        stack=holding.stack,
        on_felt=on_felt,
        net=account.net + extra,
        rounds=account.rounds,
    )
