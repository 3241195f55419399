"""From the bytes of a file, however it was saved, to round records."""

import difflib
import io
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from holecard.cli.record_files.framing import find_objects
from holecard.game.audit import Entry
from holecard.game.replay import RecordFault
from holecard_protocol.base import describe_fault
from holecard_protocol.errors import Refusal
from holecard_protocol.features import features_of
from holecard_protocol.records import RECORD_FORMAT, BackerRecord, RoundRecord, SeatRecord
from holecard_protocol.rules import PRESETS
from holecard_protocol.spelling import respell

_OPTIONAL_IN_PLAY = ("stack", "insurance", "even_money", "actions")
_OPTIONAL_AT_A_FULL_TABLE = (*_OPTIONAL_IN_PLAY, "player", "side_bets", "surrender", "behind")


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
    return next(_misspellings(record, fields["seats"]), record)


def _misspellings(record: RoundRecord, seats: list[dict[str, Any]]) -> Iterator[Refusal]:
    """Unknown fields are notes. But ignoring `insurence` would play another round in silence."""
    optional = _OPTIONAL_AT_A_FULL_TABLE if _is_of_a_full_table(record) else _OPTIONAL_IN_PLAY
    for place, seat in enumerate(seats):
        yield from _near_misses(f"seats.{place}", seat, SeatRecord, optional)
        for index, backer in enumerate(seat.get("behind", ())):
            yield from _near_misses(
                f"seats.{place}.behind.{index}", backer, BackerRecord, ["stack"]
            )


def _is_of_a_full_table(record: RoundRecord) -> bool:
    """A typed record may leave `format` out. Its rules may contradict, so they are not resolved."""
    chosen = PRESETS["online"].model_copy(update=record.rules.model_dump(exclude_none=True))
    return record.format > 1 or bool(features_of(chosen))


def _near_misses(
    path: str, typed: dict[str, Any], model: type[BaseModel], optional: Sequence[str]
) -> Iterator[Refusal]:
    for name in sorted(typed.keys() - model.model_fields.keys()):
        absent = [field for field in optional if field not in typed]
        if meant := difflib.get_close_matches(name[:40].lower(), absent, n=1, cutoff=0.85):
            yield _bad(f'{path}.{name}: There is no such field. Write "{meant[0]}".')


def _bad(message: str) -> Refusal:
    return Refusal(RecordFault.BAD_RECORD, message)
