"""Commits as arguments of commit.lua.

A commit is one argument of MessagePack that describes it, and then its values. Those go beside it
because Redis's MessagePack reader knows no binary type.
"""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from operator import attrgetter

from msgspec import Struct
from msgspec.msgpack import Encoder

from holecard.store.interface import Commit
from holecard.store.redis.keys import (
    DOCUMENT_PREFIX,
    INDEX_PREFIX,
    LOG_PREFIX,
    NEVER_WRITTEN_PREFIX,
)
from holecard.store.redis.link import pack

_BODY = files(__package__).joinpath("commit.lua").read_text(encoding="utf-8")

APPLIED, CONFLICT = b"10"


class EncodedCommit(Struct, gc=False):
    """All that is kept of a commit while it waits. The rest is freed while it is in the cache."""

    arguments: bytes
    count: int
    takes_memory: bool
    publish_later: tuple[str, bytes] | None = None
    """A channel and a message, where the script cannot publish it."""
    home: str = ""
    """On a cluster: the partition, with its hash tag."""
    tag: str = ""
    """On a cluster: what goes before each key of a partition that has no hash tag of its own."""


_encode = Encoder().encode
_of_a_put = attrgetter("key", "version", "ttl_ms")
_of_an_append = attrgetter("key", "position", "cap")
_value_of = attrgetter("value")
_arguments_of = attrgetter("arguments")


def encode_commit(commit: Commit, channel: str = "", listeners: int = 0) -> EncodedCommit:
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
        [edit.key for edit in commit.edits] if commit.edits else (),
        commit.touches,
        commit.deletes,
        commit.scores,
        listeners and (channel, listeners, len(head) < len(commit.message)),
    )
    values = [*map(_value_of, (*puts, *appends))]
    grows = bool(values) or any(each.score is not None for each in commit.scores)
    for edit in commit.edits:
        values += edit.old, edit.new
    arguments = _without_count(pack(_encode(description), head, *values))
    return EncodedCommit(arguments, 2 + len(values), grows)


def _without_count(command: bytes) -> bytes:
    """A packed command is a line with the number of its arguments, and then those."""
    return command.partition(b"\n")[2]


class ScriptCall:
    """One way to call the script."""

    def __init__(self, command: str, script: str) -> None:
        opening = command, script, 0, DOCUMENT_PREFIX, LOG_PREFIX, INDEX_PREFIX
        self._opening, self._count = _without_count(pack(*opening)), len(opening)
        self._call = command, script

    def pack(self, commits: Sequence[EncodedCommit]) -> bytes:
        count = self._count + sum([commit.count for commit in commits])
        return b"".join([b"*%d\r\n" % count, self._opening, *map(_arguments_of, commits)])

    def pack_alone(self, commit: EncodedCommit) -> bytes:
        """For a cluster. The one key is always missing, so a slot that is moving refuses the call.

        Otherwise the script could start there, and stop halfway at a key that has already moved.
        """
        tag, key = commit.tag, NEVER_WRITTEN_PREFIX + commit.home
        opening = pack(
            *self._call, 1, key, DOCUMENT_PREFIX + tag, LOG_PREFIX + tag, INDEX_PREFIX + tag
        )
        count = self._count + 1 + commit.count
        return b"*%d\r\n%b%b" % (count, _without_count(opening), commit.arguments)


# With a `#!lua` line, a full Redis refuses the script before it starts instead of halfway.
_SOURCE = f"#!lua\n{_BODY}"
BY_HASH = ScriptCall("EVALSHA", hashlib.sha1(_SOURCE.encode(), usedforsecurity=False).hexdigest())
BY_SOURCE = ScriptCall("EVAL", _SOURCE)
EVEN_IF_FULL = ScriptCall("EVAL", f"#!lua flags=allow-oom\n{_BODY}")
