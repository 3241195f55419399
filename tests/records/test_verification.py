import copy
import itertools

import pytest

from holecard.game.audit import REACH, Entry, audit
from holecard_protocol.records import RoundRecord
from tests.support.dealing import stored_shoe


def entries(records):
    return (Entry(n, RoundRecord.model_validate(each)) for n, each in enumerate(records, 1))


def statuses(records):
    return [verdict.status for verdict in audit(entries(records))]


def faults(records):
    return [
        (verdict.entry.line, verdict.fault.code, verdict.fault.message.partition(":")[0])
        for verdict in audit(entries(records))
        if verdict.fault
    ]


def changed(record, path, value):
    record = copy.deepcopy(record)
    *parents, last = [int(part) if part.isdigit() else part for part in path.split(".")]
    holder = record
    for parent in parents:
        holder = holder[parent]
    assert holder[last] != value
    holder[last] = value
    return record


def unseeded(record):
    return changed(record, "shoe.seed", None)


SHOE = stored_shoe("honest")
ROUND = SHOE[3]
OTHER_SHOE = stored_shoe("other", first_round=len(SHOE) + 1)


@pytest.mark.parametrize("order", [list, reversed])
def test_honest_shoes_verify_oldest_or_newest_first(order):
    assert set(statuses(order(SHOE + OTHER_SHOE))) == {"verified"}


def test_a_round_needs_only_rules_cards_seats_and_shoe():
    bare = {key: ROUND[key] for key in ("rules", "cards", "shoe")}
    played = ("bet", "stack", "insurance", "even_money", "actions")
    bare["seats"] = [{key: seat[key] for key in played} for seat in ROUND["seats"]]
    assert statuses([bare]) == ["verified"]


def test_rounds_in_which_the_shoe_ran_dry_verify():
    records = [r for n in range(20) for r in stored_shoe(n, seats=7, decks=1, penetration=0.85)]
    assert sum(r["shoe"]["offset"] + len(r["cards"]) > 52 for r in records) >= 10
    assert set(statuses(records)) == {"verified"}


def test_any_changed_card_is_named_even_if_it_spoils_the_play():
    for place, card in enumerate(ROUND["cards"]):
        for other in {"AS", "KH", card[0] + "S", card[0] + "H"} - {card}:
            record = changed(ROUND, f"cards.{place}", other)
            assert faults([record]) == [(1, "wrong_card", f"cards.{place}")]


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("shoe.seed", "ab" * 32, "wrong_seed"),
        ("shoe.commitment", "ab" * 32, "wrong_seed"),
        ("shoe.entropy", "ab" * 16, "wrong_card"),
        ("shoe.offset", 1, "wrong_card"),
        ("shoe.offset", 313, "bad_record"),
        ("rules.decks", 8, "wrong_card"),
        ("shoe", None, "bad_record"),
        ("cards", ROUND["cards"][:-1], "incomplete_record"),
        ("seats.0.bet", 150, "invalid_bet"),
    ],
)
def test_a_changed_shoe_or_play_fails(path, value, code):
    assert [fault[1] for fault in faults([changed(ROUND, path, value)])] == [code]


@pytest.mark.parametrize("seeded", [True, False])
@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("seats.1.net", 1),
        ("seats.0.hands", []),
        ("seats.0.hands.0.wager", 1001),
        ("seats.0.hands.0.outcome", "even_money"),
        ("seats.0.hands.0.cards", ["AS"]),
        ("dealer", []),
    ],
)
def test_a_changed_result_fails_with_or_without_a_seed(path, value, seeded):
    record = changed(ROUND if seeded else unseeded(ROUND), path, value)
    assert faults([record]) == [(1, "wrong_result", path)]


def test_only_the_changed_round_of_a_shoe_fails():
    records = [*SHOE[:3], changed(ROUND, "shoe.seed", "ab" * 32), *SHOE[4:]]
    assert faults(records) == [(4, "wrong_seed", "shoe.seed")]


def test_a_round_without_a_seed_is_pending():
    assert statuses([unseeded(ROUND), OTHER_SHOE[0]]) == ["pending", "verified"]


@pytest.mark.parametrize("order", [list, reversed])
def test_another_round_of_the_shoe_lends_its_seed(order):
    records = [*map(unseeded, SHOE[:-1]), SHOE[-1]]
    assert statuses(order(records)) == ["verified"] * len(SHOE)


def test_a_lent_seed_exposes_a_changed_card():
    card = ROUND["cards"][0]
    forged = changed(unseeded(ROUND), "cards.0", card[0] + ("H" if card[1] == "S" else "S"))
    assert faults([forged, SHOE[9]]) == [(1, "wrong_card", "cards.0")]


def test_a_false_seed_is_not_lent():
    false = changed(SHOE[0], "shoe.seed", "ab" * 32)
    assert statuses([false, unseeded(ROUND)]) == ["failed", "pending"]


@pytest.mark.parametrize(("between", "status"), [(REACH - 1, "verified"), (REACH, "pending")])
def test_a_seed_is_awaited_only_so_far(between, status):
    assert statuses([unseeded(ROUND), *[OTHER_SHOE[0]] * between, SHOE[0]])[0] == status


def test_verdicts_come_without_the_end_of_the_file():
    endless = entries(itertools.repeat(unseeded(ROUND)))
    assert next(audit(endless)).status == "pending"


@pytest.mark.parametrize("order", [list, reversed])
def test_cards_skipped_between_two_rounds_fail(order):
    skipping = changed(SHOE[4], "round", SHOE[3]["round"])
    assert faults(order([SHOE[2], skipping])) == [(2, "broken_sequence", "shoe.offset")]


def test_entropy_changed_within_a_shoe_fails():
    same_seed = stored_shoe("honest", seats=3)
    assert faults([SHOE[0], same_seed[1]]) == [(2, "broken_sequence", "shoe.entropy")]


def test_a_file_may_leave_rounds_out_or_repeat_them():
    assert set(statuses([*SHOE[::2], ROUND, ROUND])) == {"verified"}
