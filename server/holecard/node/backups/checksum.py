"""Whether two streams held the same rows, in whatever order."""

import hashlib
from collections import Counter
from collections.abc import Iterable

import msgspec

from holecard.store.whole import DocumentRow, Row
from holecard_protocol.units import Millis

_NEVER_EXPIRES = 99
_CLOCK_SKEW: Millis = 30_000


class Checksum:
    """Rows are summed by how long they have to live, so that what has expired can be left out."""

    def __init__(self, began_at: Millis) -> None:
        self._began_at = began_at
        self._sums: Counter[int] = Counter()

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            life = _NEVER_EXPIRES
            if isinstance(row, DocumentRow) and row.expires_at is not None:
                life = max(0, row.expires_at - self._began_at).bit_length()
            self._sums[life] += int.from_bytes(hashlib.sha256(msgspec.msgpack.encode(row)).digest())

    def matches(self, other: "Checksum", now: Millis) -> bool:
        expired = (now + _CLOCK_SKEW - self._began_at).bit_length()
        lives = (life for life in {*self._sums, *other._sums} if life > expired)
        return all(self._sums[life] == other._sums[life] for life in lives)
