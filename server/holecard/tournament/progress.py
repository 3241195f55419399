"""How a tournament moves on by itself: drawing tables, and going from one stage to the next."""

import hashlib
from typing import NamedTuple

from msgspec.structs import replace

from holecard.table.clocks import SECOND
from holecard.table.timeouts import LONGEST_PAUSE
from holecard.tournament.standings import standings_of
from holecard.tournament.state import Reports, Tournament
from holecard_protocol.units import Millis

LATECOMERS_WAIT: Millis = 2 * SECOND
"""So that those who come in together share a table."""


class Moment(NamedTuple):
    """What a decision may know from outside."""

    now: Millis
    reports: Reports
    seed: bytes


def advance(state: Tournament, at: Moment) -> Tournament:
    """The same object where nothing is due."""
    if not state.is_running:
        return state
    if state.paused_at is not None and at.now >= state.paused_at + LONGEST_PAUSE:
        return resumed(state, at.now)
    followed = max((report.orders for report in at.reports.values()), default=0)
    if followed > state.orders:
        # The store has rolled back an order that a table followed. It heeds only a higher number.
        return replace(state, orders=followed + 1)
    if state.latecomers_since is not None:
        is_due = at.now >= state.latecomers_since + LATECOMERS_WAIT
        return draw_tables(state, at.seed) if is_due else state
    tables = state.tables_of_this_stage()
    if not all(table in at.reports and at.reports[table].over for table in tables):
        return state
    state = replace(state, results=state.results | {table: at.reports[table] for table in tables})
    finalists = tuple(row.player.id for row in standings_of(state, {}) if row.finalist)
    if state.stage == "final" or not finalists:
        return finished(state)
    return replace(state, stage="final", finalists=finalists, ends_at=None, ending=None)


def draw_tables(state: Tournament, seed: bytes) -> Tournament:
    """Puts those without a table at random onto the fewest new ones, as evenly as can be."""
    waiting = [id for id, entrant in state.entrants.items() if not entrant.table]
    waiting.sort(key=lambda id: hashlib.sha256(seed + id.encode()).digest())
    count = -(-len(waiting) // state.settings.seats)
    drawn = {
        id: replace(state.entrants[id], table=state.tables + 1 + place % count)
        for place, id in enumerate(waiting)
    }
    entrants, tables = state.entrants | drawn, state.tables + count
    return replace(state, entrants=entrants, tables=tables, latecomers_since=None)


def is_entry_open(state: Tournament, reports: Reports, now: Millis) -> bool:
    if state.stage != "qualifying":
        return state.stage == "open"
    if state.ending or (state.ends_at is not None and (state.paused_at or now) >= state.ends_at):
        return False
    played = (score.rounds for report in reports.values() for score in report.scores.values())
    return 2 * max(played, default=0) < state.rounds


def resumed(state: Tournament, now: Millis) -> Tournament:
    if state.paused_at is None:
        return state
    ends_at = state.ends_at and state.ends_at + now - state.paused_at
    return replace(state, paused_at=None, ends_at=ends_at, orders=state.orders + 1)


def finished(state: Tournament) -> Tournament:
    return replace(state, stage="over", ends_at=None, paused_at=None, ending=None)
