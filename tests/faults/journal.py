"""A record of every commit, kept in the store by that same commit.

So the journal holds exactly what the store holds, whatever crashed or rolled back, and it tells
which command made a change without relying on the receipts that are under test.
"""

import asyncio

import msgspec
from msgspec.structs import replace

from holecard.node import keys
from holecard.node.live.notices import Step, read_notice
from holecard.store.interface import Append

LOG = "test:journal"
EVERYTHING = 10**7

# The kind of key that a command exists to write. For the others it is a table's state.
_OWN_KEY = {"say": ":chat", "set_name": ":profile", "create_transfer_code": "transfer:"}
_commands_in_hand = {}


class Entry(msgspec.Struct, frozen=True, array_like=True):
    nonce: str
    command: str | None
    """The id of the command that was being served."""
    is_effect: bool
    """This is that command's own change, and not something done on the way."""
    table: str | None = None
    follows: str | None = None
    version: str | None = None
    state: bytes = b""
    update: bytes = b""


decode_entry = msgspec.msgpack.Decoder(Entry).decode


def attributing(dispatch):
    """The same `dispatch`, whose commits the journal can put down to their command."""

    async def attributed(node, visitor, command):
        task = asyncio.current_task()
        _commands_in_hand[task] = command
        try:
            await dispatch(node, visitor, command)
        finally:
            del _commands_in_hand[task]

    return attributed


class JournalingStore:
    def __init__(self, store, random_bytes):
        self._store = store
        self._random_bytes = random_bytes

    def __getattr__(self, name):
        return getattr(self._store, name)

    async def commit(self, commit):
        if entry := self._entry_for(commit):
            line = Append(LOG, 0, msgspec.msgpack.encode(entry), EVERYTHING)
            commit = replace(commit, appends=[*commit.appends, line])
        return await self._store.commit(commit)

    def _entry_for(self, commit):
        command = _commands_in_hand.get(asyncio.current_task())
        state = next((put for put in commit.puts if put.key.endswith(":state")), None)
        if not (command or state):
            return None
        written = [put.key for put in commit.puts] + [line.log for line in commit.appends]
        is_effect = bool(command) and any(
            _OWN_KEY.get(command.type, ":state") in k for k in written
        )
        entry = Entry(self._random_bytes(8).hex(), command and command.id, is_effect)
        if state is None:
            return entry
        table = state.key.partition("{")[2].partition("}")[0]
        entry = replace(entry, table=table, version=state.version, state=state.value)
        for channel, message in commit.publishes:
            if channel == keys.channel(table) and isinstance(step := read_notice(message), Step):
                entry = replace(entry, follows=step.follows, update=step.update)
        return entry


async def read_journal(store):
    return [decode_entry(line) for line in await store.read_log(LOG, before=None, limit=EVERYTHING)]
