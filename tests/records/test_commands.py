"""`holecard replay` and `holecard verify`, as a user runs them."""

import copy
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from holecard.cli.main import app
from tests.support.dealing import stored_shoe

ROOT = Path(__file__).parents[2]
CASES = [
    json.loads(line)
    for name in ("rounds", "full-table")
    for line in (ROOT / f"tests/data/{name}.jsonl").read_text().splitlines()
]
HOLECARD = [sys.executable, "-m", "holecard"]
SHOE = stored_shoe("commands")[:3]


def as_lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.fixture
def run(tmp_path):
    def run(command, records, *flags):
        file = tmp_path / "rounds.jsonl"
        file.write_text(records if isinstance(records, str) else as_lines(records))
        return CliRunner().invoke(app, [command, str(file), *flags], catch_exceptions=False)

    return run


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(run, case):
    result = run("replay", [case["record"]], "--json")
    [output] = printed(result)
    assert {key: output[key] for key in case["expect"]} == case["expect"]
    assert result.exit_code == (1 if "error" in case["expect"] else 0)


def test_a_bad_record_names_line_and_field_and_the_others_still_run(run):
    result = run("replay", [SHOE[0], SHOE[1] | {"cards": ["XX"]}, SHOE[2]], "--json")
    first, bad, last = printed(result)
    assert [first["dealer"], last["dealer"]] == [SHOE[0]["dealer"], SHOE[2]["dealer"]]
    assert bad["error"] == "bad_record"
    assert bad["message"].startswith("line 2: cards.0: ")
    assert result.exit_code == 1


@pytest.mark.parametrize("command", ["replay", "verify"])
def test_the_example_in_the_docs_prints_what_the_docs_show(run, command):
    page = (ROOT / "docs/records.md").read_text(encoding="utf-8")
    record = re.search(r"```json\n(.*?)```", page, re.S)[1]
    shown = re.findall(
        rf"\$ holecard {command} round.json(.*?)\n(.*?)(?=\$ holecard|```)", page, re.S
    )
    assert len(shown) == 2
    for flags, output in shown:
        assert run(command, record, *flags.split()).stdout.strip() == output.strip()


def test_offers_are_told_in_words(run):
    seats = [
        {"bet": 1000, "even_money": True, "name": "Ann", "seat": 2},
        {"bet": 500, "insurance": 250, "actions": ["surrender"], "seat": 4},
        {"bet": 100, "seat": 6},
    ]
    cards = ["AS", "TS", "AD", "AH", "KS", "6D", "5D", "KC"]
    record = {"rules": {"surrender": "early"}, "cards": cards, "seats": seats}
    assert [line.strip() for line in run("replay", [record]).stdout.strip().splitlines()] == [
        "Line 1",
        "Ann (seat 3) bets $10 and is dealt AS KS: blackjack.",
        "Seat 5 bets $5 and is dealt TS 6D: 16.",
        "Seat 7 bets $1 and is dealt AD 5D: soft 16.",
        "The dealer shows AH.",
        "Ann (seat 3) takes even money: +$10.",
        "Seat 5 insures for $2.50.",
        "Seat 5 surrenders: -$2.50.",
        "Seat 7 declines the offer.",
        "The dealer turns over KC: blackjack.",
        "Seat 5 wins the insurance: +$5.",
        "Seat 7 loses: -$1.",
        "Result: Ann (seat 3) +$10, Seat 5 +$2.50, Seat 7 -$1.",
    ]


@pytest.mark.parametrize("flags", [(), ("--json",)])
@pytest.mark.parametrize("command", ["replay", "verify"])
def test_text_in_a_record_cannot_drive_the_terminal(run, command, flags):
    text = "\x1b[2J\x9b\x07\r\nforged\u202e\u2028\x7f"
    named = copy.deepcopy(SHOE[0]) | {"table": text}
    named["seats"][0] |= {"name": text + "\ud800", "net": 1}
    output = run(command, [named, SHOE[1] | {"rules": {text: 1}}], *flags).stdout
    assert "forged" in output
    assert "\nforged" not in output
    assert output.replace("\n", "").isprintable()


