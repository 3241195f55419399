"""The stored record of a finished round."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from holecard import wire
from holecard.game.round import Box, Round
from holecard.game.shoe import Shoe
from holecard.table.state import Player, TableState
from holecard_protocol.features import features_of
from holecard_protocol.records import RECORD_FORMAT
from holecard_protocol.rules import RuleChoice, Rules
from holecard_protocol.units import Millis, SeatIndex


def record_of(
    state: TableState,
    play: Round,
    shoe: Shoe,
    behind: Mapping[SeatIndex, list[wire.BackerRecord]],
    *,
    at: Millis,
    reveal_seed: bool,
) -> wire.RoundRecord:
    format, rules = _format_and_rules(state.rules)
    order: dict[str, Any] = {"order": list(play.order)} if rules.turns == "at_once" else {}
    return wire.RoundRecord(
        format=format,
        table=state.id,
        round=state.round,
        at=at,
        rules=rules,
        cards=list(play.cards),
        seats=[
            _seat_record(format, play, box, state.players[seat.player], behind.get(box.seat, []))
            for box in play.boxes
            if (seat := state.seats[box.seat])
        ],
        dealer=list(play.dealer),
        shoe=wire.ShoeRecord(
            commitment=state.commitment,
            entropy=shoe.entropy.hex(),
            offset=shoe.drawn - len(play.cards),
            seed=shoe.seed.hex() if reveal_seed else None,
        ),
        **order,
    )


@lru_cache(maxsize=256)
def _format_and_rules(rules: Rules) -> tuple[int, RuleChoice]:
    """A round that needs no feature has no key that the first release lacks."""
    if features_of(rules):
        return RECORD_FORMAT, RuleChoice(**rules.model_dump())
    return 1, RuleChoice(**rules.model_dump(exclude_defaults=True))


def _seat_record(
    format: int, play: Round, box: Box, player: Player, behind: list[wire.BackerRecord]
) -> wire.SeatRecord:
    actions, insurance = list(box.actions), box.insurance
    of_format_2: dict[str, Any] = {}
    if format > 1:
        side_bets = {kind: wager.amount for kind, wager in box.side_bets.items()}
        of_format_2 = {"side_bets": side_bets, "surrender": box.surrendered_early, "behind": behind}
    elif box.surrendered_early:
        actions = ["surrender"]
    return wire.SeatRecord(
        bet=box.bet,
        stack=play.opening_stacks[box.owner],
        insurance=insurance.amount if insurance else 0,
        even_money=box.hands[0].outcome == "even_money",
        actions=actions,
        seat=box.seat,
        player=player.person.id,
        name=player.person.name,
        bot=player.bot,
        hands=[
            wire.HandRecord(cards=list(hand.cards), wager=hand.wager, outcome=hand.outcome)
            for hand in box.hands
            if hand.outcome
        ],
        net=box.net,
        **of_format_2,
    )
