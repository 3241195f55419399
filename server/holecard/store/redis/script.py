"""Commits as arguments of commit.lua.

A commit is a header (its number of arguments, then the length of each of its fields) and the
fields' items in a row, with "" for None. Redis's msgpack reader knows no binary type, so the
items go as plain arguments, which also keeps integers exact.
"""

import hashlib
import struct
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import TypeAlias

from holecard.store.interface import Commit, Score
from holecard.store.redis.keys import DOCUMENT_PREFIX, INDEX_PREFIX, LOG_PREFIX
from holecard.store.redis.link import pack

_HEADER = struct.Struct(">9I")
_BODY = files(__package__).joinpath("commit.lua").read_text(encoding="utf-8")

APPLIED, CONFLICT = b"10"

Arguments: TypeAlias = tuple[int, bytes]
"""How many there are, and their wire form without the count that opens a command."""


def _to_wire(arguments: Sequence[str | bytes | int]) -> Arguments:
    return len(arguments), pack(*arguments).partition(b"\n")[2]


def encode_commit(commit: Commit, channel_prefix: str, listeners: int) -> Arguments:
    """The message is published if its channel has so many `listeners`; with 0, it is not."""
    items: list[str | bytes | int] = [b""]
    for key, expected in commit.expect:
        items += (DOCUMENT_PREFIX + key, "" if expected is None else expected + "\0")
    for score in commit.expect_scores:
        items += _score_items(score)
    for put in commit.puts:
        # SET refuses a time that is not positive, and would do so after other writes.
        ttl_ms = "" if put.ttl_ms is None else max(put.ttl_ms, 1)
        items += (DOCUMENT_PREFIX + put.key, b"%b\0%b" % (put.version.encode(), put.value), ttl_ms)
    for key, touch_ms in commit.touches:
        items += (DOCUMENT_PREFIX + key, touch_ms)
    for key in commit.deletes:
        items += (DOCUMENT_PREFIX + key, LOG_PREFIX + key)
    for entry in commit.appends:
        items += (LOG_PREFIX + entry.key, entry.position, entry.value, -entry.cap - 1)
    for score in commit.scores:
        items += _score_items(score)
    if listeners:
        # Where a message ends with the first put's value, the script copies that from the put.
        shared = commit.puts[0].value if commit.puts else b""
        head = commit.message.removesuffix(shared)
        items += (channel_prefix + commit.partition, head, len(commit.message) - len(head))
    items[0] = _HEADER.pack(
        len(items),
        len(commit.expect),
        len(commit.expect_scores),
        len(commit.puts),
        len(commit.touches),
        len(commit.deletes),
        len(commit.appends),
        len(commit.scores),
        listeners,
    )
    return _to_wire(items)


def _score_items(score: Score) -> tuple[str, str, str | int]:
    return INDEX_PREFIX + score.key, score.member, "" if score.score is None else score.score


def takes_memory(commit: Commit) -> bool:
    return bool(commit.puts or commit.appends) or any(s.score is not None for s in commit.scores)


class ScriptCall:
    """One way to call the script."""

    def __init__(self, command: str, script: str) -> None:
        self._opening = _to_wire((command, script, 0))

    def pack(self, commits: Iterable[Arguments]) -> bytes:
        sizes, wires = zip(self._opening, *commits, strict=True)
        return b"".join((b"*%d\r\n" % sum(sizes), *wires))


# With a `#!lua` line, a full Redis refuses the script before it starts instead of halfway.
_SOURCE = f"#!lua\n{_BODY}"
BY_HASH = ScriptCall("EVALSHA", hashlib.sha1(_SOURCE.encode(), usedforsecurity=False).hexdigest())
BY_SOURCE = ScriptCall("EVAL", _SOURCE)
EVEN_IF_FULL = ScriptCall("EVAL", f"#!lua flags=allow-oom\n{_BODY}")
