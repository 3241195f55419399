"""Bugs to plant in the server, to show that the fault tests would catch them."""

from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

from msgspec.structs import replace

from holecard.game.backing import follow
from holecard.node.players.wallets import Wallets
from holecard.node.requests import request
from holecard.node.storage import indexes
from holecard.node.storage.formats import Wallet
from holecard.node.tables.backers import Backers
from holecard.node.tables.batch import Batch
from holecard.node.tables.replica import Replica
from holecard.node.tables.sweeper import Sweeper
from holecard.node.tables.table import LiveTable
from holecard.node.tables.writer import Writer
from holecard.store.interface import StoreUnavailable
from holecard.table import backers, seating
from holecard.table.signals import Delivered
from holecard.table.state import Payout
from holecard.table.timeouts import expiry
from holecard_protocol.errors import ErrorCode, Refusal
from tests.faults.journal import JournalingStore


class Bug(NamedTuple):
    plant: Callable
    """Gives the context manager within which the server has the bug."""
    shows_as: str
    mode: str = "faults"


def replacing(owner, name, substitute):
    return lambda: patch.object(owner, name, substitute)


def _committing(spoil, real=JournalingStore.submit):
    return replacing(JournalingStore, "submit", lambda self, c, done: real(self, spoil(c), done))


def _not_writing(part):
    return _committing(lambda c: replace(c, puts=[p for p in c.puts if part not in p.key]))


def _not_comparing(part):
    return _committing(lambda c: replace(c, expect=[e for e in c.expect if part not in e[0]]))


def _without_listings(commit):
    return replace(commit, scores=[s for s in commit.scores if not s.key.endswith(":lobby")])


def _without_nights(commit):
    return replace(commit, appends=[a for a in commit.appends if not a.key.endswith(":nights")])


async def do_nothing(*_):
    pass


def _broadcasting_first(self, batch, real=Writer._commit):
    def commit_and_show(*arguments, real=Batch.commit, **options):
        commit, committed = real(*arguments, **options)
        if committed:
            self._replica.apply(committed)
        return commit, committed

    with patch.object(Batch, "commit", commit_and_show):
        return real(self, batch)


def _hoping_for_the_best(self, batch, committed, began, result, real=Writer._on_stored):
    real(self, batch, None if result is not True else committed, began, result is not False)


def _answering_first(self, batch, committed, began, result, real=Writer._on_stored):
    real(self, batch, None, began, result)
    if result is True and committed:
        self._replica.apply(committed)


def _as_a_plain_refusal(command, error, real=request._as_refusal):
    if isinstance(error, StoreUnavailable) and command.type not in ("hello", "join"):
        return Refusal(ErrorCode.ILLEGAL_ACTION, "Nothing was changed.")
    return real(command, error)


def _taking_any_commit(self, committed):
    if committed.version not in self._latest:
        self._take(committed)
    return True


async def _adding_every_payout(self, table, payout):
    wallet, version = await self._read(payout.player)
    amount = payout.amount + (0 if wallet.seated_at else wallet.bankroll)
    await self._save(payout.player, Wallet(amount, None, wallet.claim), version)


async def _emptying_the_outbox_first(self):
    if outbox := self.state.outbox:
        await self.writer.run(Delivered(outbox))
        for payout in outbox:
            await self._node.wallets.receive(self.id, payout)


async def _raising_without_a_rest(self, table, seen):
    async with self._tables.hold(table) as live:
        await live.do_what_is_due()
        await indexes.settle(self._services.store, table, seen, live.state)


def _paying_out_with_any_seat(draft, index, reason, real=seating._free):
    id = draft.seat(index).player
    real(draft, index, reason)
    if draft.state.house and (player := draft.state.players.get(id)):
        draft.keep(payout := Payout(id, player.claim, player.stack))
        draft.change(outbox=(*draft.state.outbox, payout))


def _sparing_the_loser(*arguments):
    followed = follow(*arguments)
    return followed._replace(net=max(0, followed.net))


def _telling_only_of_open_bets(self, player, real=Backers._frame_for):
    holding = self._replica.holdings.get(player)
    return None if holding and holding.behind and not holding.live_bet else real(self, player)


def _showing_the_first_holding(self, state, player, real=Backers.backing_of):
    return real(self, state, next(iter(self._replica.holdings), player))


BUGS = {
    "no receipt": Bug(_not_writing(":receipt:"), "twice"),
    "no compare-and-set": Bug(_not_comparing(":state"), "fork"),
    "broadcast before commit": Bug(replacing(Writer, "_commit", _broadcasting_first), "false view"),
    "a leaver's chips not kept": Bug(_not_writing(":departed"), "chips"),
    "lobby not kept": Bug(_committing(_without_listings), "lobby"),
    "ok for an unanswered commit": Bug(
        replacing(Writer, "_on_stored", _hoping_for_the_best), "lost"
    ),
    "ok before the broadcast": Bug(
        replacing(Writer, "_on_stored", _answering_first), "ok before its update", "calm"
    ),
    "refusal for an unanswered commit": Bug(
        replacing(request, "_as_refusal", _as_a_plain_refusal), "refused but done"
    ),
    "updates taken in any order": Bug(
        replacing(Replica, "apply", _taking_any_commit), "out of order"
    ),
    "no periodic check": Bug(replacing(LiveTable, "check", lambda _: None), "stale view"),
    "no sweep for overdue tables": Bug(replacing(Sweeper, "sweep", do_nothing), "stuck round"),
    "a wallet that takes a payout twice": Bug(
        replacing(Wallets, "receive", _adding_every_payout), "chips"
    ),
    "a claim that the table does not record": Bug(_not_writing(":claim:"), "chips"),
    "a raise without the resting commit": Bug(
        replacing(Sweeper, "_put_to_rest", _raising_without_a_rest), "deadline"
    ),
    "a bankroll that goes home with one of its seats": Bug(
        replacing(seating, "_free", _paying_out_with_any_seat), "chips"
    ),
    "only the first page of holdings kept": Bug(_not_writing(":departed:"), "chips"),
    "a night that is not kept": Bug(_committing(_without_nights), "nights", "calm"),
    "a seat that does not count its backers": Bug(
        replacing(backers, "_count", lambda *_: None), "backers"
    ),
    "a backer who never loses": Bug(
        replacing(backers, "follow", _sparing_the_loser), "false record"
    ),
    "a backer who is not told the result": Bug(
        replacing(Backers, "_frame_for", _telling_only_of_open_bets), "stale backing"
    ),
    "a backer who is shown another's chips": Bug(
        replacing(Backers, "backing_of", _showing_the_first_holding), "false backing"
    ),
}


def _erasing_with_a_full_outbox(self, real=LiveTable.do_what_is_due):
    is_over = self._services.clock.now() >= expiry(self.state)
    return self._erase() if is_over else real(self)


# These need a race that random play seldom brings about. The staged tests catch them.
STAGED_BUGS = {
    "a conflict taken for a gap": replacing(Replica, "_wait_for_commits_to", do_nothing),
    "an outbox emptied before its delivery": replacing(
        LiveTable, "_deliver", _emptying_the_outbox_first
    ),
    "a loan that is not checked again": _not_comparing(":claim:"),
    "a raise without compare-and-set": _committing(lambda c: replace(c, expect_scores=())),
    "a table erased with a full outbox": replacing(
        LiveTable, "do_what_is_due", _erasing_with_a_full_outbox
    ),
    "two copies in one commit": replacing(Batch, "takes", lambda *_: True),
}
