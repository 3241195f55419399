"""Commits as arguments of commit.lua.

A commit is a header (its number of arguments, then the length of each of its fields) and the
fields' items in a row, with "" for None. Redis's msgpack reader knows no binary type, so the
items go as plain arguments, which also keeps integers exact.
"""

import hashlib
import struct
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import NamedTuple

from holecard.store.interface import Commit
from holecard.store.redis.keys import DOCUMENT_PREFIX, DUES, LISTING_ORDER, LISTINGS, LOG_PREFIX
from holecard.store.redis.link import pack

_HEADER = struct.Struct(">9I")
_BODY = files(__package__).joinpath("commit.lua").read_text(encoding="utf-8")
_KEYS = (LISTINGS, LISTING_ORDER, DUES)

APPLIED, CONFLICT = b"10"


class Arguments(NamedTuple):
    """Arguments in wire form, without the count that opens a command."""

    size: int
    wire: bytes


def _to_wire(arguments: Sequence[str | bytes | int]) -> Arguments:
    return Arguments(len(arguments), pack(*arguments).partition(b"\n")[2])


def encode_commit(
    commit: Commit, channel_prefix: str, listening: Callable[[str], bool], *, publish: bool
) -> Arguments:
    items: list[str | bytes | int] = [b""]
    for key, expected in commit.expect:
        items += (DOCUMENT_PREFIX + key, "" if expected is None else expected + "\0")
    for key, version, value, ttl_ms in commit.puts:
        stored = b"%b\0%b" % (version.encode(), value)
        # SET refuses a time that is not positive, and would do so after other writes.
        items += (DOCUMENT_PREFIX + key, stored, "" if ttl_ms is None else max(ttl_ms, 1))
    for key, ttl_ms in commit.touches:
        items += (DOCUMENT_PREFIX + key, ttl_ms)
    for key in commit.deletes:
        items += (DOCUMENT_PREFIX + key, LOG_PREFIX + key)
    for log, position, value, cap in commit.appends:
        items += (LOG_PREFIX + log, position, value, -cap - 1)
    for key, listing in commit.listings:
        items += (key, "", "") if listing is None else (key, "1", listing)
    for key, due_at in commit.dues:
        items += (key, "" if due_at is None else due_at)
    publishes = commit.publishes if publish else ()
    for channel, message in publishes:
        uninterested = "1" if not commit.echo and listening(channel) else "0"
        items += (channel_prefix + channel, message, uninterested)
    items[0] = _HEADER.pack(
        len(items),
        len(commit.expect),
        len(commit.puts),
        len(commit.touches),
        len(commit.deletes),
        len(commit.appends),
        len(commit.listings),
        len(commit.dues),
        len(publishes),
    )
    return _to_wire(items)


def takes_memory(commit: Commit) -> bool:
    entries = (*commit.listings, *commit.dues)
    return bool(commit.puts or commit.appends) or any(value is not None for _, value in entries)


class ScriptCall:
    """One way to call the script."""

    def __init__(self, command: str, script: str) -> None:
        self._opening = _to_wire((command, script, len(_KEYS), *_KEYS))

    def pack(self, commits: Sequence[Arguments]) -> bytes:
        sizes, wires = zip(self._opening, *commits, strict=True)
        return b"".join((b"*%d\r\n" % sum(sizes), *wires))


# With a `#!lua` line, a full Redis refuses the script before it starts instead of halfway.
_SOURCE = f"#!lua\n{_BODY}"
BY_HASH = ScriptCall("EVALSHA", hashlib.sha1(_SOURCE.encode(), usedforsecurity=False).hexdigest())
BY_SOURCE = ScriptCall("EVAL", _SOURCE)
EVEN_IF_FULL = ScriptCall("EVAL", f"#!lua flags=allow-oom\n{_BODY}")
