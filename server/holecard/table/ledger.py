"""A room's ledger: its seats, and the chips of those who left, which are stored beside it."""

import csv
import io
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from holecard.table.state import Account, Person, TableState
from holecard_protocol.messages import Ledger
from holecard_protocol.units import DOLLAR, Cents, PlayerId
from holecard_protocol.views import LedgerRow

MAX_REMEMBERED = 500

_EARLIER = Person("earlier", "Earlier players")
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_MONEY_COLUMNS = ("handed_out", "granted", "rebought", "stack", "on_felt", "net")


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
    return Ledger(rows=rows, csv=_as_csv(rows))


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


def _as_csv(rows: list[LedgerRow]) -> str:
    def figures(some: list[LedgerRow]) -> list[object]:
        amounts = (sum(getattr(row, column) for row in some) for column in _MONEY_COLUMNS)
        counts = [sum(row.rounds for row in some), sum(row.rebuys for row in some)]
        return [*counts, *map(_decimal, amounts)]

    file = io.StringIO()
    # Without the byte-order mark, Excel misreads names that are not ASCII.
    file.write("\ufeff")
    writer = csv.writer(file)
    writer.writerow(["name", "player", "kind", "seated", "rounds", "rebuys", *_MONEY_COLUMNS])
    for row in rows:
        kind, seated = "bot" if row.bot else "person", "yes" if row.seated else "no"
        writer.writerow([_inert(row.player.name), row.player.id, kind, seated, *figures([row])])
    writer.writerow(["Total", "", "", "", *figures(rows)])
    return file.getvalue()


def _inert(text: str) -> str:
    """Text that no spreadsheet runs, also where it splits cells at semicolons."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part
        for part in text.split(";")
    )


def _decimal(amount: Cents) -> str:
    whole, cents = divmod(abs(amount), DOLLAR)
    return f"{'-' if amount < 0 else ''}{whole}.{cents:02}"
