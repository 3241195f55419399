"""Reading a table from the store, and what a decision writes beside its state."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, TypeAlias

from msgspec.structs import replace

from holecard import wire
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.formats import Attendance, Attendances, Claim, Said
from holecard.node.storage.keys import TableKeys
from holecard.store.interface import Append, Document, LogEdit, Put, Store, Version
from holecard.table.draft import Claimed, DeletedLine, Entry, RenamedLine, RetiredShoe, Told
from holecard.table.state import ChatLine, HostAct, Night, Payout, Report, TableState
from holecard.table.timeouts import DAY
from holecard_protocol.units import Millis, TableId

RECENT_CHAT = 50
HOST_LOG_LENGTH = 1000
NIGHTS_KEPT = 1000
# A little longer than a profile's year, so that a wallet never expires under a living player.
WALLET_LIFE = 400 * DAY

_NOTICE_LIFE = 7 * DAY

Found: TypeAlias = TableState | Literal["unreadable"] | None


async def read_states(store: Store, tables: Sequence[TableId]) -> list[Found]:
    """For a look at tables that this node need not hold. A broken one does not hide the others."""
    return [*map(_found, await store.read(*(TableKeys(table).state for table in tables)))]


async def read_chat(store: Store, table: TableKeys) -> list[ChatLine]:
    stored = await store.read_log(table.chat, before=None, limit=RECENT_CHAT)
    return [formats.CHAT_LINE.decode(line).line for line in reversed(stored)]


async def count_audiences(store: Store, tables: Sequence[TableId], now: Millis) -> list[int]:
    documents = await store.read(*(TableKeys(table).attendance for table in tables))
    return [sum(part.standing for part in attendance_in(each, now).values()) for each in documents]


def attendance_in(document: Document | None, now: Millis) -> dict[str, Attendance]:
    # It is derived, and every node writes its part again within half a minute.
    with suppress(UnreadableData):
        if isinstance(stored := formats.TABLE_MESSAGE.read(document), Attendances):
            return {node: part for node, part in stored.by_node.items() if part.until > now}
    return {}


def night_position(season: int, number: int) -> int:
    return season * 1000 + number


def write_of(
    entry: Entry, table: TableKeys, version: Version, rounds_kept: int
) -> Put | Append | LogEdit:
    match entry:
        case DeletedLine(line):
            return LogEdit(table.chat, formats.CHAT_LINE.encode(Said(line)), b"")
        case RenamedLine(line, author):
            old, new = Said(line), Said(replace(line, player=author))
            return LogEdit(table.chat, formats.CHAT_LINE.encode(old), formats.CHAT_LINE.encode(new))
        case RetiredShoe(first_round, commitment, seed):
            shoe = formats.RETIRED_SHOE.encode((commitment, seed))
            return Append(table.seeds, first_round, shoe, rounds_kept)
        case ChatLine():
            return Append(table.chat, entry.at, formats.CHAT_LINE.encode(Said(entry)), RECENT_CHAT)
        case HostAct():
            return Append(
                table.host_log, entry.seq, formats.HOST_ACT.encode(entry), HOST_LOG_LENGTH
            )
        case Night():
            position = night_position(entry.season, entry.number)
            return Append(table.nights, position, formats.NIGHT.encode(entry), NIGHTS_KEPT)
        case Report():
            return Put(table.report, version, formats.REPORT.encode(entry))
        case Told(player, notice):
            return Put(table.notice(player), version, formats.NOTICE.encode(notice), _NOTICE_LIFE)
        case Claimed(player, number):
            return Put(table.claim(player), version, formats.CLAIM.encode(Claim(number)))
        case Payout():
            claim = formats.CLAIM.encode(Claim(entry.claim, entry.amount))
            return Put(table.claim(entry.player), version, claim, WALLET_LIFE)
    return Append(table.history, entry.round or 0, wire.to_json(entry), rounds_kept)


def _found(document: Document | None) -> Found:
    try:
        return formats.STATE.read(document)
    except UnreadableData:
        return "unreadable"
