"""A record of every commit, kept in its own partition by that same commit.

So the journal holds exactly what the store holds, whatever crashed or rolled back, and it tells
which command made a change without relying on the receipts that are under test.
"""

import asyncio
import contextlib
import json
import re
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from holecard.node import dispatch
from holecard.node.storage import formats
from holecard.node.storage.keys import PlayerKeys, TableKeys, TournamentKeys
from holecard.node.tables.batch import Batch
from holecard.node.tournaments.replica import TournamentReplica
from holecard.node.tournaments.writer import TournamentWriter
from holecard.store.interface import Append, Store
from holecard.table.holdings import Holding

EVERYTHING = 10**7

# `Commit` only checks that its keys start with its partition, which any shorter name would pass.
_PARTITION = re.compile(
    r"(table|tournament|player|index|site|nodes|players):\{\w+\}|transfer:\w+|dues"
)
_commands_in_hand = {}
_steps_by_version = {}


class Step(msgspec.Struct, frozen=True, array_like=True):
    """One decision. Several may share a commit."""

    command: str | None
    """The id of the player's command that it carried out."""
    table: str | None = None
    state: bytes = b""
    update: bytes = b""
    paid: tuple[tuple[str, int, int], ...] = ()
    """The player, the claim and the amount of each bankroll that left a seat."""
    holdings: dict[str, Holding] = {}
    """Those that it changed."""
    tournament: bytes = b""
    """Its new state, where the step is a tournament's and no table's."""

    @property
    def events(self):
        return json.loads(self.update)["events"] if self.update else []


class Entry(msgspec.Struct, frozen=True, array_like=True):
    nonce: str
    steps: list[Step]
    table: str | None = None
    follows: str | None = None
    version: str | None = None
    """None where the table was erased."""


_decode_entry = msgspec.msgpack.Decoder(Entry).decode


@contextlib.contextmanager
def attributing():
    """Within this, a `JournalingStore` can put each change down to its command."""
    handle, add, commit = dispatch._handle, Batch.add, Batch.commit

    async def noting_the_command(request):
        _commands_in_hand[task := asyncio.current_task()] = request.command
        try:
            await handle(request)
        finally:
            del _commands_in_hand[task]

    def noting_the_step(batch, change, context):
        before, held, sent = batch.state, batch.holdings, len(batch.frames)
        add(batch, change, context)
        if (state := batch.state) is not before:
            updates = [f for f in batch.frames[sent:] if json.loads(f)["type"] == "update"]
            new = [each for each in state.outbox if each not in before.outbox]
            paid = tuple((each.player, each.claim, each.amount) for each in new)
            command, stored = change.who and change.what.id, formats.STATE.encode(state)
            holdings = {who: own for who, own in batch.holdings.items() if own != held.get(who)}
            steps.setdefault(batch, []).append(
                Step(command, state.id, stored, b"".join(updates), paid, holdings)
            )

    def noting_the_version(batch, table, version, *rest, **options):
        _steps_by_version[version] = steps.pop(batch, [])
        return commit(batch, table, version, *rest, **options)

    async def noting_the_change(writer, decide, *rest, change=TournamentWriter.change):
        command = _commands_in_hand[asyncio.current_task()]

        def noting_the_decision(before, moment):
            state = decide(before, moment)
            step = Step(command.id, tournament=formats.TOURNAMENT.encode(state))
            steps.setdefault(writer._replica, []).append(step)
            return state

        return await change(writer, noting_the_decision, *rest)

    def noting_the_commit(replica, state, commit_of=TournamentReplica.commit_of):
        made = commit_of(replica, state)
        if replica in steps:
            _steps_by_version[made.puts[0].version] = steps.pop(replica)
        return made

    steps = {}
    with (
        patch.object(dispatch, "_handle", noting_the_command),
        patch.object(Batch, "add", noting_the_step),
        patch.object(Batch, "commit", noting_the_version),
        patch.object(TournamentWriter, "change", noting_the_change),
        patch.object(TournamentReplica, "commit_of", noting_the_commit),
    ):
        yield
    _steps_by_version.clear()


class JournalingStore:
    """It also refuses a commit to anything but one real partition."""

    commit = Store.commit

    def __init__(self, store, random_bytes):
        self._store = store
        self._random_bytes = random_bytes

    def __getattr__(self, name):
        return getattr(self._store, name)

    def submit(self, commit, done):
        if not _PARTITION.fullmatch(commit.partition):
            raise ValueError(f"{commit.partition!r} is not one partition")
        if entry := self._entry_for(commit):
            line = Append(_log_of(commit.partition), 0, msgspec.msgpack.encode(entry), EVERYTHING)
            commit = replace(commit, appends=[*commit.appends, line])
        self._store.submit(commit, done)

    def _entry_for(self, commit):
        command = _commands_in_hand.get(asyncio.current_task())
        kind, _, name = commit.partition.partition(":")
        written = {put.key: put for put in commit.puts}
        if command and command.type == "set_name" and f"{commit.partition}:profile" in written:
            return Entry(self._random_bytes(8).hex(), [Step(command.id)])
        if kind == "tournament" and (put := written.get(TournamentKeys(name.strip("{}")).state)):
            creator = command.id if command and command.type == "create_tournament" else None
            steps = _steps_by_version.pop(put.version, [Step(creator, tournament=put.value)])
            return Entry(self._random_bytes(8).hex(), steps)
        key = TableKeys(table := name.strip("{}")).state
        if kind != "table" or not (key in written or key in commit.deletes):
            return None
        follows = dict(commit.expect).get(key)
        entry = Entry(self._random_bytes(8).hex(), [], table, follows)
        if (put := written.get(key)) is None:
            return entry
        creator = command.id if command and command.type == "create_table" else None
        steps = _steps_by_version.pop(put.version) if follows else [Step(creator, table, put.value)]
        return replace(entry, version=put.version, steps=steps)


def entries_of(commits):
    logs = ((_log_of(commit.partition), line) for commit in commits for line in commit.appends)
    return [_decode_entry(line.value) for log, line in logs if line.key == log]


def steps_of(entries):
    return [step for entry in entries for step in entry.steps]


async def read_journal(store, tables, players=(), tournaments=()):
    keys = *map(TableKeys, tables), *map(PlayerKeys, players), *map(TournamentKeys, tournaments)
    partitions = [each.partition for each in keys]
    logs = [await store.read_log(_log_of(p), before=None, limit=EVERYTHING) for p in partitions]
    return [_decode_entry(line) for log in logs for line in log]


def _log_of(partition):
    return f"{partition}:journal"
