"""Records of the full table that cannot be right, beyond those in tests/data."""

import pytest

from holecard.game import replay as replaying
from holecard.game.verification import check_round
from holecard_protocol.errors import Refusal
from holecard_protocol.records import RoundRecord, ShoeRecord

RULES = {"seats_per_player": 2, "bet_behind": True}
SHOE = ShoeRecord(commitment="0" * 64, entropy="", offset=0)
FAN = {"player": "fan", "bet": 500}


def record_with(*seats, rules=RULES):
    """Every seat has 20 against 18, and stands."""
    cards = ["TS"] * len(seats) + ["9H"] + ["KD"] * len(seats) + ["9C"]
    standing = [{"bet": 1000, "actions": ["stand"], **seat} for seat in seats]
    return RoundRecord.model_validate({"rules": rules, "cards": cards, "seats": standing})


@pytest.mark.parametrize(
    ("seats", "code", "field"),
    [
        ([{"player": "a", "stack": 5000}, {"player": "a", "stack": 6000}], "bad_record", "0.stack"),
        ([{"player": "a"}] * 3, "invalid_bet", "0.player"),
        ([{"player": "a", "stack": 1500}, {"player": "a"}], "insufficient_chips", "1.bet"),
        ([{"player": "fan", "behind": [FAN]}], "invalid_bet", "0.behind.0"),
        ([{"behind": [FAN]}, {"behind": [FAN]}], "invalid_bet", "1.behind.0"),
        ([{"behind": [{"bet": 500}] * 2}] * 2, "invalid_bet", "1.behind.1"),
        ([{"surrender": True}], "illegal_action", "0.surrender"),
        ([{"behind": [FAN | {"net": 600}]}], "wrong_result", "0.behind.0.net"),
    ],
)
def test_the_fault_is_named_with_its_field(seats, code, field, monkeypatch):
    monkeypatch.setattr(replaying, "MAX_BACKERS", 3)
    with pytest.raises(Refusal, match=f"^seats.{field}: ") as refused:
        check_round(record_with(*seats), SHOE)
    assert refused.value.code == code


def test_in_format_1_a_name_that_comes_twice_shares_no_stack():
    twice = [{"player": "a", "stack": 1000}] * 2
    assert check_round(record_with(*twice, rules={}), SHOE).stacks == (2000, 2000)
