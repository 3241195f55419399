"""The sentences that a server refuses with."""

from string import Formatter

import pytest

from holecard_protocol.errors import ErrorCode
from holecard_protocol.refusals import Reason


def test_no_reason_is_an_alias_of_another():
    assert [reason.name for reason in Reason] == list(Reason.__members__)


@pytest.mark.parametrize("reason", Reason, ids=lambda reason: reason.name)
def test_a_refusal_carries_its_reason_and_the_values_in_its_sentence(reason):
    _, sentence = reason.value
    params = {name: 1250 for _, name, _, _ in Formatter().parse(sentence) if name}
    refusal = reason(**params)
    assert (refusal.reason, refusal.params) == (reason.name.lower(), params)
    assert isinstance(refusal.code, ErrorCode)
    assert refusal.message.endswith(".")
    assert "{" not in refusal.message


def test_an_amount_is_told_in_dollars():
    refusal = Reason.STACK_UNDER_MINIMUM(stack=150, least=100_000)
    assert "$1.50 does not cover the minimum bet of $1,000" in refusal.message
