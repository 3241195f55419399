import json
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from holecard.cli.main import app


def run(*arguments, **options):
    return CliRunner().invoke(app, ["odds", *arguments], **options)


def test_json_has_the_rules_the_edge_and_the_chart():
    printed = json.loads(run("--preset", "casino", "--set", "peek=false", "--json").stdout)
    assert printed["house_edge_percent"] == pytest.approx(0.5141, abs=0.0001)
    assert (printed["rules"]["preset"], printed["rules"]["peek"]) == ("casino", False)
    assert printed["chart"][0] == {"kind": "hard", "hand": "4", "moves": ["H"] * 10}


def test_changes_are_read_as_people_type_them():
    changes = ["Hit-Split-Aces = True", "blackjack_pays=6:5", 'double_on="9-11"', "penetration=0"]
    rules = json.loads(run("--json", *(f"--set={change}" for change in changes)).stdout)["rules"]
    assert rules["hit_split_aces"] is True
    assert (rules["blackjack_pays"], rules["double_on"]) == ("6:5", "9-11")


def test_the_chart_reads_without_colour():
    lines = [" ".join(line.split()) for line in run().stdout.splitlines()]
    assert lines[0] == "House edge: 0.5347%"
    assert "Dealer 2 3 4 5 6 7 8 9 10 A" in lines
    assert "hard 16 S S S S S H H Rh Rh Rh" in lines


def test_json_has_the_edge_of_each_side_bet():
    printed = json.loads(run("--set", "side_bets=perfect_pairs,21+3", "--json").stdout)
    assert printed["side_bets"] == pytest.approx({"perfect_pairs": 6.109325, "21+3": 4.62097})


def test_a_side_bet_is_shown_with_its_pay_table():
    text = run("--set", "side_bets=Perfect Pairs", "--set", "decks=8").stdout
    lines = [" ".join(line.split()) for line in text.splitlines()]
    at = lines.index("Perfect Pairs: house edge 4.0964%")
    assert lines[at + 1] == "perfect pair 25 to 1 1.6867%"
    assert "21+3" not in text


def test_the_full_tables_other_options_leave_the_edge_alone():
    changes = ["seats_per_player=3", "bet_behind=yes", "turns=At Once", "side_bets=none"]
    printed = json.loads(run("--json", *(f"--set={change}" for change in changes)).stdout)
    chosen = [printed["rules"][change.partition("=")[0]] for change in changes]
    assert chosen == [3, True, "at_once", []]
    assert printed["house_edge_percent"] == pytest.approx(0.5347, abs=0.0001)


def test_a_terminal_gets_the_same_text_in_colour():
    coloured = run(color=True, env={"NO_COLOR": None}).stdout
    assert re.sub(r"\x1b\[\d+m", "", coloured) == run().stdout != coloured


def test_no_color_is_respected():
    assert run(color=True, env={"NO_COLOR": "1"}).stdout == run().stdout


def test_a_negative_edge_is_explained():
    assert "-0.0905% (the player has the advantage)" in run("--set", "surrender=early").stdout


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--preset=vegas", "preset: Input should be 'online' or 'casino'"),
        ("--set=decks", "OPTION=VALUE"),
        ("--set=decks=null", "OPTION=VALUE"),
        ("--set=decks=9", "decks: Input should be less than or equal to 8"),
        ("--set=decks=true", "decks: Input should be a valid integer"),
        ("--set=peek=maybe", "peek: Input should be a valid boolean"),
        ("--set=peek=false", 'Choose "early"'),
        ("--set=blackjack_pays=7:5", "'3:2', '6:5', '1:1' or '2:1'"),
        ("--set=side_bets=21+3,lucky", "side_bets.1: Input should be 'perfect_pairs' or '21+3'"),
        ("--set=seats_per_player=4", "seats_per_player: Input should be less than or equal to 3"),
        ("--set=deck\n\x1b[2J=1", r"no option 'deck\n\x1b[2j'"),
        ("--set=decks=" + "[" * 5000, "64 characters at most"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_bad_option_gets_one_line_that_names_the_cause(argument, cause):
    result = run(argument)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_the_server_and_the_other_commands_do_not_load_numpy():
    script = "import sys, holecard.cli.main, holecard.node.advisor; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
