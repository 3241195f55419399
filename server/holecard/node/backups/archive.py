"""The backup file: one line that names it, and then a gzip stream.

The stream is MessagePack values, each after its length: a header, chunks of rows, and an empty
value. Gzip's own checksum and length show damage.
"""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import SEEK_END
from typing import IO

import msgspec

from holecard import __version__
from holecard.store.whole import Chunk, Row
from holecard_protocol.units import Millis

SIGNATURE = b"Holecard backup "

_FIRST_LINE = SIGNATURE + b"1\n"
_LENGTH_BYTES = 4
_ROWS_A_VALUE = 200
_OTHER_FILES = {
    b"SQLite format 3\0": "It is an SQLite file: if it is a store, use `holecard migrate`.",
    b"REDIS0": "It is a snapshot of Redis, which only Redis can load.",
    b"\x1f\x8b": "It is compressed with gzip: unpack it first.",
    b"PK\3\4": "It is a zip file: unpack it first.",
}
_LATER = "was made by a later release of Holecard. Upgrade, and then restore it."


class BadBackup(Exception):
    """The message follows the file's name."""


class Header(msgspec.Struct, frozen=True):
    release: str
    store_format: int
    taken_at: Millis


class ArchiveWriter:
    def __init__(self, file: IO[bytes], header: Header) -> None:
        file.write(_FIRST_LINE)
        self._file = file
        self._gzip = zlib.compressobj(level=1, wbits=16 + zlib.MAX_WBITS)
        self._put(msgspec.msgpack.encode(header))

    def write(self, rows: Sequence[Row]) -> None:
        for start in range(0, len(rows), _ROWS_A_VALUE):
            self._put(msgspec.msgpack.encode(rows[start : start + _ROWS_A_VALUE]))

    def finish(self) -> None:
        self._put(b"")
        self._file.write(self._gzip.flush())

    def _put(self, value: bytes) -> None:
        self._file.write(self._gzip.compress(len(value).to_bytes(_LENGTH_BYTES) + value))


class ArchiveReader:
    """Raises `BadBackup`. The rows are sound only once the last has been read."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._size = file.seek(0, SEEK_END)
        file.seek(0)
        _check_first_line(file.read(len(_FIRST_LINE)))
        self._stream = gzip.GzipFile(fileobj=file, mode="rb")
        with _naming_damage():
            self.header = msgspec.msgpack.decode(self._next(), type=Header)
        if _numbers_in(self.header.release) > _numbers_in(__version__):
            raise BadBackup(_LATER)

    def __iter__(self) -> Iterator[Chunk]:
        decode = msgspec.msgpack.Decoder(list[Row]).decode
        with _naming_damage():
            while value := self._next():
                yield Chunk(decode(value), self._file.tell() / self._size)
            if self._stream.read(1):
                raise BadBackup("is damaged: more follows its end.")

    def _next(self) -> bytes:
        return self._take(int.from_bytes(self._take(_LENGTH_BYTES)))

    def _take(self, count: int) -> bytes:
        # In steps, since a damaged length could ask for gigabytes.
        taken = bytearray()
        while len(taken) < count:
            if not (step := self._stream.read(min(count - len(taken), 2**20))):
                raise EOFError
            taken += step
        return bytes(taken)


def _check_first_line(line: bytes) -> None:
    if line == _FIRST_LINE:
        return
    if _FIRST_LINE.startswith(line):
        raise BadBackup("is cut short." if line else "is empty.")
    if line == _FIRST_LINE.replace(b"\n", b"\r"):
        raise BadBackup("is damaged: it went through a terminal, or was copied as text.")
    if line.startswith(SIGNATURE) and line[len(SIGNATURE) :][:1].isdigit() and b"\n" in line:
        raise BadBackup(_LATER)
    hints = (hint for start, hint in _OTHER_FILES.items() if line.startswith(start))
    raise BadBackup(" ".join(["is not a Holecard backup.", *hints]))


def _numbers_in(release: str) -> list[int]:
    return [*map(int, re.findall("[0-9]+", release)[:3])]


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise BadBackup("is cut short: its end is missing.") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError):
        raise BadBackup("is damaged: it does not hold what was written to it.") from None
