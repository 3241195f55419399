"""Taking turns at the seats: while people wait, the longest-seated player gives way to them."""

from holecard.table.draft import Draft
from holecard.table.seating import vacate
from holecard.table.view import rotation_view


def count_round(draft: Draft) -> None:
    waited = draft.state.rounds_waited
    if waited or draft.state.queue:
        draft.change(rounds_waited=waited + 1 if rotation_view(draft.state) else 0)


def rotate_if_due(draft: Draft) -> None:
    """Between rounds, so that whoever gives way has seen how their last one ended."""
    rotation = rotation_view(draft.state)
    if rotation and not rotation.rounds:
        person = draft.state.players[rotation.player].person
        vacate(draft, draft.state.seats_of(person.id), "gave_way")
        draft.change(queue=(*draft.state.queue, person), rounds_waited=0)
        draft.tell(person, "gave_way")
