"""Features: rules that a client must say it can follow before it is shown a table with them."""

from collections.abc import Callable

from holecard_protocol.rules import Rules

FEATURES: dict[str, Callable[[Rules], bool]] = {
    "side_bets": lambda rules: bool(rules.side_bets),
    "several_seats": lambda rules: rules.seats_per_player > 1,
    "bet_behind": lambda rules: rules.bet_behind,
    "at_once": lambda rules: rules.turns == "at_once",
    "tournaments": lambda _: False,
}
"""Each feature's name, and whether a set of rules uses it. The presets use none.

A tournament's tables need `tournaments`, whatever their rules.
"""


def features_of(rules: Rules) -> frozenset[str]:
    return frozenset(name for name, is_used_by in FEATURES.items() if is_used_by(rules))
