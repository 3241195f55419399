"""Rounds for tests of the engine: from listed cards, or played at random as a table would store."""

import hashlib
import random

from holecard.game.dealer import Dealer, Stake
from holecard.game.legality import Answer, legal_actions, offer_for
from holecard.game.shoe import commitment_to, draw_card, is_spent, new_shoe
from holecard_protocol.rules import RuleChoice


def rules_with(**options):
    return RuleChoice(**options).resolve()


def listed(cards):
    return lambda dealt: cards[len(dealt)]


def open_actions(rules, round, decision=None):
    decision = decision or round.decisions[0]
    box = round.boxes[decision.place]
    return legal_actions(rules, box, box.hands[decision.hand], round.stack_of(box))


def act(dealer, action, **how):
    """On the first open decision."""
    dealer.act(dealer.round.decisions[0], action, **how)


def play_at_random(rules, next_card, stakes, rng):
    dealer = Dealer(rules, next_card)
    dealer.deal(stakes)
    for box in dealer.round.boxes:
        if box.offer_open:
            offer = offer_for(rules, dealer.round, box)
            answers = [
                Answer(),
                Answer(insurance=offer.insurance_max, surrender=offer.surrender),
                Answer(even_money=offer.even_money),
            ]
            dealer.answer(box.seat, rng.choice(answers))
    while dealer.round.stage == "turns":
        act(dealer, rng.choice(open_actions(rules, dealer.round)))
    dealer.finish()
    return dealer


def stored_shoe(label, *, seats=2, first_round=1, **options):
    """The records of every round of one shoe, oldest first, as dicts."""
    rules = rules_with(**{"preset": "casino", **options})
    rng = random.Random(label)
    seed = hashlib.sha256(str(label).encode()).digest()
    shoe = new_shoe(rules.decks, seed, rng.randbytes(16 * seats))

    def next_card(dealt):
        nonlocal shoe
        card, shoe = draw_card(shoe, dealt)
        return card

    records = []
    while not records or not is_spent(shoe, rules.penetration):
        offset = shoe.drawn
        stakes = [Stake(seat, 1000, rng.choice([1000, 1700, 9000])) for seat in range(seats)]
        round = play_at_random(rules, next_card, stakes, rng).round
        records.append(
            {
                "format": 1,
                "table": "K7M4QX",
                "round": first_round + len(records),
                "rules": rules.model_dump(exclude_defaults=True),
                "cards": list(round.cards),
                "seats": [_stored_seat(round, box) for box in round.boxes],
                "dealer": list(round.dealer),
                "shoe": {
                    "commitment": commitment_to(seed),
                    "entropy": shoe.entropy.hex(),
                    "offset": offset,
                    "seed": seed.hex(),
                },
            }
        )
    return records


def _stored_seat(round, box):
    return {
        "bet": box.bet,
        "stack": round.opening_stacks[box.owner],
        "insurance": box.insurance.amount if box.insurance else 0,
        "even_money": box.hands[0].outcome == "even_money",
        "actions": ["surrender"] if box.surrendered_early else list(box.actions),
        "seat": box.seat,
        "hands": [
            {"cards": list(hand.cards), "wager": hand.wager, "outcome": hand.outcome}
            for hand in box.hands
        ],
        "net": box.net,
    }
