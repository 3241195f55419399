"""Every deal off the top of the shoe, and the house edge that they add up to."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from holecard.advice.decisions import SURRENDER, action_values
from holecard.advice.questions import ACE, TEN, VALUES, Dealer, Decision, Game, may_double, without
from holecard.advice.showdown import blackjack_chance
from holecard_protocol.cards import Action


class Deal(NamedTuple):
    upcard: int
    hand: tuple[int, int]
    chance: float
    values: dict[Action, float]
    """The expected net of each first action, before the dealer has peeked."""


def deals_of(game: Game) -> Iterator[Deal]:
    for upcard in VALUES:
        for hand in combinations_with_replacement(VALUES, 2):
            if chance := _chance(game, upcard, hand):
                yield Deal(upcard, hand, chance, _first_actions(game, upcard, hand))


def house_edge_percent(deals: Iterable[Deal]) -> float:
    return -100 * sum(deal.chance * max(deal.values.values()) for deal in deals)


def dealer_blackjack(game: Game, upcard: int, hand: tuple[int, int]) -> float:
    return float(blackjack_chance(np.array([without(game.shoe, [upcard, *hand])]), upcard)[0])


def _chance(game: Game, upcard: int, hand: tuple[int, int]) -> float:
    chance, left = 1.0 if hand[0] == hand[1] else 2.0, list(game.shoe)
    for card in (upcard, *hand):
        chance *= left[card - 1] / sum(left)
        left[card - 1] -= 1
    return chance


def _first_actions(game: Game, upcard: int, hand: tuple[int, int]) -> dict[Action, float]:
    shoe = without(game.shoe, [upcard])
    blackjack = dealer_blackjack(game, upcard, hand)
    if hand == (ACE, TEN):
        pays, to = map(int, game.blackjack_pays.split(":"))
        return {"stand": (1 - blackjack) * pays / to}

    actions: list[Action] = ["stand", "hit"]
    splitting = None
    if hand[0] == hand[1] != TEN:
        splitting = game.split_aces if hand[0] == ACE else game.split_others
    if splitting:
        actions.append("split")
    if may_double(game.double_on, hand):
        actions.append("double")
    if game.surrender == "late":
        actions.append("surrender")
    dealer = Dealer(upcard, game.hits_soft_17, game.peek)
    values = action_values(Decision(shoe, dealer, hand, tuple(actions), splitting))

    lost_at_peek = blackjack if game.peek else 0
    values = {action: (1 - lost_at_peek) * net - lost_at_peek for action, net in values.items()}
    if game.surrender == "early":
        values["surrender"] = SURRENDER
    return values
