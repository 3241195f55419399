"""What holds for any rules, cards and decisions, legal or not."""

import random
from collections import Counter
from functools import cache
from itertools import takewhile
from typing import NamedTuple, get_args

import msgspec

from holecard.game.dealer import Dealer, Stake
from holecard.game.legality import Answer, offer_for
from holecard.game.round import Round, is_natural
from holecard_protocol import rules as options
from holecard_protocol.cards import DECK, Action, Outcome, total
from holecard_protocol.errors import Refusal
from tests.support.dealing import listed, open_actions, play_at_random, rules_with

ROUNDS = 700
MOST_STEPS = 7 * 4 * 21


class Game(NamedTuple):
    rules: options.Rules
    cards: list
    stakes: list
    states: list
    """The round after each step that was accepted, with the events so far."""


def any_rules(rng):
    peek = rng.random() < 0.7
    switches = ("dealer_hits_soft_17", "double_after_split", "resplit_aces", "hit_split_aces")
    return rules_with(
        peek=peek,
        surrender=rng.choice(["none", "early", "late"] if peek else ["none", "early"]),
        blackjack_pays=rng.choice(["3:2", *get_args(options.BlackjackPays)]),
        double_on=rng.choice(get_args(options.DoubleOn)),
        max_hands=rng.randint(1, 4),
        split_tens=rng.choice(get_args(options.SplitTens)),
        insurance=rng.choice(get_args(options.InsuranceRule)),
        **{switch: rng.random() < 0.5 for switch in switches},
    )


def any_cards(rng):
    # A few ranks at a time, so that pairs, aces and blackjacks are common.
    ranks = rng.choice(["A23456789TJQK", "AAT8", "ATK5", "A8", "A2", "56TA"])
    return [rng.choice(ranks) + rng.choice("SHDC") for _ in range(MOST_STEPS)]


def any_stakes(rng):
    bets = {
        seat: 100 * rng.choice([1, 3, 25, 500]) for seat in rng.sample(range(7), rng.randint(1, 7))
    }
    return [
        Stake(seat, bet, bet + rng.choice([0, 1, bet // 2, bet - 1, bet, 2 * bet, 9 * bet]))
        for seat, bet in sorted(bets.items())
    ]


def answers_to_try(box):
    half = box.bet // 2
    return [
        Answer(insurance, even_money, surrender)
        for insurance in (0, -1, 1, half - 1, half, half + 1)
        for even_money in (False, True)
        for surrender in (False, True)
    ]


def attempt(game, round, decision, seat=None):
    """A dealer that has tried one decision, and whether it was accepted."""
    dealer = Dealer(game.rules, listed(game.cards), round)
    try:
        dealer.answer(seat, decision) if seat is not None else dealer.act(decision)
    except Refusal:
        return dealer, False
    return dealer, True


def decisions_in(round):
    if round.stage == "turns":
        return [(action, None) for action in get_args(Action)]
    open_boxes = [box for box in round.boxes if box.offer_open]
    return [(answer, box.seat) for box in open_boxes[:2] for answer in answers_to_try(box)]


def play(number):
    rng = random.Random(number)
    game = Game(any_rules(rng), any_cards(rng), any_stakes(rng), [])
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
        decisions = decisions_in(round)
        rng.shuffle(decisions)
        if round.stage == "turns" and rng.random() < 0.6:
            decisions.insert(0, ("split", None))
        tries = (attempt(game, round, *decision) for decision in decisions)
        dealer = next((dealer for dealer, accepted in tries if accepted), None)
        if dealer is None:
            break
    return game


@cache
def games():
    return [play(number) for number in range(ROUNDS)]


def states(*stages):
    for game in games():
        for round, events in game.states:
            if not stages or round.stage in stages:
                yield game, round, events


def test_the_games_reach_every_outcome_and_four_hands():
    boxes = [box for _, round, _ in states("over") for box in round.boxes]
    assert {hand.outcome for box in boxes for hand in box.hands} == set(get_args(Outcome))
    assert {len(box.hands) for box in boxes} == {1, 2, 3, 4}


def test_every_round_ends_with_nothing_on_the_felt():
    for game in games():
        round, _ = game.states[-1]
        assert round.stage == "over"
        assert all(box.on_felt == 0 and not box.offer_open for box in round.boxes)


def test_no_chip_is_made_or_lost():
    for _, round, events in states():
        paid = Counter()
        for event in events:
            if event.type in ("hand_settled", "insurance_settled"):
                paid[event.seat] += event.net
        for box in round.boxes:
            assert box.stack >= 0
            assert box.stack + box.on_felt == box.opening_stack + paid[box.seat]
            assert box.net == paid[box.seat]


def test_the_last_stack_announced_is_the_seats_stack():
    for _, round, events in states():
        announced = {event.seat: event.stack for event in events if hasattr(event, "stack")}
        for box in round.boxes:
            assert box.stack == announced.get(box.seat, box.opening_stack - box.bet)


def test_every_card_drawn_lies_in_one_hand():
    for _, round, _ in states():
        held = [card for box in round.boxes for hand in box.hands for card in hand.cards]
        assert Counter([*held, *round.dealer]) == Counter(round.cards)


def test_a_refusal_changes_nothing():
    for game, round, _ in states("offers", "turns"):
        for decision in decisions_in(round):
            dealer, accepted = attempt(game, round, *decision)
            assert accepted or (dealer.round, dealer.events) == (round, [])


def test_the_actions_on_offer_are_exactly_those_accepted():
    for game, round, _ in states("turns"):
        accepted = [action for action in get_args(Action) if attempt(game, round, action)[1]]
        assert accepted == open_actions(game.rules, round)


def test_an_offer_describes_exactly_the_answers_accepted():
    for game, round, _ in states("offers"):
        for answer, seat in decisions_in(round):
            offer = offer_for(game.rules, round.dealer[0], round.box_of(seat))
            fits = offer.insurance_min <= answer.insurance <= offer.insurance_max
            offered = (
                (not answer.insurance or (fits and not answer.even_money))
                and (offer.even_money or not answer.even_money)
                and (offer.surrender or not answer.surrender)
            )
            assert attempt(game, round, answer, seat)[1] == offered


def test_a_hand_is_asked_only_if_it_has_a_choice_and_may_always_stand():
    for game, round, _ in states("turns"):
        place, index = round.to_act
        actions = open_actions(game.rules, round)
        assert total(round.boxes[place].hands[index].cards).points < 21
        assert "stand" in actions
        assert len(actions) > 1


def test_a_round_survives_being_stored():
    for _, round, _ in states():
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(round), type=Round) == round


def test_nothing_before_the_reveal_depends_on_the_hole_card():
    for number, (rules, cards, stakes, _) in enumerate(games()):
        upcard, hole = cards[len(stakes)], 2 * len(stakes) + 1
        holes = [card for card in DECK if not (rules.peek and is_natural((upcard, card)))]
        seen = []
        for card in random.Random(number).sample(holes, 2):
            swapped = [*cards[:hole], card, *cards[hole + 1 :]]
            events = play_at_random(rules, listed(swapped), stakes, random.Random(number)).events
            seen.append(list(takewhile(lambda event: event.type != "hole_revealed", events)))
        assert seen[0] == seen[1]