def test_markup_and_emoji_in_a_name_are_shown_as_typed(run):
    record = copy.deepcopy(SHOE[0])
    name = record["seats"][0]["name"] = "[red]:ace:[/] 👩\u200d🚀"
    assert name in run("replay", [record]).stdout


def tampered():
    records = copy.deepcopy(SHOE) + stored_shoe("live", first_round=40)[:1]
    records[1]["seats"][0]["net"] += 100
    records[3]["shoe"]["seed"] = None
    return records


def test_verify_names_the_round_and_the_cause(run):
    result = run("verify", tampered())
    failed, pending, summary = result.stdout.splitlines()
    assert failed.startswith("Round 2 at table K7M4QX (line 2) FAILED (wrong_result): seats.0.net")
    assert pending.startswith("Round 40 at table K7M4QX (line 4) is not yet checkable.")
    assert summary == "4 rounds: 2 verified, 1 not yet checkable, 1 failed."
    assert result.exit_code == 1


def test_verify_prints_one_json_line_for_each_record(run):
    outputs = printed(run("verify", as_lines(tampered()) + "oops", "--json"))
    assert [(each["round"], each["status"], each.get("error")) for each in outputs] == [
        (1, "verified", None),
        (2, "failed", "wrong_result"),
        (3, "verified", None),
        (40, "pending", None),
        (None, "failed", "bad_record"),
    ]


def test_a_shoe_in_use_is_neither_verified_nor_a_failure(run):
    result = run("verify", tampered()[3:])
    assert result.stdout.endswith("1 round: 1 not yet checkable.\n")
    assert result.exit_code == 0


@pytest.mark.parametrize("nothing", ["", " \r\n", "[]"])
def test_replay_tells_that_an_empty_file_has_no_record(run, nothing):
    result = run("replay", nothing)
    assert result.stdout.startswith("There are no records in ")
    assert result.exit_code == 0


@pytest.mark.parametrize(("command", "status"), [("replay", 0), ("verify", 1)])
def test_an_empty_file_is_pointed_out_beside_the_json(run, command, status):
    result = run(command, "", "--json")
    assert "no records" in result.stderr
    assert (result.stdout, result.exit_code) == ("", status)


@pytest.mark.parametrize("command", ["replay", "verify"])
@pytest.mark.parametrize("name", ["missing.jsonl", "."])
def test_a_file_that_cannot_be_read_gets_one_line(tmp_path, command, name):
    result = CliRunner().invoke(app, [command, str(tmp_path / name)], catch_exceptions=False)
    [line] = result.stderr.splitlines()
    assert line.startswith(f"Cannot read {tmp_path / name}: ")
    assert result.exit_code == 2


def test_standard_input_in_utf_16_to_a_terminal_that_knows_only_ascii():
    record = copy.deepcopy(SHOE[0])
    record["seats"][0]["name"] = "Zoë"
    done = subprocess.run(
        [*HOLECARD, "replay", "-"],
        input=json.dumps(record, ensure_ascii=False).encode("utf-16"),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert rb"Zo\xeb (seat 1) bets $10" in done.stdout
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_line_is_answered_at_once_and_a_closed_pipe_ends_the_run_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*HOLECARD, "verify", "-", "--json"], bufsize=0, **pipes) as process:
        process.stdin.write(as_lines(SHOE[:1]).encode())
        assert json.loads(process.stdout.readline())["status"] == "verified"
        process.stdout.close()
        process.stdin.write(as_lines(SHOE[1:2]).encode())
        assert process.stderr.read() == b""
        assert process.wait() == 141


def test_a_closed_standard_output_gets_one_line():
    done = subprocess.run(
        [*HOLECARD, "replay", "-"],
        input=as_lines(SHOE),
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: os.close(1),
    )
    assert done.stderr == "Cannot write the output: standard output is closed.\n"
    assert done.returncode == 2
