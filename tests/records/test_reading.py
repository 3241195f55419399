"""Files as people save them, broken ones, and ones past the limits."""

import io
import json
import random
import textwrap
import tracemalloc

import pytest

from holecard.cli.record_files.framing import MAX_RECORD_CHARS
from holecard.cli.record_files.reading import read_records
from holecard.game.audit import audit
from holecard_protocol.errors import Refusal
from holecard_protocol.records import RoundRecord
from tests.support.dealing import stored_shoe

STORED = stored_shoe("reading")[:3]
STORED[0]["seats"][0]["name"] = 'Zoë }{ "rules" ], 🂡'
RECORDS = [RoundRecord.model_validate(each) for each in STORED]
LINES = [json.dumps(each, ensure_ascii=False) for each in STORED]
INDENTED = [json.dumps(each, indent=2) for each in STORED]


def entries(saved):
    data = saved.encode() if isinstance(saved, str) else saved
    return read_records(io.BufferedReader(io.BytesIO(data)))


def read(saved):
    return [entry.content for entry in entries(saved)]


def outline(saved):
    """The round number of each record, and None for each fault."""
    return [None if isinstance(each, Refusal) else each.round for each in read(saved)]


def problem(saved):
    [refusal] = read(saved)
    assert refusal.code == "bad_record"
    return refusal.message


LAYOUTS = {
    "lines": "\n".join(LINES) + "\n",
    "no last newline": "\n".join(LINES),
    "blank lines": "\n \n" + "\n\n\t\n".join(LINES) + "\n\n",
    "padded lines": "".join(f"  {line}\t \n" for line in LINES),
    "commas after lines": ",\n".join(LINES) + ",\n",
    "run together": "".join(LINES),
    "joined files with marks": "".join(f"\ufeff{line}\n" for line in LINES),
    "ctrl-z at the end": "\n".join(LINES) + "\x1a",
    "comments": "".join(f"# A round\n{line} // Fun\n" for line in LINES),
    "pasted from markdown": "\n".join(["```json", *INDENTED, "```"]),
    "indented objects": "\n".join(INDENTED),
    "objects without indent": "\n".join(json.dumps(each, indent=0) for each in STORED),
    "a list on one line": json.dumps(STORED),
    "an indented list": json.dumps(STORED, indent="\t"),
    "braces that share a line": f"[{', '.join(INDENTED)}]",
    "ever deeper objects": "\n".join(map(textwrap.indent, INDENTED, ["", " ", "    "])),
    "a list of lines": "[\n" + ",\n".join(LINES) + ",\n]",
    "joined lists": f"{json.dumps(STORED[:2])}\n{json.dumps(STORED[2:], indent=1)}",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_read_the_same(layout, newline):
    assert read(LAYOUTS[layout].replace("\n", newline)) == RECORDS


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_encodings_read_the_same(encoding, mark):
    assert read((mark + "\r\n".join(LINES)).encode(encoding)) == RECORDS


def test_a_name_in_a_legacy_code_page_does_not_cost_the_round():
    assert outline(LINES[0].encode("cp1252", errors="replace")) == [1]


def each_value(change, value):
    if isinstance(value, dict):
        return {name: each_value(change, inner) for name, inner in value.items()}
    return [each_value(change, each) for each in value] if type(value) is list else change(value)


def each_name(change, value):
    if isinstance(value, dict):
        return {change(name): each_name(change, inner) for name, inner in value.items()}
    return [each_name(change, each) for each in value] if type(value) is list else value


def where(kinds, change):
    return lambda value: change(value) if type(value) in kinds else value


TYPING = {
    "capitals": (each_value, where([str], str.upper)),
    "stray spaces": (each_value, where([str], " {}\t\xa0".format)),
    "whole numbers with a point": (each_value, where([int], float)),
    "everything in quotes": (each_value, str),
    "yes and no": (each_value, where([bool], lambda truth: "Yes" if truth else "no")),
    "1 and 0": (each_value, where([bool], int)),
    "names as titles": (each_name, lambda name: name.replace("_", " ").title()),
    "names with hyphens": (each_name, lambda name: f"{name.replace('_', '-')} "),
}


@pytest.mark.parametrize("habit", TYPING)
def test_a_record_reads_the_same_however_it_was_typed(habit):
    walk, change = TYPING[habit]
    assert read(json.dumps(walk(change, STORED[1]))) == [RECORDS[1]]


def test_a_record_typed_by_hand():
    rules = {"preset": "Online", "blackjackPays": "\uff16/5", "split_tens": "Same Rank"}
    seats = [
        {"bet": 1000.0, "actions": [" Hit"], "insurance": None},
        {"bet": "500.00", "actions": "Split, hit stand", "stack": None},
    ]
    typed = {"rules": rules, "cards": ["10h", "as", " \uff34 d", "K♠", "9♥\ufe0f"], "seats": seats}
    clean = {
        "rules": {"preset": "online", "blackjack_pays": "6:5", "split_tens": "same_rank"},
        "cards": ["TH", "AS", "TD", "KS", "9H"],
        "seats": [
            {"bet": 1000, "actions": ["hit"]},
            {"bet": 500, "actions": ["split", "hit", "stand"]},
        ],
    }
    assert read(json.dumps(typed)) == [RoundRecord.model_validate(clean)]


def test_a_note_may_be_named_like_a_field():
    clean = {"rules": {"preset": "casino"}, "cards": [], "seats": [{"bet": 100}]}
    noted = clean | {"rules": {"preset": "Casino"}, "Dealer": "Sam", "Cards": "new"}
    assert read(json.dumps(noted)) == [RoundRecord.model_validate(clean)]


@pytest.mark.parametrize("saved", ["", "\n\n", "[]", "[\n]\n", "\ufeff", b"\xff\xfe"])
def test_an_empty_file_holds_no_records(saved):
    assert read(saved) == []


def test_each_entry_knows_the_line_where_it_starts():
    saved = f"\r\n{LINES[0]}\r\noops\r\n\r\n{INDENTED[1]}\r\n{LINES[2]}"
    assert [entry.line for entry in entries(saved)] == [2, 3, 5, 6 + INDENTED[1].count("\n")]


def test_a_line_cut_anywhere_is_one_fault_and_spares_its_neighbours():
    for cut in range(1, len(LINES[0])):
        assert outline(f"{LINES[1]}\n{LINES[0][:cut]}\n{LINES[2]}\n") == [2, None, 3], cut


BROKEN_LINES = [
    *("My rounds", "2026-01-01 evening", "42", "null", '"text"', "[1, 2]", "[1,", "[]", "}", "]"),
    *("{", "{}", '{"rules": {}} and more', '{"rules": {}}, "cards": []}', "{'rules': {}}"),
    *("x\x1b\0\0", "[" * 5000, '{"a":' * 5000, '{"a": ' + "9" * 5000 + "}"),
]


@pytest.mark.parametrize("broken", BROKEN_LINES, ids=lambda line: repr(line[:20]))
def test_a_broken_line_is_one_fault_wherever_it_stands(broken):
    saved = "\n".join([broken, LINES[0], broken, f"  {LINES[1]}", LINES[2], broken])
    assert outline(saved) == [None, 1, None, 2, 3, None]


def test_broken_lines_in_a_row_are_a_fault_each():
    assert outline(f'{{"rules":\nnot json\n{{oops\n"text"\n{LINES[0]}') == [None] * 4 + [1]


@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"objects without indent"}))
@pytest.mark.parametrize("typo", ['"round": 2', '"round": 2,,', '"round": [2,', '"round: 2,'])
def test_a_typo_costs_one_record(layout, typo):
    assert outline(LAYOUTS[layout].replace('"round": 2,', typo)) == [1, None, 3]


