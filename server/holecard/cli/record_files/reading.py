"""From the bytes of a file, however it was saved, to round records."""

import difflib
import io
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from holecard.cli.record_files.framing import find_objects
from holecard.game.audit import Entry
from holecard.game.replay import RecordFault
from holecard_protocol.base import describe_fault
from holecard_protocol.errors import Refusal
from holecard_protocol.records import RECORD_FORMAT, RoundRecord, SeatRecord
from holecard_protocol.spelling import respell

_SEAT_FIELDS = frozenset(SeatRecord.model_fields)
_OPTIONAL_IN_PLAY = ("stack", "insurance", "even_money", "actions")


def read_records(file: io.BufferedReader) -> Iterator[Entry]:
    for line, found in find_objects(file):
        yield Entry(line, _bad(found) if isinstance(found, str) else _as_record(found))


def _as_record(typed: dict[str, Any]) -> RoundRecord | Refusal:
    record = _validate(respell(RoundRecord, typed))
    if isinstance(record, Refusal):
        # A note may have a field's name in other letters, as `"Dealer": "Sam"` has.
        with_notes = _validate(respell(RoundRecord, typed, names=False))
        return record if isinstance(with_notes, Refusal) else with_notes
    return record


def _validate(fields: dict[str, Any]) -> RoundRecord | Refusal:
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
