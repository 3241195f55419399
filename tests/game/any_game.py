"""Seeded rounds under any rules, with the state after each step."""

import random
from functools import cache
from typing import NamedTuple, get_args

from holecard.game.dealer import Dealer, Stake
from holecard.game.legality import Answer
from holecard.game.round import Decision
from holecard_protocol import rules as options
from holecard_protocol.cards import Action
from holecard_protocol.errors import Refusal
from tests.support.dealing import listed, rules_with

ROUNDS = 640
MOST_STEPS = 7 * 4 * 21


class Game(NamedTuple):
    rules: options.Rules
    cards: list
    stakes: list
    states: list
    """The round after each step that was accepted, with the events so far."""


def any_rules(rng, number):
    """The bits of `number` turn the four options of the full table on."""
    peek = rng.random() < 0.7
    switches = ("dealer_hits_soft_17", "double_after_split", "resplit_aces", "hit_split_aces")
    side_bets = rng.choice([["perfect_pairs"], ["21+3"], ["perfect_pairs", "21+3"]])
    return rules_with(
        peek=peek,
        surrender=rng.choice(["none", "early", "late"] if peek else ["none", "early"]),
        blackjack_pays=rng.choice(["3:2", *get_args(options.BlackjackPays)]),
        double_on=rng.choice(get_args(options.DoubleOn)),
        max_hands=rng.randint(1, 4),
        split_tens=rng.choice(get_args(options.SplitTens)),
        insurance=rng.choice(get_args(options.InsuranceRule)),
        **{switch: rng.random() < 0.5 for switch in switches},
        side_bets=side_bets if number & 1 else [],
        seats_per_player=rng.randint(2, 3) if number & 2 else 1,
        bet_behind=bool(number & 4),
        turns="at_once" if number & 8 else "in_order",
    )


def any_cards(rng):
    # A few ranks at a time, so that pairs, aces and blackjacks are common.
    ranks = rng.choice(["A23456789TJQK", "AAT8", "ATK5", "A8", "A2", "56TA", "567"])
    return [rng.choice(ranks) + rng.choice("SHDC") for _ in range(MOST_STEPS)]


def any_stakes(rng, rules):
    seats, stakes = rng.sample(range(7), rng.randint(1, 7)), []
    while seats:
        own = [seats.pop() for _ in range(min(len(seats), rng.randint(1, rules.seats_per_player)))]
        bets = [100 * rng.choice([1, 3, 25, 500]) for _ in own]
        beside = [
            {kind: rng.choice([100, bet]) for kind in rules.side_bets if rng.random() < 0.6}
            for bet in bets
        ]
        stack = sum(bets) + sum(sum(each.values()) for each in beside) + any_spare(rng, bets[0])
        stakes += [
            Stake(seat, bet, stack, side_bets, f"player{own[0]}")
            for seat, bet, side_bets in zip(own, bets, beside, strict=True)
        ]
    return sorted(stakes)


def any_spare(rng, bet):
    return rng.choice([0, 1, bet // 2, bet - 1, bet, 2 * bet, 9 * bet])


def answers_to_try(box):
    half = box.bet // 2
    return [
        Answer(insurance, even_money, surrender)
        for insurance in (0, -1, 1, half - 1, half, half + 1)
        for even_money in (False, True)
        for surrender in (False, True)
    ]


def moves_in(round):
    """Legal or not: a decision with an action, or a seat with an answer."""
    if round.stage == "turns":
        return [(decision, action) for decision in round.decisions for action in get_args(Action)]
    open_boxes = [box for box in round.boxes if box.offer_open]
    ends = dict.fromkeys([open_boxes[0], open_boxes[-1]])
    return [(box.seat, answer) for box in ends for answer in answers_to_try(box)]


def attempt(game, round, where, choice):
    """A dealer that has tried one move, and whether it was accepted."""
    dealer = Dealer(game.rules, listed(game.cards), round)
    try:
        (dealer.act if isinstance(where, Decision) else dealer.answer)(where, choice)
    except Refusal:
        return dealer, False
    return dealer, True


def any_game(number):
    rng = random.Random(number)
    rules = any_rules(rng, number)
    return play(rules, any_cards(rng), any_stakes(rng, rules), rng)


def play(rules, cards, stakes, rng):
    game = Game(rules, cards, stakes, [])
    dealer = Dealer(game.rules, listed(game.cards))
    dealer.deal(game.stakes)
    events = []
    for _ in range(MOST_STEPS):
        round, events = dealer.round, events + dealer.events
        game.states.append((round, events))
        if round.stage == "over":
            break
        if round.stage == "dealer":
            dealer = Dealer(game.rules, listed(game.cards), round)
            dealer.finish()
            continue
        moves = moves_in(round)
        rng.shuffle(moves)
        if round.stage == "turns" and rng.random() < 0.6:
            moves.insert(0, (rng.choice(round.decisions), "split"))
        tries = (attempt(game, round, *move) for move in moves)
        dealer = next((dealer for dealer, accepted in tries if accepted), None)
        if dealer is None:
            break
    return game


@cache
def games():
    return [any_game(number) for number in range(ROUNDS)]


def states(*stages):
    for game in games():
        for round, events in game.states:
            if not stages or round.stage in stages:
                yield game, round, events
