"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from holecard_protocol.units import DOLLAR, Cents

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def csv_file(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Whatever people typed goes through `inert` first."""
    file = io.StringIO()
    # Without the byte-order mark, Excel misreads names that are not ASCII.
    file.write("\ufeff")
    csv.writer(file).writerows([header, *rows])
    return file.getvalue()


def inert(text: str) -> str:
    """Text that no spreadsheet runs, also where it splits cells at semicolons."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part
        for part in text.split(";")
    )


def decimal(amount: Cents) -> str:
    whole, cents = divmod(abs(amount), DOLLAR)
    return f"{'-' if amount < 0 else ''}{whole}.{cents:02}"


def kind_of(*, bot: bool) -> str:
    return "bot" if bot else "person"


def yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
