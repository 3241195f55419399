"""What holds for any rules, cards and decisions, legal or not."""

import random
from collections import Counter
from itertools import pairwise, takewhile
from typing import get_args

import msgspec

from holecard.game.backing import follow
from holecard.game.legality import offer_for
from holecard.game.replay import replay
from holecard.game.round import Round, is_natural
from holecard_protocol.cards import DECK, Action, Outcome, total
from holecard_protocol.features import features_of
from holecard_protocol.records import RoundRecord
from holecard_protocol.side_bets import PAY_TABLES
from tests.game.any_game import any_spare, attempt, games, moves_in, play, states
from tests.support.dealing import open_actions

SETTLEMENTS = ("hand_settled", "insurance_settled", "side_bet_settled")


def boxes_of(round, owner):
    return [box for box in round.boxes if box.owner == owner]


def staked_by(game, box):
    return box.bet + sum(next(s.side_bets for s in game.stakes if s.seat == box.seat).values())


def test_the_games_reach_every_outcome_and_four_hands():
    boxes = [box for _, round, _ in states("over") for box in round.boxes]
    assert {hand.outcome for box in boxes for hand in box.hands} == set(get_args(Outcome))
    assert {len(box.hands) for box in boxes} == {1, 2, 3, 4}


def test_the_games_use_all_of_the_full_table():
    rounds = [round for _, round, _ in states("over")]
    results = {wager.result for round in rounds for box in round.boxes for wager in box.wagers}
    assert len({features_of(game.rules) for game in games()}) == 16
    assert results == {None, *(result for pays in PAY_TABLES.values() for result in pays)}
    assert {len(boxes_of(round, 0)) for round in rounds} == {1, 2, 3}
    assert any(list(round.order) != sorted(round.order) for round in rounds)


def test_every_round_ends_with_nothing_on_the_felt():
    for game in games():
        round, _ = game.states[-1]
        assert (round.stage, round.decisions) == ("over", ())
        assert all(box.on_felt == 0 and not box.offer_open for box in round.boxes)


def test_no_chip_is_made_or_lost():
    for game, round, events in states():
        paid = Counter()
        for event in events:
            if event.type in SETTLEMENTS:
                paid[event.seat] += event.net
        for stake, box in zip(game.stakes, round.boxes, strict=True):
            own = [round.box_of(s.seat) for s in game.stakes if s.player == stake.player]
            held = round.stack_of(box) + sum(each.on_felt for each in own)
            assert round.stack_of(box) >= 0
            assert held == stake.opening_stack + sum(paid[each.seat] for each in own)
            assert box.net == paid[box.seat]


def test_the_last_stack_announced_is_the_players_stack():
    for game, round, events in states():
        announced = {round.box_of(e.seat).owner: e.stack for e in events if hasattr(e, "stack")}
        for owner, stack in enumerate(round.stacks):
            staked = sum(staked_by(game, box) for box in boxes_of(round, owner))
            assert stack == announced.get(owner, round.opening_stacks[owner] - staked)


def test_side_bets_are_settled_by_the_deal():
    for game in games():
        round, events = game.states[0]
        settled = {(e.seat, e.kind): e.wager for e in events if e.type == "side_bet_settled"}
        assert settled == {(s.seat, k): bet for s in game.stakes for k, bet in s.side_bets.items()}
        assert all(box.on_felt <= box.bet for box in round.boxes)


def test_every_card_drawn_lies_in_one_hand():
    for _, round, _ in states():
        held = [card for box in round.boxes for hand in box.hands for card in hand.cards]
        assert Counter([*held, *round.dealer]) == Counter(round.cards)


def test_a_refusal_changes_nothing():
    for game, round, _ in states("offers", "turns"):
        for move in moves_in(round):
            dealer, accepted = attempt(game, round, *move)
            assert accepted or (dealer.round, dealer.events) == (round, [])


def test_the_actions_on_offer_are_exactly_those_accepted():
    for game, round, _ in states("turns"):
        for decision in round.decisions:
            accepted = [a for a in get_args(Action) if attempt(game, round, decision, a)[1]]
            assert accepted == open_actions(game.rules, round, decision)


def test_an_answer_is_accepted_if_it_is_on_offer_and_all_the_players_insurance_fits():
    crowded_out = 0
    for game, round, _ in states("offers"):
        for seat, answer in moves_in(round):
            box, opened = round.box_of(seat), game.states[0][0]
            offer = offer_for(game.rules, round, box)
            fits = offer.insurance_min <= answer.insurance <= offer.insurance_max
            offered = (
                (not answer.insurance or (fits and not answer.even_money))
                and (offer.even_money or not answer.even_money)
                and (offer.surrender or not answer.surrender)
            )
            insured = sum(b.insurance.amount for b in boxes_of(round, box.owner) if b.insurance)
            is_covered = insured + answer.insurance <= opened.stack_of(box)
            assert attempt(game, round, seat, answer)[1] == (offered and is_covered)
            crowded_out += offered and not is_covered
    assert crowded_out


