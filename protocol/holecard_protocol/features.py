"""Features: rules that a client must say it can follow before it is shown a table with them."""

from collections.abc import Callable

from holecard_protocol.rules import Rules

FEATURES: dict[str, Callable[[Rules], bool]] = {}
"""Each feature's name, and whether a set of rules uses it. Today's rules all need none."""


def features_of(rules: Rules) -> frozenset[str]:
    return frozenset(name for name, is_used_by in FEATURES.items() if is_used_by(rules))
