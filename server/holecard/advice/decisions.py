"""What each action of one hand is worth."""

from holecard.advice import hands
from holecard.advice.drawing import worth_of_hands
from holecard.advice.questions import Decision
from holecard.advice.splits import worth_of_split
from holecard_protocol.cards import Action

SURRENDER = -0.5


def action_values(decision: Decision) -> dict[Action, float]:
    """Expected nets in bets. Where the dealer peeks, they are given that there is no blackjack."""
    worth = worth_of_hands(decision.shoe, decision.dealer)
    hand = hands.number_of(decision.hand)
    values: dict[Action, float] = {
        "stand": float(worth.stand[hand]),
        "hit": float(worth.hit[hand]),
        "double": float(worth.double[hand]),
        "surrender": SURRENDER,
    }
    if decision.splitting:
        values["split"] = worth_of_split(
            decision.shoe,
            decision.dealer,
            decision.hand[0],
            decision.splitting,
            decision.unlike_tens,
        )
    return {action: values[action] for action in decision.actions}
