"""How much CPU time the exact odds take, for a rule set and for one hand's advice.

    python benchmarks/odds.py

The exit status is 1 if the slowest of either misses its target.
"""

import os
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations_with_replacement, product
from typing import TypeVar

from holecard.advice.process import ONE_THREAD
from holecard.advice.questions import (
    ACE,
    TEN,
    VALUES,
    Dealer,
    Decision,
    Game,
    Splitting,
    full_shoe,
    game_of,
    without,
)
from holecard_protocol.cards import Action
from holecard_protocol.rules import RuleChoice

RULE_SET_TARGET_MS = 3000
ADVICE_TARGET_MS = 50
CHANGES: list[dict[str, object]] = [
    {"blackjack_pays": "6:5"},
    {"peek": False, "surrender": "none"},
    {"double_on": "9-11"},
    {"double_after_split": False},
    {"max_hands": 4, "resplit_aces": True, "hit_split_aces": True},
    {"surrender": "early"},
]

Question = TypeVar("Question")


def games(changes: list[dict[str, object]]) -> Iterator[Game]:
    for decks, hits, change in product(range(1, 9), (True, False), changes):
        options = {"decks": decks, "dealer_hits_soft_17": hits} | change
        yield game_of(RuleChoice.model_validate(options).resolve())


def decisions(other_hands: tuple[int, ...]) -> Iterator[Decision]:
    """Every two cards against every upcard, under the most generous splitting rules."""
    for upcard, hand in product(VALUES, combinations_with_replacement(VALUES, 2)):
        if hand == (ACE, TEN):
            continue
        is_pair = hand[0] == hand[1]
        actions: tuple[Action, ...] = ("hit", "stand", "double")
        yield Decision(
            shoe=without(full_shoe(6), [upcard, *other_hands]),
            dealer=Dealer(upcard, hits_soft_17=True, peek=True),
            hand=hand,
            actions=(*actions, "split") if is_pair else actions,
            splitting=Splitting(4, may_hit=True, double_on="any") if is_pair else None,
        )


def measure(
    name: str, answer: Callable[[Question], object], questions: Iterable[Question], target_ms: int
) -> bool:
    spent = []
    for question in questions:
        started = time.process_time()
        answer(question)
        spent.append(1000 * (time.process_time() - started))
    print(
        f"{name:<48}{len(spent):>4} cases   median {statistics.median(spent):6.1f} ms   "
        f"slowest {max(spent):6.1f} ms   target {target_ms} ms"
    )
    return max(spent) < target_ms


def main() -> int:
    os.environ.update(ONE_THREAD)
    from holecard.advice import drawing, splits
    from holecard.advice.decisions import action_values
    from holecard.advice.odds import odds_of

    def advise_afresh(decision: Decision) -> None:
        for shared in (drawing.worth_of_hands, drawing.returns_of_hands, splits.split_returns):
            shared.cache_clear()
        action_values(decision)

    print(f"Starting, with numpy: {1000 * time.process_time():.0f} ms")
    met = [
        measure("Rule set, new decks or soft 17 rule", odds_of, games([{}]), RULE_SET_TARGET_MS),
        measure("Rule set, another option changed", odds_of, games(CHANGES), RULE_SET_TARGET_MS),
        measure("Advice, shoe seen before", action_values, decisions(()), ADVICE_TARGET_MS),
        measure("Advice, nothing shared", advise_afresh, decisions((8, 9)), ADVICE_TARGET_MS),
    ]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MiB")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
