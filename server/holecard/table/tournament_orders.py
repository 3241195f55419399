"""A table follows its tournament's organisers. Orders say how things stand, so a repeat is safe."""

from holecard.table.admission import rename_player
from holecard.table.clocks import announce_turn_clocks
from holecard.table.draft import Draft
from holecard.table.hosting import end_pause
from holecard.table.seating import vacate
from holecard.table.signals import Orders
from holecard.table.tournament_play import change_part, keep_report, part_of


def obey(draft: Draft, orders: Orders) -> None:
    if orders.number <= part_of(draft.state).orders or part_of(draft.state).over:
        return
    change_part(draft, orders=orders.number, ends_at=orders.ends_at, stopping=orders.stop)
    for id, player in draft.state.players.items():
        if person := next((each for each in orders.people if each.id == id), None):
            rename_player(draft, person)
        elif draft.state.is_staying(id):
            vacate(draft, draft.state.seats_of(id), "removed")
            draft.tell(player.person, "removed")
    if orders.paused and not draft.state.paused:
        draft.change_room(paused_at=draft.now)
        announce_turn_clocks(draft)
    elif draft.state.paused and not orders.paused:
        end_pause(draft)
    keep_report(draft)
