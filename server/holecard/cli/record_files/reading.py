"""From the bytes of a file, however it was saved, to round records."""

import difflib
import io
import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from holecard.cli.record_files.framing import find_objects
from holecard.game.audit import Entry
from holecard.game.replay import RecordFault
from holecard_protocol.base import describe_fault
from holecard_protocol.errors import Refusal
from holecard_protocol.records import RECORD_FORMAT, RoundRecord, SeatRecord

# JSON starts with ASCII, so the zero bytes give the encoding away, with or without a mark.
_WIDE_ENCODINGS = {
    "utf-32-le": re.compile(rb"(\xff\xfe|[^\0]\0)\0\0"),
    "utf-32-be": re.compile(rb"\0\0(\xfe\xff|\0[^\0])"),
    "utf-16-le": re.compile(rb"(\xff\xfe|[^\0]\0)([^\0]\0|\Z)"),
    "utf-16-be": re.compile(rb"(\xfe\xff|\0[^\0])(\0[^\0]|\Z)"),
}
_SEAT_FIELDS = frozenset(SeatRecord.model_fields)
_OPTIONAL_IN_PLAY = ("stack", "insurance", "even_money", "actions")


def read_records(file: io.BufferedReader) -> Iterator[Entry]:
    head = file.peek(4)[:4]
    encoding = next((name for name, sign in _WIDE_ENCODINGS.items() if sign.match(head)), "utf-8")
    # Only names can hold other than ASCII, so a file in a legacy code page still plays.
    with io.TextIOWrapper(file, encoding, errors="replace") as text:
        for line, fields, problem in find_objects(text):
            yield Entry(line, _bad(problem) if fields is None else _as_record(fields))


def _as_record(fields: dict[str, Any]) -> RoundRecord | Refusal:
    version = fields.get("format")
    if isinstance(version, int) and version > RECORD_FORMAT:
        return _bad(f"format: It is newer than {RECORD_FORMAT}. Read it with a later Holecard.")
    try:
        record = RoundRecord.model_validate(fields)
    except ValidationError as error:
        return _bad(f"{describe_fault(error)}.")
    return _misspelling(fields["seats"]) or record


def _misspelling(seats: list[dict[str, Any]]) -> Refusal | None:
    """Unknown fields are notes. But ignoring `insurence` would play another round in silence."""
    for place, seat in enumerate(seats):
        absent = [name for name in _OPTIONAL_IN_PLAY if name not in seat]
        for name in sorted(seat.keys() - _SEAT_FIELDS):
            if meant := difflib.get_close_matches(name[:40].lower(), absent, n=1, cutoff=0.85):
                return _bad(f'seats.{place}.{name}: There is no such field. Write "{meant[0]}".')
    return None


def _bad(message: str) -> Refusal:
    return Refusal(RecordFault.BAD_RECORD, message)
