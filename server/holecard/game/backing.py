"""A bet behind a seat. Its result follows from the finished round, so play never looks at it."""

from typing import NamedTuple

from holecard.game.payouts import net_of
from holecard.game.round import Box
from holecard_protocol.rules import Rules
from holecard_protocol.units import Cents


class Followed(NamedTuple):
    wager: Cents
    """The bet, with all that it matched."""
    net: Cents


def follow(rules: Rules, box: Box, bet: Cents, opening_stack: Cents) -> Followed:
    """A double or a split is matched if the backer's remaining stack covers it."""
    left, on_each_hand = opening_stack - bet, [bet]
    for index, action in box.raises:
        matched = on_each_hand[index] if on_each_hand[index] <= left else 0
        left -= matched
        if action == "double":
            on_each_hand[index] += matched
        else:
            on_each_hand.insert(index + 1, matched)
    shares = zip(box.hands, on_each_hand, strict=True)
    net = sum(net_of(rules, hand.outcome, wager) for hand, wager in shares if hand.outcome)
    return Followed(sum(on_each_hand), net)
