"""What a tournament wants of the tables of its present stage."""

from typing import NamedTuple

from holecard.table.draft import Context, Draft
from holecard.table.opening import open_tournament_table
from holecard.table.progress import advance
from holecard.table.signals import Orders
from holecard.table.state import Room, TournamentPart
from holecard.table.tournament_orders import obey
from holecard.tournament.state import Entrant, Tournament
from holecard_protocol.units import MAX_SEATS, TableId


class Seating(NamedTuple):
    table: TableId
    label: str
    entrants: list[Entrant]


def seatings_of(state: Tournament) -> list[Seating]:
    if final := state.final_table:
        still_in = [state.entrants[id] for id in state.finalists if id in state.entrants]
        return [Seating(final, "Final", still_in)]
    seatings = [Seating(state.table_id(n), f"Table {n}", []) for n in range(1, state.tables + 1)]
    for entrant in state.entrants.values():
        if entrant.table:
            seatings[entrant.table - 1].entrants.append(entrant)
    return seatings


def orders_for(state: Tournament, seating: Seating) -> Orders:
    people = tuple(entrant.person for entrant in seating.entrants)
    paused, stop = state.paused_at is not None, state.ending is not None
    return Orders(state.orders, people, state.ends_at, paused, stop)


def open_table(state: Tournament, seating: Seating, context: Context) -> Draft:
    """With its first report among the draft's entries."""
    rules, settings = state.rules, state.settings
    part = TournamentPart(state.id, state.name, "qualifying", state.rounds, orders=-1)
    if state.stage == "final":
        rules = rules.model_copy(update={"turns": "in_order"})
        settings = settings.model_copy(update={"seats": MAX_SEATS})
        part = TournamentPart(state.id, state.name, "final", state.final_rounds, orders=-1)
    room = Room(owner=state.organisers[0].id, password_hash=state.password_hash)
    people = [(entrant.person, entrant.bot) for entrant in seating.entrants]
    name = f"{state.name} · {seating.label}"
    draft = open_tournament_table(seating.table, name, rules, settings, room, part, people, context)
    obey(draft, orders_for(state, seating))
    advance(draft)
    return draft
