"""A shoe that deals the cards that a test names. It can only be put in from inside the process."""

from collections import deque

from holecard.game.shoe import draw_card


class StackedDeck:
    def __init__(self):
        self._waiting = deque()
        self._by_round = {}

    def stack(self, *rounds):
        """Each string is one round's cards in dealing order, such as "TS 9H KD 9C".

        That order is a card to each betting seat, the upcard, a second card to each seat, the hole
        card, then the draws. The next rounds to be dealt take them, at whichever table. Past the
        end of a string come tens, so that a string which is too short cannot pass by luck. When no
        round is waiting, the real shoe deals.
        """
        self._waiting.extend(cards.split() for cards in rounds)

    def __call__(self, shoe, dealt):
        # A decision that lost a race is made again, and must get the same cards.
        round = shoe.seed, shoe.drawn - len(dealt)
        if round not in self._by_round:
            self._by_round[round] = self._waiting.popleft() if self._waiting else []
        cards = self._by_round[round]
        card, rest = draw_card(shoe, dealt)
        if not cards:
            return card, rest
        return (cards[len(dealt)] if len(dealt) < len(cards) else "TC"), rest
