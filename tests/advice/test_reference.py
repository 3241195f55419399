"""Agreement with other people's analysers: see tests/data/README.md."""

import csv
import json
from pathlib import Path

import pytest

from holecard.advice.decisions import action_values
from holecard.advice.odds import odds_of
from holecard.advice.questions import decision_at, game_of
from tests.advice.tables import rules_with, table_at

DATA = Path(__file__).parent.parent / "data"


def lines_of(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


@pytest.mark.parametrize(
    "case",
    lines_of("house_edge.jsonl"),
    ids=lambda case: "-".join(map(str, case["rules"].values())),
)
def test_the_house_edge_agrees_to_the_last_digit(case):
    odds = odds_of(game_of(rules_with(**case["rules"])))
    assert odds.house_edge_percent == pytest.approx(case["best_play"], abs=0.0001)


@pytest.mark.parametrize(
    "case",
    lines_of("action_values.jsonl"),
    ids=lambda case: f"{''.join(case['hand'])}v{case['upcard']}",
)
def test_each_action_agrees_to_the_last_digit(case):
    table = table_at("".join(case["hand"]), upcard=case["upcard"], preset=case["preset"])
    assert action_values(decision_at(table)) == pytest.approx(case["values"], abs=0.000001)


@pytest.mark.parametrize("preset", ["online", "casino"])
def test_the_chart_agrees_in_every_cell(preset):
    _, *rows = csv.reader((DATA / f"strategy_{preset}.csv").read_text().splitlines())
    chart = odds_of(game_of(rules_with(preset=preset))).chart
    assert [[row.kind, row.hand, *row.moves] for row in chart] == rows
