"""Finds the JSON objects in a file, whether one a line, indented or in a list.

A streaming parser would give up at the first fault. This goes on with the next record.
"""

import codecs
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

MAX_RECORD_CHARS = 1_000_000
"""Room for a table's most backers, indented, with the longest names in JSON's escapes."""
_CHUNK_BYTES = 64 * 1024

# Between records: byte-order marks of joined files, DOS's Ctrl-Z, comments and Markdown fences.
_GAP = re.compile(r"[\s,\ufeff\x1a]+|(?:#|//|```(?!.*\{)).*")
# A line such as `[1, 2]` is one bad record, not a list of two.
_LIST_START = re.compile(r"\[(?=[ \t]*\n|[^\[\]\n]*\{)")
_EMPTY_LIST = re.compile(r"\[\s*\]\s*")
_LEFTOVER = re.compile(r'[^\S\n]*+(?:,\s*"\w+" *:|[^\n,#/{\[\]\ufeff\x1a])')
# After a fault: a line that does not continue an object, or an object with a record's own field.
# Notes may come before that field, with objects two deep in them.
_RESUME = re.compile(
    r'\n(?=[^\s}\],])(?!"\w+" *:)|[\n},][ \t]*+'
    r'(?=\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*?"(?i:rules|seats)"\s*:)'
)


class _Unreadable(Exception):
    pass


class _Buffer:
    """The unread start of a file. `text` holds little more than the longest record."""

    def __init__(self, file: io.BufferedReader) -> None:
        self.text, self.line = "", 1
        self._file = file
        # Only names can hold other than ASCII, so a file in a legacy code page still plays.
        decoder = codecs.getincrementaldecoder(json.detect_encoding(file.peek(4)[:4]))("replace")
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)

    def read_more(self) -> bool:
        chunk = self._file.read1(_CHUNK_BYTES)
        self.text += self._decoder.decode(chunk, final=not chunk)
        return bool(chunk)

    def extend_line(self, at: int) -> bool:
        """Reads on if the line at that place is incomplete, and says whether it did."""
        is_cut = self.text.find("\n", at) < 0
        return is_cut and len(self.text) <= MAX_RECORD_CHARS + 1 and self.read_more()

    def has_more(self) -> bool:
        while self.extend_line(0):
            pass
        return bool(self.text)

    def drop(self, count: int) -> None:
        self.line += self.text.count("\n", 0, count)
        self.text = self.text[count:]


def find_objects(file: io.BufferedReader) -> Iterator[tuple[int, dict[str, Any] | str]]:
    """Each object with its first line. In place of a broken one, a sentence on what is wrong."""
    buffer = _Buffer(file)
    in_list, open_since = False, 0
    while buffer.has_more():
        if gap := _GAP.match(buffer.text):
            buffer.drop(gap.end())
        elif in_list and buffer.text[0] == "]":
            in_list, open_since = False, 0
            buffer.drop(1)
        elif not open_since and _LIST_START.match(buffer.text):
            in_list, open_since = True, buffer.line
            buffer.drop(1)
        elif buffer.line == 1 and _EMPTY_LIST.fullmatch(buffer.text) and not buffer.read_more():
            return
        else:
            line = buffer.line
            try:
                yield line, _take_object(buffer)
            except _Unreadable as fault:
                yield line, str(fault)
                # The list's end may be skipped along with the broken record.
                open_since = 0
                _skip_broken(buffer)
    if open_since:
        yield open_since, "The list that opens here never closes: the file is cut short."


def _take_object(buffer: _Buffer) -> dict[str, Any]:
    if buffer.text[0] != "{":
        raise _Unreadable('A record is a JSON object with "rules", "cards" and "seats".')
    while True:
        fields: dict[str, Any] | None = None
        try:
            fields, end = _DECODER.raw_decode(buffer.text)
        except json.JSONDecodeError as error:
            end, problem = _locate(error, buffer.line)
        except (RecursionError, ValueError):
            raise _Unreadable("It nests too deep, or a number has too many digits.") from None
        if not buffer.extend_line(end):
            break
    if end > MAX_RECORD_CHARS:
        raise _Unreadable(f"A record takes {MAX_RECORD_CHARS:,} characters at most.")
    if fields is None:
        raise _Unreadable(f"Not valid JSON: {problem}.")
    if _LEFTOVER.match(buffer.text, end):
        raise _Unreadable("Not valid JSON: text follows the record's closing brace.")
    buffer.drop(end)
    return fields


def _locate(error: json.JSONDecodeError, first_line: int) -> tuple[int, str]:
    """How far the decoder read, and what stopped it."""
    text, at, line = error.doc, error.pos, first_line + error.lineno - 1
    if at == len(text) or error.msg.startswith("Unterminated"):
        return len(text), "the record is cut short"
    if text.startswith("\n{", at - 1):
        return at, "the record is cut short"
    if not (near := text[at : at + 20].partition("\n")[0]):
        return at, f"a string is still open at the end of line {line}"
    problem = error.msg.removesuffix(" at")
    return at, f"{problem[0].lower()}{problem[1:]} on line {line}, at `{near}`"


def _skip_broken(buffer: _Buffer) -> None:
    while not (resume := _RESUME.search(buffer.text)):
        buffer.drop(max(0, len(buffer.text) - MAX_RECORD_CHARS))
        if not buffer.read_more():
            break
    buffer.drop(resume.end() if resume else len(buffer.text))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise _Unreadable(f"{name[:40]}: It is given twice.")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
