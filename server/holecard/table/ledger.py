"""A room's ledger: its seats, and the chips of those who left, which are stored beside it."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from holecard.table.ledger_csv import as_csv
from holecard.table.state import Account, Person, TableState
from holecard_protocol.messages import Ledger
from holecard_protocol.units import Cents, PlayerId
from holecard_protocol.views import LedgerRow

MAX_REMEMBERED = 500

_EARLIER = Person("earlier", "Earlier players")


class Holding(Struct, frozen=True):
    """What someone left a seat with."""

    player: Person
    bot: bool
    stack: Cents
    account: Account


Departed: TypeAlias = dict[PlayerId, Holding]
"""Those who left longest ago come first."""


def after_moves(
    departed: Departed, arrival: PlayerId | None, departures: Iterable[Holding]
) -> Departed:
    result = {player: holding for player, holding in departed.items() if player != arrival}
    for holding in departures:
        if holding.account.rounds or not holding.bot:
            result[holding.player.id] = holding
    while len(result) > MAX_REMEMBERED:
        # The oldest are merged into one row, so that the ledger still adds up.
        oldest = result.pop(next(player for player in result if player != _EARLIER.id))
        earlier = result.get(_EARLIER.id) or Holding(_EARLIER, False, 0, Account())
        sums = map(sum, zip(astuple(earlier.account), astuple(oldest.account), strict=True))
        result[_EARLIER.id] = Holding(_EARLIER, False, earlier.stack + oldest.stack, Account(*sums))
    return result


def ledger_of(state: TableState, departed: Departed) -> Ledger:
    rows = []
    for index, seat in state.occupied():
        box = state.box_at(index)
        holding = Holding(seat.player, seat.bot, seat.stack, seat.account)
        settled_so_far = box.net if box and state.round_in_play else 0
        rows.append(_row(holding, seated=True, on_felt=state.on_felt(index), extra=settled_so_far))
    rows += [_row(holding, seated=False) for holding in departed.values()]
    rows.sort(key=lambda row: -row.net)
    return Ledger(rows=rows, csv=as_csv(rows))


def _row(holding: Holding, *, seated: bool, on_felt: Cents = 0, extra: Cents = 0) -> LedgerRow:
    account = holding.account
    return LedgerRow(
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
