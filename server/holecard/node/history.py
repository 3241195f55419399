"""A table's past rounds, and the seeds of the shoes that dealt them."""

from pydantic import ValidationError

from holecard.node import keys
from holecard.node.codec import Reader, UnreadableData, encode, to_frame
from holecard.store.interface import Append, Store
from holecard.table.draft import Draft
from holecard_protocol.records import RECORD_FORMAT, RoundRecord
from holecard_protocol.units import TableId

_read_seed: Reader[tuple[str, str]] = Reader(tuple[str, str], "A retired shoe")


def history_entries(draft: Draft, cap: int) -> list[Append]:
    table, record = draft.state.id, draft.record
    entries = []
    if record and record.round:
        entries.append(Append(keys.history(table), record.round, to_frame(record), cap))
    for first_round, commitment, seed in draft.retired:
        # A shoe that dealt one round only has its seed in that round's record.
        if not (record and record.round == first_round and record.shoe and record.shoe.seed):
            entries.append(Append(keys.seeds(table), first_round, encode((commitment, seed)), cap))
    return entries


async def read_rounds(
    store: Store, table: TableId, *, before: int | None, limit: int
) -> list[RoundRecord]:
    """Newest first, each with its shoe's seed if that shoe has been retired since."""
    stored = await store.read_log(keys.history(table), before=before, limit=limit)
    records = [_read_record(entry) for entry in stored]
    if all(record.shoe and record.shoe.seed for record in records):
        return records
    retired = await store.read_log(keys.seeds(table), before=before, limit=limit + 1)
    seeds = dict(map(_read_seed, retired))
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
