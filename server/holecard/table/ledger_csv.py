"""The ledger as a file that is safe to open in a spreadsheet."""

import csv
import io
from operator import attrgetter

from holecard import wire
from holecard_protocol.units import DOLLAR, Cents

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_MONEY_COLUMNS = ("handed_out", "granted", "rebought", "stack", "on_felt", "net")


def as_csv(rows: list[wire.LedgerRow]) -> str:
    file = io.StringIO()
    # Without the byte-order mark, Excel misreads names that are not ASCII.
    file.write("\ufeff")
    writer = csv.writer(file)
    writer.writerow(["name", "player", "kind", "seated", "rounds", "rebuys", *_MONEY_COLUMNS])
    for row in rows:
        kind, seated = "bot" if row.bot else "person", "yes" if row.seated else "no"
        amounts = map(_decimal, attrgetter(*_MONEY_COLUMNS)(row))
        name = _inert(row.player.name)
        writer.writerow([name, row.player.id, kind, seated, row.rounds, row.rebuys, *amounts])
    counts = (sum(map(attrgetter(column), rows)) for column in ("rounds", "rebuys"))
    amounts = map(_decimal, (sum(map(attrgetter(column), rows)) for column in _MONEY_COLUMNS))
    writer.writerow(["Total", "", "", "", *counts, *amounts])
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