@pytest.mark.parametrize("indent", [None, 2])
def test_records_that_open_with_notes_are_found_after_a_broken_one(indent):
    noted = json.dumps([{"note": {"by": [{"id": 1}]}} | each for each in STORED], indent=indent)
    assert outline(noted.replace('"round": 1,', '"round": 1')) == [None, 2, 3]


def test_without_indents_a_typo_may_be_many_faults_but_costs_one_record():
    first, *_, last = outline(
        LAYOUTS["objects without indent"].replace('"round": 2,', '"round": 2')
    )
    assert (first, last) == (1, 3)


def test_an_indented_record_that_lacks_its_last_brace_spares_the_next():
    assert outline("\n".join([INDENTED[0], INDENTED[1][:-1], INDENTED[2]])) == [1, None, 3]


def test_a_list_may_hold_what_is_no_record():
    assert outline(f"[null, {LINES[0]}, 7, {LINES[1]}, [], {LINES[2]}]") == [
        None,
        1,
        None,
        2,
        None,
        3,
    ]


def test_a_list_cut_short_says_so():
    *records, fault = read(json.dumps(STORED)[:-1])
    assert records == RECORDS
    assert "cut short" in fault.message


def test_a_syntax_error_names_its_own_line():
    assert "on line 4, at `two,`" in problem(INDENTED[1].replace('"round": 2', '"round": two'))


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"cards": ["AS", "1S"]}, "cards.1: a card is"),
        ({"cards": ["AS"] * 1001}, "cards: List should have at most 1000"),
        ({"seats": []}, "seats: "),
        ({"seats": [{"bet": 100}] * 8}, "seats: "),
        ({"seats": [{}]}, "seats.0.bet: Field required"),
        *(({"seats": [{"bet": bet}]}, "seats.0.bet: ") for bet in ("$10", "1,000", "1.000", 100.5)),
        ({"seats": [{"bet": None}]}, "seats.0.bet: "),
        ({"seats": [{"bet": 100, "insurance": True}]}, "seats.0.insurance: "),
        ({"seats": [{"bet": 100, "Actions": ["fold"]}]}, "seats.0.actions.0: "),
        ({"seats": [{"bet": 100, "even_money": 2}]}, "seats.0.even_money: "),
        ({"seats": 3}, "seats: "),
        ({"rules": "online"}, "rules: "),
        ({"rules": {"decks": 2, "Decks": 3}}, "rules.Decks: there is no such field"),
        ({"format": 3.0}, "format: It is newer"),
        ({"seats": [{"bet": True}]}, "seats.0.bet: "),
        ({"seats": [{"bet": 100, "net": 10**13}]}, "seats.0.net: "),
        ({"seats": [{"bet": 100, "actions": ["fold"]}]}, "seats.0.actions.0: "),
        (
            {"seats": [{"bet": 100, "insurence": 50}]},
            'seats.0.insurence: There is no such field. Write "insurance"',
        ),
        ({"rules": {"deck": 2}}, "rules.deck: there is no such field"),
        ({"rules": {"penetration": float("nan")}}, "rules.penetration: "),
        ({"format": 3, "cards": "changed in format 3"}, "format: It is newer"),
    ],
)
def test_a_bad_field_is_named(fields, named):
    assert problem(json.dumps(STORED[1] | fields)).startswith(named)


