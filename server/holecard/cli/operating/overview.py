"""What the operator is told about a table. None of it is secret from the table's own audience."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from holecard.node import keys
from holecard.node.codec import UnreadableData
from holecard.node.live.notices import read_state
from holecard.node.live.presence import attendance_in, audience_size
from holecard.node.services import Services
from holecard.store.interface import Document
from holecard.table.state import TableState
from holecard_protocol.units import Millis, TableId


class Overview(Struct, frozen=True, kw_only=True):
    """Of an unreadable table, only the first two are known."""

    id: TableId
    status: Literal["open", "paused", "closing", "closed", "unreadable"]
    name: str | None = None
    house: bool | None = None
    listed: bool | None = None
    host: str | None = None
    seats: int | None = None
    seated: int | None = None
    audience: int | None = None
    round: int | None = None
    used_at: Millis | None = None


async def read_overviews(services: Services, tables: Sequence[TableId]) -> list[Overview]:
    """Tables that do not exist are left out."""
    states = await services.store.read(*map(keys.state, tables))
    presences = await services.store.read(*map(keys.presence, tables))
    now = services.clock.now()
    return [
        _overview(table, state, audience_size(attendance_in(presence, now)))
        for table, state, presence in zip(tables, states, presences, strict=True)
        if state
    ]


def _overview(table: TableId, document: Document, audience: int) -> Overview:
    try:
        state = read_state(document.value)
    except UnreadableData:
        return Overview(id=table, status="unreadable")
    return Overview(
        id=table,
        status=_status(state),
        name=state.name,
        house=state.house,
        listed=state.settings.listed,
        host=state.room.host.name if state.room.host else None,
        seats=len(state.seats),
        seated=sum(seat is not None for seat in state.seats),
        audience=audience,
        round=state.round,
        used_at=state.used_at,
    )


def _status(state: TableState) -> Literal["open", "paused", "closing", "closed"]:
    if state.closed:
        return "closed"
    if state.room.closing:
        return "closing"
    return "paused" if state.paused else "open"
