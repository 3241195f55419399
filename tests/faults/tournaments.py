"""The checker's part for tournaments. It works each result out afresh from the tables' records."""

from collections import Counter
from itertools import pairwise

from holecard.node.storage import formats
from holecard.node.storage.keys import TournamentKeys
from holecard.tournament.standings import standings_of
from holecard_protocol import commands as cmd
from tests.faults.chips import read_history

_FINAL_SEATS = 7


async def read_tournaments(store, evidence):
    documents = await store.read(*(TournamentKeys(code).state for code in evidence.tournaments))
    return [formats.TOURNAMENT.read(each) for each in documents if each]


async def check(store, evidence, journal, steps):
    openings = (entry.steps[0] for entry in journal if entry.table and entry.follows is None)
    opened = [formats.STATE.decode(step.state) for step in openings]
    past = [formats.TOURNAMENT.decode(step.tournament) for step in steps if step.tournament]
    for state in await read_tournaments(store, evidence):
        tables = [each for each in opened if each.tournament and each.tournament.id == state.id]
        records = {table.id: (await read_history(store, table.id))[::-1] for table in tables}
        audit = _Audit(evidence, state, [s for s in past if s.id == state.id], tables, records)
        audit.check_steps([step for step in steps if step.table in records])
        if state.stage == "over" and state.tables:
            audit.check_the_end()


def is_what_was_asked(attempt, state):
    match command := attempt.command:
        case cmd.CreateTournament():
            return state.id == attempt.reply.tournament
        case cmd.RepeatTournament():
            return state.next == attempt.reply.tournament
        case cmd.EnterTournament():
            return attempt.sender in state.entrants
        case cmd.LeaveTournament():
            return attempt.sender not in state.entrants
        case cmd.RemoveEntrant():
            return command.player not in state.entrants
        case cmd.RenameEntrant():
            return state.entrants[command.player].person.name == command.name
        case cmd.PauseTournament():
            return (state.paused_at is not None) == command.paused
        case cmd.StartTournament():
            return state.stage == "qualifying"
        case _:
            return state.id == command.tournament


