"""How the bots play: the least bet, no insurance, and a hit below 17."""

import secrets
from typing import NamedTuple

from holecard_protocol.views import TableView


class Move(NamedTuple):
    seat: int
    command: str
    fields: dict[str, object]


def next_move(table: TableView) -> Move | None:
    if table.offers:
        return Move(table.offers[0].seat, "answer_offer", {"round": table.round})
    if (turn := table.turn) and (seat := table.seats[turn.seat]):
        action = "hit" if seat.hands[turn.hand].total < 17 else "stand"
        return Move(turn.seat, "act", {"turn": turn.turn, "action": action})
    for index, seat in enumerate(table.seats):
        if table.phase != "betting" or not seat or seat.ready:
            continue
        if seat.bet:
            return Move(index, "deal", {"round": table.round})
        bet = {"amount": table.rules.min_bet, "entropy": secrets.token_hex(16)}
        return Move(index, "bet", {"round": table.round, **bet})
    return None
