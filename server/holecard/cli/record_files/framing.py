"""Finds the JSON objects in a text, whether one a line, indented or in a list.

A streaming parser would give up at the first fault. This one goes on with the next object.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from holecard.cli.record_files.cursor import Cursor

MAX_RECORD_CHARS = 250_000
MAX_NESTING = 32
_FIRST_FIELD_CHARS = 2000

_TOO_LONG = f"A record takes {MAX_RECORD_CHARS:,} characters at most."
_TOO_DEEP = f"A record nests {MAX_NESTING} levels deep at most."
_NO_OBJECT = 'A record is a JSON object with "rules", "cards" and "seats".'

# A line such as `[1, 2]` is one bad record, not a list of two.
_LIST_START = re.compile(r"\[(?=[ \t]*\n|[^\[\]\n]*\{)")
_EMPTY_LIST = re.compile(r"\[[ \t]*\]")
_CLEAN_END = re.compile(r"(?:[^\S\n]|[\ufeff\x1a])*+,?[ \t]*(?:\n|\Z|[{\]])")
_NEXT_IN_LIST = re.compile(r"[ \t]*,")
# After a fault, its first field tells a record from a seat or a hand within the broken one.
_RECORD_START = (
    r'\{\s*"(?:(?:format|table|round|at|rules|seats)"|cards"[^\]{]*\],\s*"(?!wager|outcome))'
)
_NEXT_RECORD_IN_LINE = re.compile(rf"(?:\}},?|,)[ \t]*+(?={_RECORD_START})")
_NEXT_RECORD = re.compile(_RECORD_START)
_UP_TO_BRACE = re.compile(r"[}\], \t]*+(?=\{)")
_WHOLE_RECORD = re.compile(r'\{.*"rules"')
_REST_OF_OBJECT = re.compile(r'[}\],]|"\w+" *:')


class Found(NamedTuple):
    line: int
    fields: dict[str, Any] | None
    problem: str = ""


class _Unreadable(Exception):
    pass


def find_objects(text: TextIO) -> Iterator[Found]:
    cursor = Cursor(text, reach=MAX_RECORD_CHARS)
    list_line: int | None = None
    list_is_damaged = False
    at_start = True
    while char := cursor.skip_space():
        line, in_list = cursor.line, list_line is not None
        if char == "," and not at_start:
            cursor.advance(1)
        elif char == "]" and in_list:
            cursor.advance(1)
            list_line = None
        elif (not in_list or list_is_damaged) and cursor.match(_LIST_START):
            cursor.advance(1)
            list_line, list_is_damaged = line, False
        elif at_start and (empty := cursor.match(_EMPTY_LIST)):
            cursor.advance(len(empty[0]))
            if cursor.skip_space():
                yield Found(line, None, _NO_OBJECT)
        else:
            try:
                if char != "{" and not in_list:
                    raise _Unreadable(_NO_OBJECT)
                value = _read_value(cursor, in_list)
            except _Unreadable as fault:
                yield Found(line, None, str(fault))
                _skip_broken(cursor, is_object=char == "{")
                list_is_damaged = True
            else:
                yield (
                    Found(line, value) if isinstance(value, dict) else Found(line, None, _NO_OBJECT)
                )
        at_start = False
    if list_line is not None and not list_is_damaged:
        yield Found(
            list_line, None, "The list that opens here never closes: the file is cut short."
        )


def _read_value(cursor: Cursor, in_list: bool) -> Any:
    """Moves the cursor only if the value can be read."""
    while True:
        try:
            value, end = _DECODER.raw_decode(cursor.text, cursor.at)
            break
        except json.JSONDecodeError as error:
            more_could_help = cursor.text.find("\n", error.pos) < 0
            if more_could_help and cursor.ahead > MAX_RECORD_CHARS:
                if error.pos - cursor.at > MAX_RECORD_CHARS - 10 or "Unterminated" in error.msg:
                    raise _Unreadable(_TOO_LONG) from None
            elif more_could_help and cursor.read_more(cursor.ahead):
                continue
            raise _Unreadable(_describe_syntax(cursor, error)) from None
        except RecursionError:
            raise _Unreadable(_TOO_DEEP) from None
        except ValueError:
            raise _Unreadable("A number has too many digits.") from None
    if end - cursor.at > MAX_RECORD_CHARS:
        raise _Unreadable(_TOO_LONG)
    if _nests_too_deep(value):
        raise _Unreadable(_TOO_DEEP)
    if not (
        _CLEAN_END.match(cursor.text, end) or (in_list and _NEXT_IN_LIST.match(cursor.text, end))
    ):
        raise _Unreadable("Not valid JSON: text follows the record's closing brace.")
    cursor.advance(end - cursor.at)
    return value


def _describe_syntax(cursor: Cursor, error: json.JSONDecodeError) -> str:
    if error.pos == len(cursor.text) or cursor.text.startswith("\n{", error.pos - 1):
        return "Not valid JSON: the record is cut short."
    line = cursor.line + cursor.text.count("\n", cursor.at, error.pos)
    near = cursor.text[error.pos : error.pos + 20].partition("\n")[0]
    if not near:
        return f"Not valid JSON: a string is still open at the end of line {line}."
    problem = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"Not valid JSON: {problem[0].lower()}{problem[1:]} on line {line}, at `{near}`."


def _skip_broken(cursor: Cursor, *, is_object: bool) -> None:
    """Go to where the next record may start: past this line, and those that continue it."""
    indent = cursor.indent
    while _skip_line(cursor):
        continues = cursor.indent > indent or cursor.match(_REST_OF_OBJECT)
        if not (is_object and continues) or _reach_record(cursor):
            return


def _reach_record(cursor: Cursor) -> bool:
    """Whether a record opens this line, or follows its closing brackets as in `}, {`."""
    if not cursor.match(_UP_TO_BRACE):
        return False
    cursor.advance(cursor.span(_UP_TO_BRACE))
    if cursor.match(_WHOLE_RECORD):
        return True
    cursor.read_more(_FIRST_FIELD_CHARS - cursor.ahead)
    return bool(cursor.match(_NEXT_RECORD))


def _skip_line(cursor: Cursor) -> bool:
    """Whether the cursor now stands on the first character of a later line."""
    while cursor.ahead:
        newline = cursor.text.find("\n", cursor.at)
        end = len(cursor.text) if newline < 0 else newline
        if found := _NEXT_RECORD_IN_LINE.search(cursor.text, cursor.at, end):
            cursor.advance(found.end() - cursor.at)
            return False
        if newline >= 0:
            cursor.advance(newline - cursor.at)
            return bool(cursor.skip_space())
        # By halves, so that a record's start is never cut in two.
        cursor.advance((cursor.ahead + 1) // 2)
    return False


def _nests_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
        if not level:
            return False
    return True


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise _Unreadable(f"{name[:40]}: It is given twice.")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
