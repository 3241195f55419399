"""The stored record of a finished round."""

from functools import lru_cache

from holecard import wire
from holecard.game.round import Box, Round
from holecard.game.shoe import Shoe
from holecard.table.state import Seat, TableState
from holecard_protocol.rules import RuleChoice, Rules
from holecard_protocol.units import Millis


def record_of(
    state: TableState, play: Round, shoe: Shoe, *, at: Millis, reveal_seed: bool
) -> wire.RoundRecord:
    return wire.RoundRecord(
        table=state.id,
        round=state.round,
        at=at,
        rules=_spelled_out(state.rules),
        cards=list(play.cards),
        seats=[_seat_record(box, seat) for box in play.boxes if (seat := state.seats[box.seat])],
        dealer=list(play.dealer),
        shoe=wire.ShoeRecord(
            commitment=state.commitment,
            entropy=shoe.entropy.hex(),
            offset=shoe.drawn - len(play.cards),
            seed=shoe.seed.hex() if reveal_seed else None,
        ),
    )


@lru_cache(maxsize=256)
def _spelled_out(rules: Rules) -> RuleChoice:
    """An option with a default is left out until it is used, for releases that lack it."""
    return RuleChoice(**rules.model_dump(exclude_defaults=True))


def _seat_record(box: Box, seat: Seat) -> wire.SeatRecord:
    return wire.SeatRecord(
        bet=box.bet,
        stack=box.opening_stack,
        insurance=box.insurance,
        even_money=box.hands[0].outcome == "even_money",
        actions=list(box.actions),
        seat=box.seat,
        player=seat.player.id,
        name=seat.player.name,
        bot=seat.bot,
        hands=[
            wire.HandRecord(cards=list(hand.cards), wager=hand.wager, outcome=hand.outcome)
            for hand in box.hands
            if hand.outcome
        ],
        net=box.net,
    )
