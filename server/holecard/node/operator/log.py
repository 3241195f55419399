"""The log of what the operator has done."""

from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.formats import OperatorAct
from holecard.store.interface import Append, Commit, Store

ACTS_KEPT = 10_000


async def log_act(
    services: Services, action: str, subject: str | None = None, detail: str | None = None
) -> OperatorAct:
    act = OperatorAct(services.new_version(), services.clock.now(), action, subject, detail)
    line = Append(keys.OPERATOR_LOG, act.at, formats.OPERATOR_ACT.encode(act), ACTS_KEPT)
    await services.store.commit(Commit(keys.SITE, appends=[line]))
    return act


async def read_acts(store: Store) -> list[OperatorAct]:
    """The oldest first."""
    lines = await store.read_log(keys.OPERATOR_LOG, before=None, limit=ACTS_KEPT)
    return [*map(formats.OPERATOR_ACT.decode, reversed(lines))]
