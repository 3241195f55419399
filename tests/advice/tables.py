"""The public view of a table at which one seat is to act."""

from holecard import wire
from holecard.game.legality import legal_actions
from holecard.game.round import Box, Hand
from holecard_protocol.rules import RuleChoice
from holecard_protocol.settings import Settings

BET = 1000


def rules_with(**options):
    return RuleChoice(**options).resolve()


def table_at(*hands, upcard, to_act=0, stack=100 * BET, **options):
    """A hand is a string of ranks, such as `"A7"`. Several are the hands of a split."""
    rules = rules_with(**options)
    held = tuple(
        Hand(tuple(rank + "S" for rank in hand), BET, from_split=len(hands) > 1) for hand in hands
    )
    actions = legal_actions(rules, Box(2, 0, BET, held), held[to_act], stack)
    seat = wire.SeatView(
        player=wire.Player(id="p1", name="Ada"),
        stack=stack,
        bet=BET,
        hands=[h.view() for h in held],
    )
    return wire.TableView(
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
        dealer=wire.DealerView(cards=[upcard + "H", None]),
        seats=[None, None, seat],
        offers=[],
        turn=wire.TurnView(turn=1, seat=2, hand=to_act, actions=actions),
        queue=[],
        hosting=wire.Hosting(locked=False, closing=False, next_rules=None, muted=[], banned=[]),
    )
