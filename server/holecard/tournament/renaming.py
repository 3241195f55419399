"""A player's new name at a tournament, and what becomes of it when they are deleted."""

from collections.abc import Collection

from msgspec.structs import replace

from holecard.table.names import names_in, retitled, with_person
from holecard.table.state import Person, includes, without
from holecard.tournament.opening import usual_title
from holecard.tournament.progress import finished, resumed
from holecard.tournament.state import Tournament
from holecard_protocol.units import Millis, PlayerId


def renamed(state: Tournament, person: Person, old_names: Collection[str]) -> Tournament:
    title = state.name
    if state.organisers[0].id == person.id and title.endswith(usual_title("")):
        title = usual_title(person.name)
    elif includes(state.organisers, person.id):
        title = retitled(title, {*old_names, *names_in(state, person.id)}, person.name)
    new = with_person(state, person)
    if new == state and title == state.name:
        return state
    return replace(new, name=title, orders=state.orders + 1)


def without_player(state: Tournament, player: PlayerId, now: Millis) -> Tournament:
    """Final standings keep their row."""
    if not state.has_member(player):
        return state
    if state.stage != "over" and player in state.entrants:
        state = replace(state.without_entrant(player), orders=state.orders + 1)
    # Guests who come and go before the start must not fill this list.
    if state.stage != "open" and player not in state.removed:
        state = replace(state, removed=(*state.removed, player))
    if others := without(state.organisers, player):
        return replace(state, organisers=others)
    # Nobody is left to start it or to end a pause. One that runs plays to its end.
    return finished(state) if state.stage == "open" else resumed(state, now)
