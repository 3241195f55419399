"""What a bot does outside its turn. It never insures: off the top of a shoe, that always loses."""

import zlib
from collections.abc import Awaitable, Callable
from typing import Any, cast

from msgspec.structs import replace

from holecard_protocol import commands as cmd
from holecard_protocol.cards import DECK, Action, points
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.units import DOLLAR, SeatIndex
from holecard_protocol.views import TableView, TurnView

_BETS_IN_UNITS = (1, 1, 1, 2, 2, 3, 5)
_UNITS_IN_A_STACK = 200


def betting_commands(table: TableView, index: SeatIndex, command_id: str) -> list[TableCommand]:
    seat, rules = table.seats[index], table.rules
    assert seat is not None
    commands: list[TableCommand] = []
    chips = seat.stack + seat.bet + sum(seat.side_bets.values())
    if chips < rules.min_bet:
        if not table.settings.rebuy:
            return [cmd.LeaveSeat(id=command_id)]
        commands.append(cmd.Rebuy(id=command_id))
        chips = table.settings.starting_stack
    # The same on every node, so that two nodes that play one bot agree.
    chance = zlib.crc32(f"{seat.player.id} {table.round}".encode())
    unit = max(rules.min_bet, table.settings.starting_stack // _UNITS_IN_A_STACK)
    amount = min(unit * _BETS_IN_UNITS[chance % len(_BETS_IN_UNITS)], rules.max_bet, chips)
    amount -= amount % DOLLAR
    # A side bet costs far more than the game does, so a bot makes only a rare one of a dollar.
    chosen = [kind for n, kind in enumerate(rules.side_bets, 1) if (chance >> 8 * n) % 4 == 0]
    side_bets = dict.fromkeys(chosen[: (chips - amount) // DOLLAR], DOLLAR)
    return [
        *commands,
        cmd.PlaceBet(id=command_id, round=table.round, amount=amount, side_bets=side_bets),
        cmd.Deal(id=command_id, round=table.round),
    ]


async def surrenders_early(
    table: TableView,
    index: SeatIndex,
    advise: Callable[[TableView], Awaitable[dict[Action, float]]],
) -> bool:
    seat, upcard = table.seats[index], table.dealer.cards[0]
    assert seat is not None and upcard is not None
    if not any(offer.seat == index and offer.surrender for offer in table.offers):
        return False

    first, second = map(points, seat.hands[0].cards)
    actions: list[Action] = ["hit", "stand"]
    if first == second != 10 and table.rules.max_hands > 1:
        actions.append("split")
    turn = TurnView(turn=0, seat=index, hand=0, actions=actions)
    after_the_peek = max((await advise(replace(cast(Any, table), turn=turn))).values())

    completing = 11 - points(upcard)
    in_shoe = table.rules.decks * sum(points(card) == completing for card in DECK)
    unseen = table.rules.decks * len(DECK) - 3
    blackjack = (in_shoe - (first, second).count(completing)) / unseen
    return (1 - blackjack) * after_the_peek - blackjack < -0.5
