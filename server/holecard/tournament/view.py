"""From the stored tournament to the public one."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from holecard import wire
from holecard.tournament.progress import is_entry_open
from holecard.tournament.standings import standings_of
from holecard.tournament.state import Entrant, Reports, Tournament
from holecard_protocol.units import MAX_ENTRANTS, Cents, Millis, PlayerId

_ARRIVALS_SHOWN = 12


class TournamentView:
    """Worked out once for all who watch. A message is a page that many share, and one's own row."""

    def __init__(self, state: Tournament, reports: Reports, now: Millis) -> None:
        self._state = state
        self.standings = [] if state.stage == "open" else standings_of(state, reports)
        """Empty before the start, when each entry makes a new view."""
        self._by_player = {row.player.id: row for row in self.standings}
        self._playing = {table for table, report in reports.items() if not report.over}
        self._pages: dict[tuple[int, int], bytes] = {}
        in_the_final = [row.stack for row in self.standings[:10] if row.finalist]
        latest = islice(reversed(state.entrants.values()), _ARRIVALS_SHOWN)
        opened = [
            table for table in state.all_tables() if table in reports or table in state.results
        ]
        self._shared: dict[str, Any] = {
            "id": state.id,
            "name": state.name,
            "stage": state.stage,
            "rules": state.rules,
            "settings": state.settings,
            "rounds": state.rounds,
            "final_rounds": state.final_rounds,
            "minutes": state.minutes,
            "ends_at": state.ends_at,
            "paused_at": state.paused_at,
            "ending": state.ending is not None,
            "organisers": [person.view() for person in state.organisers],
            "entrants": len(state.entrants),
            "arrivals": [entrant.person.view() for entrant in latest],
            "may_enter": len(state.entrants) < MAX_ENTRANTS and is_entry_open(state, reports, now),
            "tables": opened,
            "tables_playing": len(self._playing),
            "final_table": state.final_table if state.final_table in opened else None,
            "final_line": in_the_final[-1]
            if in_the_final and state.stage == "qualifying"
            else None,
            "next": state.next,
        }

    def page(self, start: int, rows: int) -> bytes:
        """The fields of a `tournament` message that are the same for everyone, as JSON."""
        if (start, rows) not in self._pages:
            if len(self._pages) > 100:
                self._pages.clear()  # Clients choose the pages.
            end = start + rows
            entrants = self._state.entrants
            shown = self.standings[start:end] or self._level(islice(entrants.values(), start, end))
            cursor = str(end) if end < len(entrants) else None
            fields = self._shared | {"standings": shown, "cursor": cursor}
            self._pages[start, rows] = wire.to_json(fields)[1:-1]
        return self._pages[start, rows]

    def own_part(self, player: PlayerId) -> bytes:
        me = self._by_player.get(player)
        if me is None and (entrant := self._state.entrants.get(player)):
            (me,) = self._level([entrant])
        my_table = me.table if me and not me.out and me.table in self._playing else None
        return wire.to_json({"me": me, "my_table": my_table})[1:-1]

    def _level(self, entrants: Iterable[Entrant]) -> list[wire.Standing]:
        """Before the start all share the first rank, so a row depends on no other."""
        stack = self._state.settings.starting_stack
        return [_first_row(entrant, stack) for entrant in entrants]


@lru_cache(maxsize=MAX_ENTRANTS)
def _first_row(entrant: Entrant, stack: Cents) -> wire.Standing:
    """Kept, since each entry makes a new view with nearly the same page."""
    return wire.Standing(
        rank=1,
        player=entrant.person.view(),
        stack=stack,
        rounds=0,
        bot=entrant.bot,
        out=False,
        finalist=False,
        table=None,
    )


def message(reply_to: str | None, page: bytes, own_part: bytes) -> bytes:
    return b'{"reply_to":%b,"type":"tournament",%b,%b}' % (wire.to_json(reply_to), page, own_part)