class _Audit:
    def __init__(self, evidence, state, past, tables, records):
        """`past` has every state that the tournament ever had, and `tables` each as it opened."""
        self._evidence, self._state, self._past, self._records = evidence, state, past, records
        self._qualifying = [table for table in tables if table.tournament.stage == "qualifying"]
        self._final = [table for table in tables if table.tournament.stage == "final"]
        self._start, self._least = state.settings.starting_stack, state.rules.min_bet

    def check_steps(self, steps):
        counts = self._evidence.counts
        for step in steps:
            kinds = [event["type"] for event in step.events]
            if step.paid:
                self._report("chips", f"{step.table} paid {step.paid} to a wallet")
            if "seat_taken" in kinds:
                self._report("seating", f"{step.table} seated someone after it opened")
            counts["entrants renamed at a table"] += kinds.count("seat_renamed")
            counts["entrants back from an absence"] += kinds.count("seat_came_back")

    def check_the_end(self):
        self._check_seating(self._qualifying, self._state.entrants)
        self._check_seating(self._final, self._finalists())
        for table in (*self._qualifying, *self._final):
            self._check_rounds(table)
        self._check_button()
        self._check_standings()
        self._count()

    def _check_seating(self, tables, wanted):
        """Someone who was removed may have been seated first, or not."""
        seated = Counter(seat.player for table in tables for _, seat in table.occupied())
        entered = {id for state in self._past for id in state.entrants}
        removed = entered - self._state.entrants.keys()
        for id in dict.fromkeys([*seated, *wanted]):
            if seated[id] > (id in wanted or id in removed) or not (seated[id] or id in removed):
                self._report("seating", f"{id} has {seated[id]} seats at {[t.id for t in tables]}")

    def _check_rounds(self, table):
        state, records, stage = self._state, self._records[table.id], table.tournament.stage
        most = state.rounds if stage == "qualifying" else state.final_rounds
        is_cut_short = any(s.ending or s.ends_at for s in self._past if s.stage == stage)
        for id in table.players:
            own = [(r.round, seat) for r in records for seat in r.seats if seat.player == id]
            stacks = self._stacks(table.id, id)
            may_stop = stacks[-1] < self._least or id not in state.entrants
            wanted = len(own) if may_stop else len(records) if is_cut_short else most
            if [round for round, _ in own] != [*range(1, min(wanted, most) + 1)]:
                self._report("rounds", f"{id} played {len(own)} of {most} at {table.id}")
            if [seat.stack for _, seat in own] != stacks[:-1]:
                self._report("chips", f"{id}'s stack at {table.id} does not follow their results")

    def _check_button(self):
        for table in self._final:
            for before, after in pairwise(self._records[table.id]):
                seats = [seat.seat for seat in after.seats]
                from_the_next = sorted(
                    seats, key=lambda seat: (seat - before.seats[0].seat - 1) % _FINAL_SEATS
                )
                if seats != from_the_next:
                    self._report("button", f"round {after.round} went in the order {seats}")

    def _check_standings(self):
        places = self._places(self._state.entrants, self._finalists())
        wanted = [
            (1 + sum(other[0] < place for other in places.values()), id, stack, rounds)
            for id, (place, stack, rounds) in sorted(places.items(), key=lambda each: each[1][0])
        ]
        shown = self._evidence.standings.get(self._state.id, [])
        for stage, rows in [*shown, ("over", standings_of(self._state, {}))]:
            found = [(row.rank, row.player.id, row.stack, row.rounds) for row in rows]
            if stage == "over" and found != wanted:
                self._report("standings", f"they are {found}, and the records give {wanted}")
            for row in rows:
                if self._stacks(row.table, row.player.id)[row.rounds :][:1] != [row.stack]:
                    self._report("standings", f"no record bears out {row}")

    def _finalists(self):
        past = self._past
        if not self._state.final_rounds or any(
            state.stage == "qualifying" and state.ending == "all" for state in past
        ):
            return []
        # Entrants only get fewer from the end of the qualifying on.
        entrants = max((s.entrants for s in past if s.stage in ("final", "over")), key=len)
        places = self._places(entrants, [])
        still_in = [id for id, (_, stack, _) in places.items() if stack >= self._least]
        best = sorted(still_in, key=lambda id: places[id][0])[:_FINAL_SEATS]
        return best if len(best) > 1 else []

    def _places(self, entrants, finalists):
        """In the order of entry: what each one ranks by, their stack and their rounds."""
        places = {}
        for id in entrants:
            tables = self._final if id in finalists else self._qualifying
            stacks = self._stacks(next((t.id for t in tables if id in t.players), None), id)
            stack, rounds = stacks[-1], len(stacks) - 1
            in_qualifying = (1, -stack) if stack >= self._least else (2, -rounds)
            places[id] = (0, -stack) if id in finalists else in_qualifying, stack, rounds
        return places

    def _stacks(self, table, player):
        stacks = [self._start]
        for record in self._records.get(table, ()):
            stacks += [stacks[-1] + seat.net for seat in record.seats if seat.player == player]
        return stacks

    def _count(self):
        state, past = self._state, self._past
        running = [each for each in past if each.is_running]
        happened = {
            "played": True,
            "with a final": self._final,
            "with several tables": len(self._qualifying) > 1,
            "with bots": any(entrant.bot for entrant in state.entrants.values()),
            "with latecomers": any(each.latecomers_since for each in past),
            "with someone out": any(row.out for row in standings_of(state, {})),
            "with a removal": any(each.entrants.keys() - state.entrants.keys() for each in running),
            "paused": any(each.paused_at for each in past),
            "ended early": any(each.ending for each in past),
            "repeated": state.next,
        }
        self._evidence.counts.update(f"tournaments {what}" for what, so in happened.items() if so)

    def _report(self, kind, detail):
        self._evidence.report(kind, f"{self._state.id}: {detail}")
