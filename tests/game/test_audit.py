"""How far back an audit looks for the seed of a record that was saved without one."""

import pytest

from holecard.game.audit import REACH, Entry, audit
from holecard_protocol.records import RoundRecord
from tests.support.dealing import stored_shoe


@pytest.mark.parametrize(
    ("shoes_between", "status"), [(2 * REACH - 1, "verified"), (2 * REACH, "pending")]
)
def test_an_old_seed_is_forgotten_so_that_memory_stays_bounded(shoes_between, status):
    first, *others = (stored_shoe(n, preset="online")[0] for n in range(1 + shoes_between))
    unseeded = first | {"shoe": first["shoe"] | {"seed": None}}
    records = map(RoundRecord.model_validate, [first, *others, unseeded])
    *_, last = audit(Entry(line, record) for line, record in enumerate(records, 1))
    assert last.status == status
