"""Reading all of Redis, while nodes may be writing to it.

SCAN finds the keys, and one transaction reads those of a partition. A key that came in between
would be missed, so Redis is asked to report every key that changes (CLIENT TRACKING). A partition
that gained a key is read again. A leader and its followers are read as a group, and again if the
leader changed meanwhile.
"""

from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from holecard.store.interface import StoreUnavailable, partition_of
from holecard.store.redis import keys
from holecard.store.redis.link import Link, LinkError, pack
from holecard.store.redis.primaries import Primaries
from holecard.store.scratch import scratch_database
from holecard.store.urls import Address
from holecard.store.whole import Chunk, DocumentRow, IndexRow, LiveReading, LogRow, Row

GROUPS_AT_ONCE = 16
INDEX_PAGE = 1000

_MOST_ATTEMPTS = 200
_AT_REST = LiveReading(leader_of=lambda partition: partition, may_be_missed=lambda key: False)
_NOTES = """
CREATE TABLE names (leader TEXT, name TEXT, PRIMARY KEY (leader, name)) WITHOUT ROWID;
CREATE TABLE groups (leader TEXT PRIMARY KEY, is_read INTEGER) WITHOUT ROWID;
CREATE INDEX unread ON groups (is_read, leader);
CREATE TABLE members (member TEXT PRIMARY KEY, score INTEGER) WITHOUT ROWID;
"""


class _Group(NamedTuple):
    rows: list[Row]
    large_indexes: list[keys.Place]


async def read_everything(
    primaries: Primaries, live: LiveReading | None
) -> AsyncGenerator[Chunk, None]:
    with closing(_Reader(primaries, live or _AT_REST)) as reader:
        if live:
            await reader.track_changes()
        async for names in primaries.scan(f"{keys.DOCUMENT_PREFIX}*"):
            reader.note(names)
            await reader.hear_changes()
        while leaders := await reader.unread():
            for group in await reader.read(leaders):
                yield Chunk(group.rows, reader.share)
                for index in group.large_indexes:
                    async for rows in reader.read_large_index(index):
                        yield Chunk(rows, reader.share)
    await primaries.check_nothing_moved()


