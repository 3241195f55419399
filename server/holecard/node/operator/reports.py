"""Players' reports about each other. Each has its own copy of the chat, which soon moves on."""

import logging
from collections.abc import AsyncIterator, Sequence

from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.formats import Complaint
from holecard.store.interface import Commit, IndexEntry, Put, Score, Store
from holecard.table.state import ChatLine
from holecard.table.timeouts import DAY, NEVER
from holecard_protocol.units import PlayerId

log = logging.getLogger(__name__)

REPORT_LIFE = 30 * DAY

_LINES_AROUND = 5
_READ_AT_ONCE = 100


def lines_around(
    chat: Sequence[ChatLine], player: PlayerId, line: str | None
) -> tuple[ChatLine, ...]:
    """Around that line, or else the player's last one."""
    own = [place for place, each in enumerate(chat) if each.player.id == player]
    places = [place for place in own if chat[place].id == line] or own or [len(chat)]
    return tuple(chat[max(0, places[-1] - _LINES_AROUND) : places[-1] + _LINES_AROUND + 1])


async def file_report(services: Services, report: Complaint) -> bool:
    """False if one with its id is there already."""
    store, key = services.store, keys.report(report.id)
    expired = await store.read_index(keys.REPORT_INDEX, 0, report.at - REPORT_LIFE, _READ_AT_ONCE)
    scores = [Score(keys.REPORT_INDEX, entry.member, None) for entry in expired]
    scores.append(Score(keys.REPORT_INDEX, report.id, report.at))
    put = Put(key, services.new_version(), formats.COMPLAINT.encode(report), REPORT_LIFE)
    return await store.commit(Commit(keys.REPORTS, [(key, None)], [put], scores=scores))


async def read_reports(store: Store) -> AsyncIterator[Complaint]:
    """The oldest first."""
    after, limit = IndexEntry(0, ""), _READ_AT_ONCE
    while entries := await store.read_index(keys.REPORT_INDEX, after.score, NEVER, limit):
        for entry in entries:
            if entry > after and (report := await _read_one(store, entry.member)):
                yield report
        if len(entries) < limit:
            return
        after = entries[-1]
        limit = _READ_AT_ONCE + sum(entry.score == after.score for entry in entries)


async def dismiss_report(store: Store, id: str) -> bool:
    """False if there is no such report."""
    if not any(await store.read(keys.report(id))):
        return False
    gone = Score(keys.REPORT_INDEX, id, None)
    return await store.commit(Commit(keys.REPORTS, deletes=[keys.report(id)], scores=[gone]))


async def _read_one(store: Store, id: str) -> Complaint | None:
    try:
        return formats.COMPLAINT.read(*await store.read(keys.report(id)))
    except UnreadableData as error:
        log.error("Report %s: %s", id, error)  # It must not hide the others.
        return None
