"""A table's entry in the lobby. It is written in the commit that changes the table."""

import logging
from collections.abc import Iterable

from holecard.node.codec import Reader, UnreadableData, encode
from holecard.table.state import TableState
from holecard.table.timeouts import NEVER
from holecard.table.view import is_in_lobby, summary_of
from holecard_protocol.rules import PRESETS
from holecard_protocol.views import TableSummary

log = logging.getLogger(__name__)

_read_listing: Reader[TableSummary] = Reader(TableSummary, "A lobby entry")


def listing_changes(before: TableState | None, after: TableState) -> list[tuple[str, bytes | None]]:
    old = summary_of(before) if before and is_in_lobby(before) else None
    new = summary_of(after) if is_in_lobby(after) else None
    return [] if old == new else [(listing_key(after), encode(new) if new else None)]


def listing_key(state: TableState) -> str:
    """House tables come first, by number; then rooms, the newest first."""
    if state.house:
        preset = state.rules.preset
        number = int(state.id.removeprefix(preset.upper()))
        return f"0:{number:06}:{list(PRESETS).index(preset)}"
    return f"1:{NEVER - state.created_at:016}:{state.id}"


def summaries_in(listings: Iterable[tuple[str, bytes]]) -> list[TableSummary]:
    summaries = []
    for key, value in listings:
        try:
            summaries.append(_read_listing(value))
        except UnreadableData as error:
            log.debug("%s: %s", error, key)
    return summaries
