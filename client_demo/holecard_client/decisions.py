"""What a table waits for from one player."""

from typing import Literal, TypeAlias

from holecard_protocol.units import PlayerId
from holecard_protocol.views import TableView

Decision: TypeAlias = Literal["bet", "offer", "turn"]


def open_decision(table: TableView, player: PlayerId) -> Decision | None:
    mine = {at: seat for at, seat in enumerate(table.seats) if seat and seat.player.id == player}
    tournament = table.tournament
    if table.paused or all(seat.leaving for seat in mine.values()):
        return None
    if tournament and tournament.over:
        return None
    if table.phase == "betting":
        if tournament and tournament.stage == "final" and tournament.bettor not in mine:
            return None
        return None if all(seat.ready for seat in mine.values()) else "bet"
    if any(offer.seat in mine for offer in table.offers):
        return "offer"
    turns = [table.turn] if table.turn else table.turns
    return "turn" if any(turn.seat in mine for turn in turns) else None
