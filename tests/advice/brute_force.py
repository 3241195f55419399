"""Exact odds the slow way: the real engine plays out every order of a small shoe's cards.

It shares nothing with `holecard.advice`. The hole card is dealt in its turn, and split hands draw
from one shoe, one after another.
"""

from collections import Counter
from functools import partial
from itertools import combinations_with_replacement

from holecard.game.dealer import NO_ROUND, Dealer, Stake
from holecard.game.legality import Answer, legal_actions, offer_for
from holecard.game.round import Box, Decision, Hand, Round, is_natural

BET = 1000
STACK = 100 * BET


class _OutOfCards(Exception):
    pass


class BruteForce:
    def __init__(self, rules, shoe):
        """`shoe` says how many there are of each rank."""
        self._rules = rules
        self._shoe = Counter({rank + "S": count for rank, count in shoe.items()})
        self._values = {}
        self._nets = {}

    def house_edge_percent(self):
        net = 0
        for upcard in self._shoe:
            for hand in combinations_with_replacement(self._shoe, 2):
                chance = len(set(hand))
                for place, card in enumerate((upcard, *hand)):
                    chance *= dict(self._next_cards((upcard, *hand)[:place])).get(card, 0)
                if chance:
                    net += chance * self._best_answer(hand, upcard)
        return -100 * net

    def value(self, hand, upcard, action):
        """Of an action of an unsplit hand, in bets."""
        key = (tuple(sorted(hand)), upcard, action)
        if key not in self._values:
            box = Box(0, 0, BET, (Hand(hand, BET),))
            first = Decision(0, 0)
            dealt = partial(Round, "turns", (box,), (STACK,), (STACK - BET,), decisions=(first,))
            rounds = [
                (chance, dealt((upcard, hole), (*hand, upcard, hole)))
                for hole, chance in self._next_cards((*hand, upcard))
                if not (self._rules.peek and is_natural((upcard, hole)))
            ]
            net = sum(
                chance * self._after(round, ("act", first, action)) for chance, round in rounds
            )
            self._values[key] = net / sum(chance for chance, _ in rounds)
        return self._values[key]

    def _best_answer(self, hand, upcard):
        declined = surrendered = 0
        for hole, chance in self._next_cards((*hand, upcard)):
            deal = ("deal", [Stake(0, BET, STACK)])
            round = self._take(NO_ROUND, deal, (hand[0], upcard, hand[1], hole))
            if round.stage == "offers":
                may = offer_for(self._rules, round, round.boxes[0]).surrender
                declined += chance * self._after(round, ("answer", 0, Answer()))
                surrendered += chance * self._after(round, ("answer", 0, Answer(surrender=may)))
            else:
                declined = surrendered = declined + chance * self._net(round)
        return max(declined, surrendered)

    def _net(self, round):
        box = round.boxes[0]
        if round.stage == "over":
            return box.net / BET
        hands = [(tuple(sorted(hand.cards)), hand.wager, hand.outcome or "") for hand in box.hands]
        done = round.decisions[0].hand if round.decisions else len(hands)
        key = (round.dealer, done, *sorted(hands[:done]), *hands[done:])
        if key not in self._nets:
            step = (
                ("act", *round.decisions, self._choose(round)) if round.decisions else ("finish",)
            )
            self._nets[key] = self._after(round, step)
        return self._nets[key]

    def _choose(self, round):
        box = round.boxes[0]
        hand = box.hands[round.decisions[0].hand]
        legal = legal_actions(self._rules, box, hand, round.stack_of(box))
        if hand.from_split and "split" in legal:
            return "split"
        return max(legal, key=lambda action: self.value(hand.cards, round.dealer[0], action))

    def _after(self, round, step, cards=()):
        try:
            reached = self._take(round, step, cards)
        except _OutOfCards:
            choices = self._next_cards(round.cards + cards)
            assert choices, "the shoe ran dry"
            return sum(p * self._after(round, step, (*cards, card)) for card, p in choices)
        return self._net(reached)

    def _take(self, round, step, cards):
        def next_card(dealt):
            if len(dealt) == len(round.cards) + len(cards):
                raise _OutOfCards
            return cards[len(dealt) - len(round.cards)]

        dealer = Dealer(self._rules, next_card, round)
        getattr(dealer, step[0])(*step[1:])
        return dealer.round

    def _next_cards(self, dealt):
        left = self._shoe - Counter(dealt)
        return [(card, count / left.total()) for card, count in left.items()]
