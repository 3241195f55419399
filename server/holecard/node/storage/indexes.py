"""The indexes: tables by deadline, the lobby, and running tournaments. All are derived and sharded.

A table's entry in the deadline index is a lower bound on when it next needs attention:

- Before a commit to a new or a resting table, a node sets the entry to the present. It renews that
  while the table is busy, so the table's own commits write no entry.
- An entry that has not been renewed falls to the sweeper. It does what is due, commits the table as
  resting, and only then raises the entry, by compare-and-set. A commit that was decided earlier now
  conflicts, and a later one lowers the entry again, so no deadline is lost.

The lobby's index holds at least the tables that are listed. A table is added before the commit that
lists it, and dropped when its deadline is raised. Readers check each table's state.
"""

import asyncio
import heapq
import zlib
from collections.abc import Iterable
from itertools import islice

from holecard.node.storage import keys
from holecard.node.storage.receipts import RECEIPT_LIFE
from holecard.node.storage.tables import read_states
from holecard.store.interface import FORMAT_1_DEADLINES, Commit, IndexEntry, Put, Score, Store
from holecard.table.house import MAX_KINDS
from holecard.table.state import TableState
from holecard.table.timeouts import NEVER, next_due
from holecard.table.view import is_in_lobby
from holecard_protocol.units import Millis, TableId

RENEWAL: Millis = 3000
ABANDONED_AFTER: Millis = 8000
LAST_HOUSE_TABLE = 2**24
"""In the lobby's order, rooms come after this."""

_SHARDS = [f"index:{{{number}}}" for number in range(4)]
_HIGHEST = 2**53
_MOVED_AT_ONCE = 200


async def lower(store: Store, state: TableState, now: Millis) -> None:
    """Sets the table's entry to the present, and lists it. Call it before committing `state`."""
    scores = [_deadline(state.id, now), *([_listing(state)] if is_in_lobby(state) else [])]
    await store.commit(Commit(_shard(state.id), scores=scores))


async def renew(store: Store, tables: Iterable[TableId], now: Millis) -> None:
    by_shard: dict[str, list[Score]] = {}
    for table in tables:
        by_shard.setdefault(_shard(table), []).append(_deadline(table, now))
    await asyncio.gather(*(store.commit(Commit(s, scores=each)) for s, each in by_shard.items()))


async def settle(store: Store, table: TableId, seen: int | None, state: TableState | None) -> None:
    """Indexes a resting table, or forgets an erased one, unless its entry is no longer `seen`."""
    due = next_due(state) - ABANDONED_AFTER if state else None
    listing = _listing(state) if state and is_in_lobby(state) else _unlisting(table)
    scores = [_deadline(table, due), listing]
    await store.commit(Commit(_shard(table), expect_scores=[_deadline(table, seen)], scores=scores))


async def read_abandoned(store: Store, now: Millis, limit: int) -> list[IndexEntry]:
    return await _read(store, "deadlines", -_HIGHEST, now - ABANDONED_AFTER, limit)


async def renew_tournament(store: Store, code: str, now: Millis) -> None:
    """Comes before the commit that starts it, and again while a node runs it."""
    await store.commit(Commit(_shard(code), scores=[_tournament(code, now)]))


async def put_off_tournament(store: Store, seen: IndexEntry, until: Millis | None) -> None:
    """None forgets it."""
    code = seen.member
    was, now = [_tournament(code, seen.score)], [_tournament(code, until)]
    await store.commit(Commit(_shard(code), expect_scores=was, scores=now))


async def read_abandoned_tournaments(store: Store, now: Millis) -> list[IndexEntry]:
    return await _read(store, "tournaments", -_HIGHEST, now - ABANDONED_AFTER, 100)


async def read_lobby(store: Store, after: IndexEntry, highest: int, limit: int) -> list[IndexEntry]:
    # A few more, for those that share the score of `after`.
    entries = await _read(store, "lobby", after.score, highest, limit + 8)
    return [entry for entry in entries if entry > after][:limit]


async def read_all_tables(store: Store) -> list[TableId]:
    """Some may have been erased."""
    unmoved = await store.read_index(FORMAT_1_DEADLINES, 0, NEVER, 2**31)
    moved = await _read(store, "deadlines", -_HIGHEST, _HIGHEST, 2**31)
    return list(dict.fromkeys(entry.member for entry in (*unmoved, *moved)))


async def migrate(store: Store) -> None:
    """Moves tables out of format 1's one index. It may be interrupted, or run on many nodes."""
    while entries := await store.read_index(FORMAT_1_DEADLINES, 0, NEVER, _MOVED_AT_ONCE):
        marker = Put(keys.JUST_UPGRADED, "0", b"", RECEIPT_LIFE)
        await store.commit(Commit(keys.SITE, puts=[marker]))
        tables = [entry.member for entry in entries]
        states = await read_states(store, tables)
        await asyncio.gather(*(_move(store, *each) for each in zip(tables, states, strict=True)))
        moved = [Score(FORMAT_1_DEADLINES, table, None) for table in tables]
        await store.commit(Commit(FORMAT_1_DEADLINES, scores=moved))


def is_derived(key: str) -> bool:
    """A copy of a site leaves these out, and makes their entries anew."""
    shard, _, index = key.rpartition(":")
    is_sharded = shard in _SHARDS and index in ("deadlines", "lobby", "tournaments")
    return is_sharded or key == FORMAT_1_DEADLINES


def entries_of_table(table: TableId, state: TableState | None) -> list[Score]:
    """For a restored site. A table that is not at rest, or is unreadable, is due at once."""
    if state is None:
        return [_deadline(table, 0)]
    due = next_due(state) - ABANDONED_AFTER if state.resting and not state.outbox else 0
    return [_deadline(table, due), *([_listing(state)] if is_in_lobby(state) else [])]


def entry_of_tournament(code: str) -> Score:
    """For a restored site: the first node takes this running tournament up at once."""
    return _tournament(code, 0)


async def _move(store: Store, table: TableId, state: object) -> None:
    if isinstance(state, TableState):
        await settle(store, table, None, state)
    else:
        await renew(store, [table], 0)


async def _read(
    store: Store, index: str, lowest: int, highest: int, limit: int
) -> list[IndexEntry]:
    reads = (store.read_index(f"{shard}:{index}", lowest, highest, limit) for shard in _SHARDS)
    return list(islice(heapq.merge(*await asyncio.gather(*reads)), limit))


def _shard(table: TableId) -> str:
    return _SHARDS[zlib.crc32(table.encode()) % len(_SHARDS)]


def _deadline(table: TableId, due: Millis | None) -> Score:
    return Score(f"{_shard(table)}:deadlines", table, due)


def _tournament(code: str, renewed_at: Millis | None) -> Score:
    return Score(f"{_shard(code)}:tournaments", code, renewed_at)


def _unlisting(table: TableId) -> Score:
    return Score(f"{_shard(table)}:lobby", table, None)


def _listing(state: TableState) -> Score:
    """House tables come first, by number; then rooms, the newest first, and seldom with a tie."""
    if state.house:
        order = state.house_number * MAX_KINDS + state.rank
    else:
        order = (2**42 - state.created_at) * 2048 + zlib.crc32(state.id.encode()) % 2048
    return Score(f"{_shard(state.id)}:lobby", state.id, order)