def test_a_hand_is_asked_only_if_it_has_a_choice_and_may_always_stand():
    for game, round, _ in states("turns"):
        for decision in round.decisions:
            actions = open_actions(game.rules, round, decision)
            assert total(round.boxes[decision.place].hands[decision.hand].cards).points < 21
            assert "stand" in actions
            assert len(actions) > 1


def test_a_players_seats_go_in_order_and_so_do_all_unless_they_decide_at_once():
    for game, round, _ in states("over"):
        for owner in range(len(round.stacks)):
            own = [place for place in round.order if round.boxes[place].owner == owner]
            assert own == sorted(own)
        assert game.rules.turns == "at_once" or list(round.order) == sorted(round.order)


def test_at_once_everyone_who_will_still_decide_has_one_open_decision():
    for game, round, _ in states("turns"):
        to_come = game.states[-1][0].order[len(round.order) :]
        deciding = to_come if game.rules.turns == "at_once" else to_come[:1]
        owners = sorted(round.boxes[decision.place].owner for decision in round.decisions)
        assert owners == sorted({round.boxes[place].owner for place in deciding})


def test_one_players_move_leaves_the_others_decisions_as_they_were():
    for game in games():
        for (before, _), (after, _) in pairwise(game.states):
            for decision in (d for d in before.decisions if d.place != after.order[-1]):
                assert decision in after.decisions
                assert after.boxes[decision.place] == before.boxes[decision.place]
                was, now = (open_actions(game.rules, round, decision) for round in (before, after))
                assert was == now


def follow_as_it_happens(events, seat, bet, stack):
    """A backer's wager and net, as a dealer would work them out hand by hand."""
    shares, net = [bet], 0
    for event in (event for event in events if getattr(event, "seat", None) == seat):
        if event.type == "action_taken" and event.action in ("double", "split"):
            share = shares[event.hand]
            extra = share if sum(shares) + share <= stack else 0
            now = [share + extra] if event.action == "double" else [share, extra]
            shares[event.hand : event.hand + 1] = now
        elif event.type == "hand_settled":
            net += shares[event.hand] * event.net // event.wager
    return sum(shares), net


def test_a_backers_result_at_the_end_is_what_following_each_move_would_give():
    matched = set()
    for game, round, events in states("over"):
        for box in round.boxes:
            for stack in (500, 999, 1000, 1500, 4000):
                followed = follow(game.rules, box, 500, stack)
                assert followed == follow_as_it_happens(events, box.seat, 500, stack)
                assert -followed.net <= followed.wager <= stack
                matched.add((followed.wager // 500 - 1, len(box.raises)))
    assert matched >= {(0, 1), (1, 1), (1, 2), (2, 3), (3, 3)}


def test_a_round_replays_from_its_record_to_the_same_results():
    for number, (game, round, events) in enumerate(states("over")):
        rng, seats, backers = random.Random(number), [], []
        for stake, box in zip(game.stakes, round.boxes, strict=True):
            stacks = [300 + any_spare(rng, 300) for _ in range(2 * game.rules.bet_behind)]
            backers.append([follow_as_it_happens(events, box.seat, 300, each) for each in stacks])
            seats.append(
                {
                    "player": stake.player,
                    "bet": stake.bet,
                    "stack": stake.opening_stack,
                    "side_bets": stake.side_bets,
                    "insurance": box.insurance.amount if box.insurance else 0,
                    "even_money": box.hands[0].outcome == "even_money",
                    "surrender": box.surrendered_early,
                    "actions": list(box.actions),
                    "behind": [{"bet": 300, "stack": stack} for stack in stacks],
                }
            )
        order = list(round.order) if game.rules.turns == "at_once" else None
        rules, cards = game.rules.model_dump(), list(round.cards)
        replayed = replay(RoundRecord(format=2, rules=rules, cards=cards, seats=seats, order=order))
        boxes = replayed.round.boxes
        assert [(b.hands, b.wagers) for b in boxes] == [(b.hands, b.wagers) for b in round.boxes]
        assert (replayed.round.stacks, replayed.backers) == (round.stacks, backers)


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
            _, events = play(rules, swapped, stakes, random.Random(number)).states[-1]
            seen.append(list(takewhile(lambda event: event.type != "hole_revealed", events)))
        assert seen[0] == seen[1]
