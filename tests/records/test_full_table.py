"""Records of format 2: as people type them, at their largest, and in words."""

import json
import re

import pytest
from typer.testing import CliRunner

from holecard.cli.main import app
from holecard_protocol.text import MAX_NAME
from holecard_protocol.units import MAX_AMOUNT, MAX_BACKERS
from tests.records.test_commands import ROOT
from tests.records.test_reading import TYPING, problem, read

PAGE = (ROOT / "docs/records.md").read_text(encoding="utf-8")
PARTY = json.loads(re.findall(r"```json\n(.*?)```", PAGE, re.S)[1])
BOTH = {"side_bets": ["perfect_pairs", "21+3"], "bet_behind": True}


@pytest.fixture
def replay(tmp_path):
    def replay(record, *flags, indent=None):
        (file := tmp_path / "party.json").write_text(json.dumps(record, indent=indent))
        result = CliRunner().invoke(app, ["replay", str(file), *flags], catch_exceptions=False)
        assert result.exit_code == 0, result.stdout
        return result.stdout

    return replay


def one_seat(rules=BOTH, **fields):
    seat = {"bet": 1000, "actions": ["stand"], **fields}
    return {"rules": rules, "cards": ["9H", "TH", "8H", "7C"], "seats": [seat]}


def test_the_example_in_the_docs_prints_what_the_docs_show(replay):
    shown = re.search(r"\$ holecard replay party.json\n(.*?)```", PAGE, re.S)[1]
    assert replay(PARTY).strip() == shown.strip()


def test_each_side_bet_is_told_in_words(replay):
    told = replay(one_seat(side_bets={"21+3": 200, "perfect_pairs": 100})).splitlines()
    assert [line.strip() for line in told[1:5]] == [
        "Seat 1 bets $10, with $1 on Perfect Pairs and $2 on 21+3, and is dealt 9H 8H: 17.",
        "The dealer shows TH.",
        "Seat 1 loses Perfect Pairs: -$1.",
        "Seat 1 wins 21+3 with a straight flush, at 40 to 1: +$80.",
    ]


def test_a_backers_name_stays_text(replay):
    behind = [{"bet": 100}, {"bet": 200, "name": "\x1b[2J\nEve" + "e" * 99}]
    unnamed, named = replay(one_seat(behind=behind)).strip().splitlines()[-2:]
    assert unnamed == "  Backer 1 bets $1 behind seat 1: $0."
    assert named == f"  \ufffd[2J\ufffdEve{'e' * 24} bets $2 behind seat 1: $0."


def test_the_most_backers_with_the_longest_names_are_read_indented_and_escaped(replay):
    backer = {"name": "🂡" * MAX_NAME, "bet": 50_000, "stack": MAX_AMOUNT, "net": 0}
    behind = [{"player": f"{number:064}", **backer} for number in range(MAX_BACKERS)]
    [seat] = json.loads(replay([one_seat(behind=behind)], "--json", indent=4))["seats"]
    assert seat["behind"] == [{"net": 0}] * MAX_BACKERS


@pytest.mark.parametrize("habit", [habit for habit in TYPING if habit != "capitals"])
def test_a_record_reads_the_same_however_it_was_typed(habit):
    walk, change = TYPING[habit]
    assert read(json.dumps(walk(change, PARTY))) == read(json.dumps(PARTY))


@pytest.mark.parametrize(
    "kinds", ["Perfect Pairs, 21 + 3", "PERFECT-PAIRS 21+3", ["perfectPairs", "21+3 "]]
)
def test_side_bets_are_read_as_people_type_them(kinds):
    typed = one_seat({"Side Bets": kinds}, sideBets={"Perfect Pairs": "100", "21 + 3": 200.0})
    clean = one_seat(
        {"side_bets": BOTH["side_bets"]}, side_bets={"perfect_pairs": 100, "21+3": 200}
    )
    assert read(json.dumps(typed)) == read(json.dumps(clean))


def test_an_order_in_one_string_and_a_null_side_bet_are_read():
    typed = one_seat({"side_bets": "None"}, side_bets={"21+3": None}) | {"Order": "2, 0 1"}
    [record] = read(json.dumps(typed))
    assert (record.order, record.rules.side_bets, record.seats[0].side_bets) == ([2, 0, 1], [], {})


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"side_bets": {"lucky": 100}}, "seats.0.side_bets.lucky"),
        ({"side_bets": {"21+3": 100, "21 + 3": 200}}, "seats.0.side_bets.21 + 3"),
        ({"Side Bets": {"21+3": "lots"}}, "seats.0.side_bets.21+3: "),
        (
            {"side_bet": {"21+3": 100}},
            'seats.0.side_bet: There is no such field. Write "side_bets"',
        ),
        ({"surender": True}, 'seats.0.surender: There is no such field. Write "surrender"'),
        ({"behind": [{"bet": 100, "stak": 100}]}, "seats.0.behind.0.stak: There is no such field"),
        ({"behind": [{"name": "Cy"}]}, "seats.0.behind.0.bet: "),
    ],
)
def test_a_bad_field_is_named(fields, named):
    assert problem(json.dumps(one_seat(**fields))).startswith(named)


def test_a_note_in_format_1_may_resemble_a_field_of_format_2():
    assert read(json.dumps(one_seat({}, surrendered="no"))) == read(json.dumps(one_seat({})))
