"""The standings, derived from the tables' reports."""

from typing import NamedTuple

from holecard import wire
from holecard.table.ranking import ranked
from holecard.table.spreadsheets import csv_file, decimal, inert, kind_of, yes_or_no
from holecard.table.state import Score
from holecard.tournament.state import Entrant, Reports, Tournament
from holecard_protocol.units import MAX_SEATS, TableId


class _Row(NamedTuple):
    order: tuple[int, int]
    """Finalists by stack, the others by stack, and then those who are out by their rounds."""
    entrant: Entrant
    score: Score
    table: TableId | None


def standings_of(state: Tournament, live: Reports) -> list[wire.Standing]:
    reports, least = {**live, **state.results}, state.rules.min_bet
    rows = [_row(state, reports, entrant) for entrant in state.entrants.values()]
    places = 0
    if state.stage == "qualifying" and state.final_rounds and state.ending != "all":
        places = min(MAX_SEATS, sum(row.score.stack >= least for row in rows))
    return [
        wire.Standing(
            rank=rank,
            player=row.entrant.person.view(),
            stack=row.score.stack,
            rounds=row.score.rounds,
            bot=row.entrant.bot,
            out=row.score.stack < least,
            finalist=row.order[0] == 0 or (places > 1 and place < places),
            table=row.table if row.table in reports else None,
        )
        for place, (rank, row) in enumerate(ranked(rows, lambda row: row.order))
    ]


def standings_csv(standings: list[wire.Standing]) -> str:
    def cells(row: wire.Standing) -> list[object]:
        who = inert(row.player.name), row.player.id, kind_of(bot=row.bot)
        return [row.rank, *who, yes_or_no(row.finalist), row.rounds, decimal(row.stack), row.table]

    header = ["rank", "name", "player", "kind", "finalist", "rounds", "stack", "table"]
    return csv_file(header, map(cells, standings))


def _row(state: Tournament, reports: Reports, entrant: Entrant) -> _Row:
    id = entrant.person.id
    is_finalist = id in state.finalists
    table = state.final_table if is_finalist else state.table_id(entrant.table)
    report = reports.get(table or "")
    score = (report and report.scores.get(id)) or Score(state.settings.starting_stack, 0)
    if is_finalist or score.stack >= state.rules.min_bet:
        return _Row((0 if is_finalist else 1, -score.stack), entrant, score, table)
    return _Row((2, -score.rounds), entrant, score, table)
