"""Finding a player in the store. Every value that is about them has their id among its bytes."""

from collections.abc import AsyncIterator, Callable, Iterable
from typing import NamedTuple

import msgspec

from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.keys import TableKeys, TournamentKeys
from holecard.node.storage.tables import HOST_LOG_LENGTH, NIGHTS_KEPT, RECENT_CHAT, night_position
from holecard.store.interface import Store
from holecard.table.state import TableState
from holecard.tournament.state import Tournament
from holecard_protocol.records import RECORD_FORMAT
from holecard_protocol.units import PlayerId, TableId


class StoredTable(NamedTuple):
    """All of a table but its two long logs, which are its nights and its rounds."""

    keys: TableKeys
    state: TableState
    holdings: list[bytes]
    chat: list[bytes]
    host_log: list[bytes]
    everything: bytes

    def knows(self, player: PlayerId) -> bool:
        return player.encode() in self.everything

    @property
    def may_forget_bettors(self) -> bool:
        """Otherwise whoever is in a round's record is in the ledger, or in a past night."""
        return self.state.house or self.state.round > NIGHTS_KEPT


class Log(NamedTuple):
    key: str
    position_of: Callable[[bytes], int]
    page_length: int


class _Heading(msgspec.Struct):
    format: int
    round: int


async def read_table(store: Store, table: TableId) -> StoredTable | None:
    keys = TableKeys(table)
    document, *pages = await store.read(keys.state, *keys.all_holdings())
    if document is None:
        return None
    holdings = [page.value for page in pages if page]
    chat = await store.read_log(keys.chat, before=None, limit=RECENT_CHAT)
    host_log = await store.read_log(keys.host_log, before=None, limit=HOST_LOG_LENGTH)
    everything = b"".join([document.value, *holdings, *chat, *host_log])
    state = formats.STATE.decode(document.value)
    return StoredTable(keys, state, holdings, chat, host_log, everything)


async def read_tournament(store: Store, code: str) -> tuple[Tournament, bytes] | None:
    (document,) = await store.read(TournamentKeys(code).state)
    return (formats.TOURNAMENT.decode(document.value), document.value) if document else None


def nights_of(table: TableKeys) -> Log:
    def position_of(entry: bytes) -> int:
        night = formats.NIGHT.decode(entry)
        return night_position(night.season, night.number)

    return Log(table.nights, position_of, 12)


def rounds_of(table: TableKeys) -> Log:
    return Log(table.history, round_of, 50)


def round_of(record: bytes) -> int:
    try:
        heading = msgspec.json.decode(record, type=_Heading)
    except msgspec.DecodeError:
        raise UnreadableData("A round's record is damaged") from None
    if heading.format > RECORD_FORMAT:
        raise UnreadableData("A round's record was stored by a later release of Holecard")
    return heading.round


async def pages_of(store: Store, log: Log) -> AsyncIterator[tuple[int | None, list[bytes]]]:
    """The latest first, each with the `before` that reads it again."""
    before = None
    while page := await store.read_log(log.key, before=before, limit=log.page_length):
        yield before, page
        if len(page) < log.page_length:
            return
        before = log.position_of(page[-1])


async def every(store: Store, kind: str) -> AsyncIterator[str]:
    """The code of each `table` or `tournament`. Seldom, one comes twice."""
    start, end = f"{kind}:{{", "}:state"
    async for keys in store.scan(start):
        for key in keys:
            # A receipt's key ends in an id that a client chose.
            if key == f"{start}{(code := key[len(start) : key.index('}')])}{end}":
                yield code


async def with_repeats(store: Store, codes: Iterable[str]) -> AsyncIterator[str]:
    """A tournament that is run again takes its people along, and their profiles do not list it."""
    seen: set[str] = set()
    for first in codes:
        code: str | None = first
        while code and code not in seen:
            seen.add(code)
            yield code
            try:
                found = await read_tournament(store, code)
            except UnreadableData:
                break  # The caller has met it too.
            code = found[0].next if found else None
