"""Commits as arguments of commit.lua.

A commit is one argument of MessagePack that describes it, and then its values. Those go beside it
because Redis's MessagePack reader knows no binary type.
"""

import hashlib
from collections.abc import Iterable
from importlib.resources import files
from itertools import chain
from operator import attrgetter
from typing import TypeAlias

from msgspec.msgpack import Encoder

from holecard.store.interface import Commit
from holecard.store.redis.keys import DOCUMENT_PREFIX, INDEX_PREFIX, LOG_PREFIX
from holecard.store.redis.link import pack

_BODY = files(__package__).joinpath("commit.lua").read_text(encoding="utf-8")

APPLIED, CONFLICT = b"10"

Arguments: TypeAlias = tuple[bytes, ...]

_encode = Encoder().encode
_of_a_put = attrgetter("key", "version", "ttl_ms")
_of_an_append = attrgetter("key", "position", "cap")
_value_of = attrgetter("value")


def encode_commit(commit: Commit, channel: str = "", listeners: int = 0) -> Arguments:
    """The message is published if the channel has so many `listeners`; with 0, it is not."""
    puts, appends, head = commit.puts, commit.appends, b""
    if listeners:
        # Where a message ends with the first put's value, the script copies that from the put.
        head = commit.message.removesuffix(puts[0].value if puts else b"")
    description = (
        commit.expect,
        commit.expect_scores,
        [*map(_of_a_put, puts)],
        [*map(_of_an_append, appends)],
        commit.touches,
        commit.deletes,
        commit.scores,
        listeners and (channel, listeners, len(head) < len(commit.message)),
    )
    return _encode(description), head, *map(_value_of, (*puts, *appends))


def takes_memory(commit: Commit) -> bool:
    return bool(commit.puts or commit.appends) or any(s.score is not None for s in commit.scores)


class ScriptCall:
    """One way to call the script."""

    def __init__(self, command: str, script: str) -> None:
        self._opening = command, script, 0, DOCUMENT_PREFIX, LOG_PREFIX, INDEX_PREFIX

    def pack(self, commits: Iterable[Arguments]) -> bytes:
        return pack(*self._opening, *chain.from_iterable(commits))


# With a `#!lua` line, a full Redis refuses the script before it starts instead of halfway.
_SOURCE = f"#!lua\n{_BODY}"
BY_HASH = ScriptCall("EVALSHA", hashlib.sha1(_SOURCE.encode(), usedforsecurity=False).hexdigest())
BY_SOURCE = ScriptCall("EVAL", _SOURCE)
EVEN_IF_FULL = ScriptCall("EVAL", f"#!lua flags=allow-oom\n{_BODY}")
