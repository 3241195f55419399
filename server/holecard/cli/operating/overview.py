"""What the operator is told about a table. None of it is secret from the table's own audience."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from holecard.node.services import Services
from holecard.node.storage.tables import Found, count_audiences, read_states
from holecard.table.state import TableState
from holecard.table.view import features_needed
from holecard_protocol.units import Millis, TableId


class Overview(Struct, frozen=True, kw_only=True):
    """Of an unreadable table, only the first two are known."""

    id: TableId
    status: Literal["open", "paused", "closing", "closed", "over", "unreadable"]
    name: str | None = None
    house: bool | None = None
    listed: bool | None = None
    host: str | None = None
    seats: int | None = None
    seated: int | None = None
    audience: int | None = None
    round: int | None = None
    used_at: Millis | None = None
    features: list[str] | None = None
    tournament: str | None = None


async def read_overviews(services: Services, tables: Sequence[TableId]) -> list[Overview]:
    """Tables that do not exist are left out."""
    states = await read_states(services.store, tables)
    audiences = await count_audiences(services.store, tables, services.clock.now())
    return [_overview(*each) for each in zip(tables, states, audiences, strict=True) if each[1]]


def _overview(table: TableId, state: Found, audience: int) -> Overview:
    if not isinstance(state, TableState):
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
        features=sorted(features_needed(state)),
        tournament=state.tournament.id if state.tournament else None,
    )


def _status(state: TableState) -> Literal["open", "paused", "closing", "closed", "over"]:
    if state.closed:
        return "closed"
    if state.room.closing:
        return "closing"
    if state.tournament and state.tournament.over:
        return "over"
    return "paused" if state.paused else "open"