def test_notes_in_a_record_are_ignored():
    seats = [seat | {"note": "bold", "insurance_net": 0} for seat in STORED[1]["seats"]]
    assert read(json.dumps(STORED[1] | {"note": "fun", "seats": seats})) == [RECORDS[1]]


def test_a_field_given_twice_is_refused():
    assert problem(LINES[1].replace('"net":', '"net": 5, "net":')) == "net: It is given twice."


def with_note(note):
    return f'{LINES[1][:-1]}, "note": {note}}}'


def test_the_limit_on_size():
    room = MAX_RECORD_CHARS - len(with_note('""'))
    assert outline(with_note(f'"{"x" * room}"')) == [2]
    assert "1,000,000 characters" in problem(with_note(f'"{"x" * (room + 1)}"'))


@pytest.mark.parametrize("filler", ["x" * 10, '", "x', '",\n "x'], ids=repr)
def test_a_record_far_past_the_limit_spares_its_neighbours(filler):
    huge = with_note(f'["{filler * 400_000}"]')
    first, fault, last = read(f"{LINES[0]}\n{huge}\n{LINES[2]}")
    assert [first, last] == [RECORDS[0], RECORDS[2]]
    assert "1,000,000 characters" in fault.message


def test_nesting_too_deep_to_read_is_one_fault():
    assert outline(with_note("[" * 50 + "]" * 50)) == [2]
    assert "nests too deep" in problem(with_note("[" * 100_000 + "]" * 100_000))


class Trickle(io.BytesIO):
    """A pipe that gives a few bytes at a time, and so cuts every token somewhere."""

    def readinto(self, buffer):
        return super().readinto(memoryview(buffer)[:5])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_slow_pipe_reads_as_a_file_does(layout, encoding):
    saved = LAYOUTS[layout].replace("\n", "\r\n").encode(encoding)
    assert list(read_records(io.BufferedReader(Trickle(saved)))) == list(entries(saved))


@pytest.mark.parametrize("frame", ["{}", "[{}]"], ids=["lines", "a list on one line"])
def test_memory_does_not_grow_with_the_file(frame):
    bulky = with_note(f'"{"x" * 20_000}"')
    saved = frame.format(("\n" if frame == "{}" else ",").join([bulky] * 500)).encode()
    tracemalloc.start()
    try:
        verified = sum(verdict.status == "verified" for verdict in audit(entries(saved)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert verified == 500
    assert peak < len(saved) / 4


SPLINTERS = [
    *(bytes([byte]) for byte in b'{}[],:"\\ \0\x1b\xff-0'),
    *(b"null", b"true", b"1e999", b"NaN", b"\\ud800", b"9" * 40, b"[]", b"{}", b""),
]


def mangled(data, rng, splinters):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(1, len(data) + 1)
        data = data[:at] + rng.choice(splinters) + data[at + rng.choice([0, 1, 1, 4, 40]) :]
    return data


def test_fuzz_a_mangled_line_never_takes_its_neighbours():
    rng = random.Random(1)
    before, line, after = (line.encode() for line in LINES)
    for _ in range(1500):
        saved = b"\n".join([before, mangled(line, rng, SPLINTERS), after])
        first, *between, last = read(saved)
        assert (first, last) == (RECORDS[0], RECORDS[2]), saved
        assert between, saved


def test_fuzz_any_mangled_file_gets_verdicts_in_order_and_no_exception():
    rng = random.Random(2)
    seen = set()
    for _ in range(1000):
        saved = rng.choice(list(LAYOUTS.values())).encode(rng.choice(["utf-8"] * 4 + ["utf-16"]))
        verdicts = list(audit(entries(mangled(saved, rng, [*SPLINTERS, b"\n", b"\r"]))))
        lines = [verdict.entry.line for verdict in verdicts]
        assert lines and lines == sorted(lines)
        seen |= {verdict.status for verdict in verdicts}
    assert {"verified", "failed"} <= seen
