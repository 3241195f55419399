"""The strategy chart: for each total and upcard, the move that is best over its two-card hands."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, TypeAlias

from holecard.advice.deals import Deal
from holecard.advice.questions import ACE, TEN, Game, best_total
from holecard_protocol.cards import Action
from holecard_protocol.odds import ChartRow

_Kind: TypeAlias = Literal["hard", "soft", "pair"]

_CARDS_IN_ORDER = (*range(2, TEN + 1), ACE)
_ROWS: dict[_Kind, Iterable[int]] = {
    "hard": range(4, 22),
    "soft": range(12, 22),
    "pair": _CARDS_IN_ORDER,
}
_LETTERS: dict[Action, str] = {
    "hit": "H",
    "stand": "S",
    "double": "D",
    "split": "P",
    "surrender": "R",
}


def chart_of(game: Game, deals: Iterable[Deal]) -> list[ChartRow]:
    cells: dict[tuple[_Kind, int, int], list[Deal]] = defaultdict(list)
    for deal in deals:
        kind: _Kind = "soft" if ACE in deal.hand else "hard"
        cells[kind, best_total(deal.hand), deal.upcard].append(deal)
        if deal.hand[0] == deal.hand[1]:
            cells["pair", deal.hand[0], deal.upcard].append(deal)
    return [
        ChartRow(
            kind=kind,
            hand="A" if hand == ACE else str(hand),
            moves=[_move(game, kind, cells[kind, hand, upcard]) for upcard in _CARDS_IN_ORDER],
        )
        for kind, hands in _ROWS.items()
        for hand in hands
    ]


def _move(game: Game, kind: _Kind, deals: list[Deal]) -> str:
    if not deals:
        return "S"  # No two cards make a hard 21.
    ruled_out: set[Action] = set()
    if kind != "pair":
        ruled_out.add("split")
        # A pair that may be split has its own row, and counts only if nothing else has its total.
        deals = [deal for deal in deals if "split" not in deal.values] or deals
        # So soft 12 is read only for aces that were split already, and follows their rule.
        if deals[0].hand == (ACE, ACE) and game.split_aces and not game.split_aces.double_on:
            ruled_out.add("double")
    ranked = sorted(
        (action for action in deals[0].values if action not in ruled_out),
        key=lambda action: -sum(deal.chance * deal.values[action] for deal in deals),
    )
    sure = next(action for action in ranked if action not in ("double", "surrender"))
    return _LETTERS[sure] if sure == ranked[0] else _LETTERS[ranked[0]] + _LETTERS[sure].lower()
