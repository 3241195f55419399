"""A table's past rounds with the seeds of the shoes that dealt them, and its past nights."""

import msgspec
from pydantic import ValidationError

from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.keys import TableKeys
from holecard.node.storage.tables import night_position
from holecard.store.interface import Store
from holecard.table.nights import as_given
from holecard.table.state import Night, Person, TableState
from holecard_protocol.records import RECORD_FORMAT, RoundRecord
from holecard_protocol.units import MAX_TOURNAMENT_ROUNDS, Cents, PlayerId

MAX_PAGE_BYTES = 400_000
"""Clients take a megabyte in one message, and a round with a thousand backers is up to a fifth."""
_READ_AT_ONCE = 12


async def read_rounds(
    store: Store, table: TableKeys, before: int | None, limit: int
) -> tuple[list[RoundRecord], bool]:
    """Newest first, and whether there are older ones. Each has its seed if that is public now."""
    records, has_more = await _read_page(store, table, before, limit)
    if all(record.shoe and record.shoe.seed for record in records):
        return records, has_more
    retired = await store.read_log(table.seeds, before=before, limit=limit + 1)
    seeds = dict(map(formats.RETIRED_SHOE.decode, retired))
    return [_with_seed(record, seeds) for record in records], has_more


async def read_stacks(store: Store, table: TableKeys, player: PlayerId) -> list[Cents]:
    """At a tournament's table: the player's stack after each of their rounds."""
    stored = await store.read_log(table.history, before=None, limit=MAX_TOURNAMENT_ROUNDS)
    seats = (seat for entry in reversed(stored) for seat in msgspec.json.decode(entry)["seats"])
    return [seat["stack"] + seat["net"] for seat in seats if seat["player"] == player]


async def read_season(store: Store, table: TableKeys, season: int) -> list[Night]:
    """The latest first."""
    nights: list[Night] = []
    before = night_position(season + 1, 0)
    while stored := await store.read_log(table.nights, before=before, limit=_READ_AT_ONCE):
        for night in map(formats.NIGHT.decode, stored):
            if night.season != season:
                return nights
            nights.append(night)
        before = night_position(season, nights[-1].number)
    return nights


async def read_night(store: Store, table: TableKeys, season: int, number: int) -> Night | None:
    stored = await store.read_log(table.nights, before=night_position(season, number) + 1, limit=1)
    nights = map(formats.NIGHT.decode, stored)
    return next((each for each in nights if (each.season, each.number) == (season, number)), None)


async def find_in_nights(store: Store, state: TableState, player: PlayerId) -> Person | None:
    """By the name that they had on their last night."""
    log, before = TableKeys(state.id).nights, None
    while stored := await store.read_log(log, before=before, limit=_READ_AT_ONCE):
        for night in map(formats.NIGHT.decode, stored):
            before = night_position(night.season, night.number)
            for result in as_given(night, state.room.given_rows).results:
                if result.person.id == player and not result.bot:
                    return result.person
    return None


async def _read_page(
    store: Store, table: TableKeys, before: int | None, limit: int
) -> tuple[list[RoundRecord], bool]:
    records: list[RoundRecord] = []
    size = 0
    while True:
        wanted = min(_READ_AT_ONCE, limit + 1 - len(records))
        stored = await store.read_log(table.history, before=before, limit=wanted)
        for entry in stored:
            size += len(entry)
            if len(records) == limit or (records and size > MAX_PAGE_BYTES):
                return records, True
            records.append(_read_record(entry))
        if len(stored) < wanted:
            return records, False
        before = records[-1].round


def _read_record(stored: bytes) -> RoundRecord:
    try:
        record = RoundRecord.model_validate_json(stored)
    except ValidationError:
        raise UnreadableData("A round's record is damaged, or from a later release") from None
    if record.format > RECORD_FORMAT:
        raise UnreadableData("A round's record was stored by a later release of Holecard")
    return record


def _with_seed(record: RoundRecord, seeds: dict[str, str]) -> RoundRecord:
    if record.shoe is None or record.shoe.commitment not in seeds:
        return record
    shoe = record.shoe.model_copy(update={"seed": seeds[record.shoe.commitment]})
    return record.model_copy(update={"shoe": shoe})
