"""Bugs to plant in the server, to show that the fault tests would catch them."""

from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

from msgspec.structs import replace

from holecard.node import dispatch
from holecard.node.live import writer
from holecard.node.live.feed import Feed
from holecard.node.live.table import LiveTable
from holecard.node.receipts import Receipt
from holecard.node.sweeper import Sweeper
from holecard.store.interface import Commit, StoreUnavailable
from holecard_protocol.errors import ErrorCode, Refusal

_real_commit = writer.Writer._commit


class Bug(NamedTuple):
    plant: Callable
    """Gives the context manager within which the server has the bug."""
    shows_as: str
    mode: str = "faults"


def _replacing(owner, name, substitute):
    return lambda: patch.object(owner, name, substitute)


def _committing(substitute):
    return _replacing(writer.Writer, "_commit", substitute)


async def _do_nothing(*_):
    pass


async def _without_comparing(self, commit, step, receipt):
    return await _real_commit(self, replace(commit, expect=()), step, receipt)


async def _broadcasting_first(self, commit, step, receipt):
    self._feed.hear(step)
    return await _real_commit(self, commit, step, receipt)


async def _with_wallets_apart(self, commit, step, receipt):
    wallets = [put for put in commit.puts if put.key.endswith(":wallet")]
    rest = replace(commit, puts=[put for put in commit.puts if put not in wallets])
    if (stored := await _real_commit(self, rest, step, receipt)) and wallets:
        await self._services.store.commit(Commit(puts=wallets))
    return stored


async def _forgetting_leavers(self, commit, step, receipt):
    puts = [put for put in commit.puts if not put.key.endswith(":departed")]
    return await _real_commit(self, replace(commit, puts=puts), step, receipt)


async def _forgetting_the_lobby(self, commit, step, receipt):
    return await _real_commit(self, replace(commit, listings=()), step, receipt)


async def _hoping_for_the_best(self, commit, step, receipt):
    try:
        return await _real_commit(self, commit, step, receipt)
    except StoreUnavailable:
        return True


async def _not_waiting_for_the_broadcast(self, commit, step, receipt):
    return await self._services.store.commit(receipt.added_to(commit) if receipt else commit)


def _as_a_plain_refusal(command, error, real=dispatch._as_refusal):
    if isinstance(error, StoreUnavailable) and command.type not in ("hello", "join"):
        return Refusal(ErrorCode.ILLEGAL_ACTION, "Nothing was changed.")
    return real(command, error)


def _taking_any_step(self, step):
    if not self.has_passed(step.version):
        self._take(step)


BUGS = {
    "no receipt": Bug(_replacing(Receipt, "added_to", lambda _, commit: commit), "twice"),
    "no compare-and-set": Bug(_committing(_without_comparing), "fork"),
    "broadcast before commit": Bug(_committing(_broadcasting_first), "false view"),
    "wallet written apart from its table": Bug(_committing(_with_wallets_apart), "chips"),
    "a leaver's chips not kept": Bug(_committing(_forgetting_leavers), "chips"),
    "lobby not kept": Bug(_committing(_forgetting_the_lobby), "lobby"),
    "ok for an unanswered commit": Bug(_committing(_hoping_for_the_best), "lost"),
    "ok before the broadcast": Bug(
        _committing(_not_waiting_for_the_broadcast), "ok before its update", "calm"
    ),
    "refusal for an unanswered commit": Bug(
        _replacing(dispatch, "_as_refusal", _as_a_plain_refusal), "refused but done"
    ),
    "updates taken in any order": Bug(_replacing(Feed, "hear", _taking_any_step), "out of order"),
    "no periodic check": Bug(_replacing(LiveTable, "check", _do_nothing), "stale view"),
    "no sweep for overdue tables": Bug(_replacing(Sweeper, "sweep", _do_nothing), "stuck round"),
    "a conflict taken for a gap": Bug(
        _replacing(Feed, "_wait_for_steps_to", _do_nothing), "disturbed", "calm"
    ),
}