class _Reader:
    def __init__(self, primaries: Primaries, live: LiveReading) -> None:
        self._primaries = primaries
        self._live = live
        self._notes = scratch_database(_NOTES)
        self._listening: list[Link] = []
        self._groups = self._groups_read = 0
        self._attempts: dict[str, int] = {}

    @property
    def share(self) -> float:
        return self._groups_read / self._groups

    def close(self) -> None:
        self._notes.close()

    async def track_changes(self) -> None:
        primaries = self._primaries
        for address, link in primaries.links.items():
            async with primaries.patience():
                self._listening.append(listening := await primaries.another_link(address))
                client = await listening.ask("CLIENT", "ID")
                # Reports come to a subscriber of any channel, and a confined user has only ours.
                await listening.ask("SUBSCRIBE", f"{keys.channel_prefix(0)}:tracking")
                everything = "BCAST", "PREFIX", keys.DOCUMENT_PREFIX
                await link.ask("CLIENT", "TRACKING", "ON", "REDIRECT", client, *everything)

    def note(self, names: Iterable[bytes]) -> set[str]:
        """Returns the groups of which an earlier reading would be out of date."""
        spoiled, execute = set(), self._notes.execute
        for place in filter(None, (keys.place_of(name.decode(errors="replace")) for name in names)):
            partition = partition_of(place.key)
            leader = self._live.leader_of(partition)
            self._groups += execute("INSERT OR IGNORE INTO groups VALUES (?, 0)", [leader]).rowcount
            is_new = execute("INSERT OR IGNORE INTO names VALUES (?, ?)", [leader, place.name])
            if not self._live.may_be_missed(place.key) and (
                is_new.rowcount or (partition == leader and self._has_followers(leader))
            ):
                spoiled.add(leader)
        return spoiled

    async def hear_changes(self) -> set[str]:
        """Notes all that Redis had done before it answered our last command."""
        spoiled = set()
        for link in self._listening:
            async with self._primaries.patience():
                await link.send([pack("PING")])
                while (report := await link.receive())[0] != b"pong":
                    if report[2] is None:
                        raise LinkError("it was flushed")
                    spoiled |= self.note(report[2])
        return spoiled

    async def unread(self) -> list[str]:
        await self.hear_changes()
        query = "SELECT leader FROM groups WHERE is_read = 0 ORDER BY leader LIMIT ?"
        return [leader for (leader,) in self._notes.execute(query, [GROUPS_AT_ONCE])]

    async def read(self, leaders: list[str]) -> list[_Group]:
        """Those that are left out stay unread."""
        groups = {leader: _Group([], []) for leader in leaders}
        work: dict[Address, list[tuple[_Group, list[keys.Place]]]] = defaultdict(list)
        for leader, group in groups.items():
            for places in self._partitions_of(leader).values():
                work[self._primaries.owner_of(places[0].name)].append((group, places))
        for address, partitions in work.items():
            await self._read_from(address, partitions)

        for leader in await self.hear_changes() & groups.keys():
            del groups[leader]
            self._attempts[leader] = self._attempts.get(leader, 0) + 1
            if self._attempts[leader] == _MOST_ATTEMPTS:
                raise StoreUnavailable(f"{leader} kept changing while it was read. Try again.")
        for leader in groups:
            self._notes.execute("UPDATE groups SET is_read = 1 WHERE leader = ?", [leader])
            self._attempts.pop(leader, None)
        self._groups_read += len(groups)
        return [*groups.values()]

    async def read_large_index(self, index: keys.Place) -> AsyncIterator[list[Row]]:
        """By way of the notes, because ZSCAN may give a member twice."""
        cursor, address, notes = None, self._primaries.owner_of(index.name), self._notes
        while cursor != b"0":
            asked = "ZSCAN", index.name, cursor or 0, "COUNT", INDEX_PAGE
            cursor, page = await self._primaries.ask(address, *asked)
            members = ((member.decode(), score) for member, score in _scored(page))
            notes.executemany("REPLACE INTO members VALUES (?, ?)", members)
            await self.hear_changes()
        found = notes.execute("SELECT member, score FROM members")
        while page := found.fetchmany(INDEX_PAGE):
            yield [IndexRow(index.key, *entry) for entry in page]
        notes.execute("DELETE FROM members")

    async def _read_from(
        self, address: Address, partitions: list[tuple[_Group, list[keys.Place]]]
    ) -> None:
        commands, ends = [], []
        for _, places in partitions:
            commands += [pack("MULTI"), *(c for place in places for c in _questions(place))]
            ends.append(len(commands))
            commands.append(pack("EXEC"))
        replies = await self._primaries.ask_all(address, commands)
        for (group, places), end in zip(partitions, ends, strict=True):
            answers = iter(replies[end])
            for place in places:
                _add(group, place, answers)

    def _partitions_of(self, leader: str) -> dict[str, list[keys.Place]]:
        partitions = defaultdict(list)
        names = self._notes.execute("SELECT name FROM names WHERE leader = ?", [leader])
        for place in filter(None, (keys.place_of(name) for (name,) in names)):
            partitions[partition_of(place.key)].append(place)
        return partitions

    def _has_followers(self, leader: str) -> bool:
        query = "SELECT 1 FROM names WHERE leader = ?1 AND NOT instr(name, ?1)"
        return self._notes.execute(query, [leader]).fetchone() is not None


def _questions(place: keys.Place) -> list[bytes]:
    if place.prefix == keys.DOCUMENT_PREFIX:
        return [pack("GET", place.name), pack("PEXPIRETIME", place.name)]
    last = -1 if place.prefix == keys.LOG_PREFIX else INDEX_PAGE
    return [pack("ZRANGE", place.name, 0, last, "WITHSCORES")]


def _add(group: _Group, place: keys.Place, answers: Iterator[Any]) -> None:
    found = next(answers)
    if isinstance(found, Exception):
        raise StoreUnavailable(f"Redis cannot read its key {place.name}: {found}.")
    if place.prefix == keys.DOCUMENT_PREFIX:
        expires_at = max(0, next(answers)) or None
        if found is not None:
            version, _, value = found.partition(b"\0")
            version = version.decode(errors="replace")
            group.rows.append(DocumentRow(place.key, version, expires_at, value))
    elif place.prefix == keys.LOG_PREFIX:
        group.rows.extend(LogRow(place.key, at, value) for value, at in _scored(found))
    elif len(found) <= 2 * INDEX_PAGE:
        group.rows.extend(IndexRow(place.key, member.decode(), n) for member, n in _scored(found))
    else:
        group.large_indexes.append(place)


def _scored(reply: list[bytes]) -> Iterator[tuple[bytes, int]]:
    return zip(reply[::2], (int(float(score)) for score in reply[1::2]), strict=True)
