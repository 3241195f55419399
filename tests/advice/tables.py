"""The public view of a table at which one seat is to act."""

from holecard.game.legality import legal_actions
from holecard.game.round import Box, Hand
from holecard_protocol.rules import RuleChoice
from holecard_protocol.settings import Settings
from holecard_protocol.views import DealerView, Hosting, Player, SeatView, TableView, TurnView

BET = 1000


def rules_with(**options):
    return RuleChoice(**options).resolve()


def table_at(*hands, upcard, to_act=0, stack=100 * BET, **options):
    """A hand is a string of ranks, such as `"A7"`. Several are the hands of a split."""
    rules = rules_with(**options)
    held = tuple(
        Hand(tuple(rank + "S" for rank in hand), BET, from_split=len(hands) > 1) for hand in hands
    )
    actions = legal_actions(rules, Box(2, BET, stack, stack, held), held[to_act])
    seat = SeatView(
        player=Player(id="p1", name="Ada"), stack=stack, bet=BET, hands=[h.view() for h in held]
    )
    return TableView(
        id="TABLE",
        name="Table",
        house=True,
        host=None,
        seq=1,
        rules=rules,
        settings=Settings(seats=3),
        round=1,
        commitment="00" * 32,
        phase="playing",
        deadline=None,
        paused=False,
        dealer=DealerView(cards=[upcard + "H", None]),
        seats=[None, None, seat],
        offers=[],
        turn=TurnView(turn=1, seat=2, hand=to_act, actions=actions),
        queue=[],
        hosting=Hosting(locked=False, closing=False, next_rules=None, muted=[], banned=[]),
    )
