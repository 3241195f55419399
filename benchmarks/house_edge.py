"""Check the whole engine from outside: play the strategy charts, and compare with exact odds.

    python benchmarks/house_edge.py [--hands 10000000] [--seed 1]

One seat plays each hand from a fresh shoe and declines insurance, as the exact figures assume.
"""

import argparse
import csv
import hashlib
import json
import math
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from holecard.game.dealer import Dealer, Stake
from holecard.game.legality import Answer, legal_actions
from holecard.game.round import Round
from holecard.game.shoe import draw_card, new_shoe
from holecard_protocol.cards import Action, Card, points, total
from holecard_protocol.rules import PRESETS, Preset, Rules

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
BET = 100
STAKES = (Stake(seat=0, bet=BET, opening_stack=100 * BET),)
HANDS_A_BATCH = 250_000
TOLERATED_ERRORS = 4
ACTIONS: dict[str, Action] = {
    "H": "hit",
    "S": "stand",
    "D": "double",
    "P": "split",
    "R": "surrender",
}

Chart: TypeAlias = dict[tuple[str, int, int], list[Action]]
"""From the kind of hand, its value and the upcard's to the moves in order of preference."""


class Estimate(NamedTuple):
    """In percent of the first bet."""

    edge: float
    standard_error: float


def load_chart(preset: Preset) -> Chart:
    chart: Chart = {}
    with (DATA / f"strategy_{preset}.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            kind, hand = row.pop("type"), row.pop("hand")
            for upcard, cell in row.items():
                chart[kind, _value(hand), _value(upcard)] = [ACTIONS[move] for move in cell.upper()]
    return chart


def _value(label: str) -> int:
    return 1 if label == "A" else int(label)


def exact_edge(preset: Preset) -> float:
    rows = map(json.loads, (DATA / "house_edge.jsonl").read_text().splitlines())
    return next(float(row["chart_play"]) for row in rows if row["rules"] == {"preset": preset})


def choose(chart: Chart, rules: Rules, round: Round) -> Action:
    box = round.boxes[0]
    hand = box.hands[round.decisions[0].hand]
    allowed = legal_actions(rules, box, hand, round.stack_of(box))
    if "split" in allowed:
        kind, value = "pair", points(hand.cards[0])
    else:
        value, soft = total(hand.cards)
        kind = "soft" if soft else "hard"
    return next(move for move in chart[kind, value, points(round.dealer[0])] if move in allowed)


def play_hand(chart: Chart, rules: Rules, seed: bytes) -> int:
    """The seat's net, in cents."""
    shoe = new_shoe(rules.decks, seed)

    def next_card(dealt: Sequence[Card]) -> Card:
        nonlocal shoe
        card, shoe = draw_card(shoe, dealt)
        return card

    dealer = Dealer(rules, next_card)
    dealer.deal(STAKES)
    if dealer.round.stage == "offers":
        dealer.answer(0, Answer())
    while (round := dealer.round).stage == "turns":
        dealer.act(round.decisions[0], choose(chart, rules, round))
    dealer.finish()
    return dealer.round.stacks[0] - STAKES[0].opening_stack


def play_hands(preset: Preset, seed: int, numbers: range) -> Counter[int]:
    """How often each net came up. A hand depends only on the preset, the seed and its number."""
    chart, rules = load_chart(preset), PRESETS[preset]
    seeds = (hashlib.sha256(f"{preset} {seed} {number}".encode()).digest() for number in numbers)
    return Counter(play_hand(chart, rules, shoe_seed) for shoe_seed in seeds)


def estimate(nets: Counter[int]) -> Estimate:
    hands = nets.total()
    mean = sum(net * count for net, count in nets.items()) / hands
    variance = sum((net - mean) ** 2 * count for net, count in nets.items()) / (hands - 1)
    return Estimate(-100 * mean / BET, 100 * math.sqrt(variance / hands) / BET)


def describe(preset: Preset, nets: Counter[int]) -> str:
    edge, error = estimate(nets)
    return (
        f"{preset}: {nets.total():,} hands, edge {edge:.4f}% ± {error:.4f}, "
        f"exact {exact_edge(preset):.4f}%"
    )


def agrees(preset: Preset, nets: Counter[int]) -> bool:
    edge, error = estimate(nets)
    return abs(edge - exact_edge(preset)) <= TOLERATED_ERRORS * error


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure each preset's house edge by playing it.")
    parser.add_argument("--hands", type=int, default=10_000_000, help="for each preset")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.hands < 100:
        parser.error("--hands: an estimate needs at least 100")

    tallies: dict[Preset, Counter[int]] = {preset: Counter() for preset in PRESETS}
    for start in range(0, options.hands, HANDS_A_BATCH):
        batch = range(start, min(start + HANDS_A_BATCH, options.hands))
        for preset, nets in tallies.items():
            nets.update(play_hands(preset, options.seed, batch))
            if batch.stop < options.hands:
                print(f"so far, {describe(preset, nets)}", file=sys.stderr)
    for preset, nets in tallies.items():
        print(describe(preset, nets))
    if not all(agrees(preset, nets) for preset, nets in tallies.items()):
        sys.exit(f"An edge is more than {TOLERATED_ERRORS} standard errors from the exact one.")


if __name__ == "__main__":
    main()
