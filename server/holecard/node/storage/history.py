"""A table's past rounds, and the seeds of the shoes that dealt them."""

from pydantic import ValidationError

from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.keys import TableKeys
from holecard.store.interface import Store
from holecard_protocol.records import RECORD_FORMAT, RoundRecord


async def read_rounds(
    store: Store, table: TableKeys, *, before: int | None, limit: int
) -> list[RoundRecord]:
    """Newest first, each with its shoe's seed if that shoe has been retired since."""
    stored = await store.read_log(table.history, before=before, limit=limit)
    records = [_read_record(entry) for entry in stored]
    if all(record.shoe and record.shoe.seed for record in records):
        return records
    retired = await store.read_log(table.seeds, before=before, limit=limit + 1)
    seeds = dict(map(formats.RETIRED_SHOE.decode, retired))
    return [_with_seed(record, seeds) for record in records]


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
