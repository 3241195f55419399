"""The one path that changes a table, for players, timers and bots alike.

    submit -> decide the waiting changes -> compare and set -> broadcast -> answer

It is plain calls and one callback. Only a conflict, or a move between partitions, starts a task.
"""

import time
from collections.abc import Awaitable, Callable
from functools import partial

from holecard.node.health import Health
from holecard.node.players.wallets import Loan
from holecard.node.services import Services
from holecard.node.storage import indexes
from holecard.node.storage.codec import version_of
from holecard.node.storage.formats import Committed, StateEncoder
from holecard.node.tables.batch import Batch, Change
from holecard.node.tables.replica import Replica
from holecard.node.tables.scheduler import Scheduler
from holecard.node.tasks import TaskSet
from holecard.store.interface import StoreUnavailable, Version, as_future
from holecard.table.draft import Context
from holecard.table.signals import Signal
from holecard.table.state import Person
from holecard.table.view import is_in_lobby
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Millis


class LoanChanged(Exception):
    """The bankroll moved after it was looked up. Nothing was changed."""


class Writer:
    __slots__ = (
        "_context", "_deliver", "_encoder", "_failed_at", "_health", "_indexed", "_replica",
        "_scheduler", "_services", "_tasks", "_time", "_waiting", "added_at", "is_busy",
    )  # fmt: skip

    def __init__(
        self,
        services: Services,
        health: Health,
        scheduler: Scheduler,
        replica: Replica,
        context: Context,
        deliver: Callable[[], Awaitable[None]],
        tasks: TaskSet,
    ) -> None:
        self.is_busy = False
        self.added_at = 0.0
        self._failed_at: Millis = 0
        """When the store last failed a commit to this table."""
        self._services = services
        self._health = health
        self._scheduler = scheduler
        self._replica = replica
        self._encoder = StateEncoder()
        self._context = context
        self._deliver = deliver
        self._tasks = tasks
        self._time = scheduler.time
        self._waiting: list[Change] = []
        self._indexed: tuple[Version, bool] | None = None

    def submit(self, change: Change) -> None:
        """`change.done` is called once it is stored and broadcast."""
        self._waiting.append(change)
        if not self.is_busy:
            self.is_busy = True
            self._scheduler.add(self)

    async def run(
        self, what: TableCommand | Signal, who: Person | None = None, loan: Loan | None = None
    ) -> None:
        """`submit`, for the node's own changes."""
        await as_future(lambda done: self.submit(Change(what, who, done, loan=loan)))

    def outage_at(self) -> Millis:
        return max(self._health.outage_at, self._failed_at)

    def decide(self) -> Batch | None:
        replica, waiting = self._replica, self._waiting
        state, holdings = replica.state, replica.holdings
        if replica.version is None or state is None:
            waiting.pop(0).done(Reason.NO_SUCH_TABLE())
            return None
        batch, context = Batch(replica.version, state, state, holdings, holdings), self._context
        context.now, context.outage_at = self._services.clock.now(), self.outage_at()
        while waiting and (not batch.changes or batch.takes(waiting[0])):
            change = waiting.pop(0)
            try:
                if change.receipt:
                    change.receipt.check_age(self._time())
                batch.add(change, context)
            except Exception as error:
                change.done(error)
        return batch

    def commit(self, batch: Batch | None) -> bool:
        if batch and self._needs_indexing(batch):
            self._go_on_after(batch, self._lower_index)
        elif batch and self._commit(batch):
            return True
        else:
            self._go_on()
        return False

    def _go_on(self) -> None:
        self.is_busy = bool(self._waiting)
        if self.is_busy:
            self._scheduler.add(self)

    def _needs_indexing(self, batch: Batch) -> bool:
        before, after = batch.before, batch.state
        if not (before.resting or before.dormant or batch.notable):
            return False
        is_listed = is_in_lobby(after)
        wakes = (before.resting and not after.resting) or (is_listed and not is_in_lobby(before))
        return wakes and self._indexed != (batch.follows, is_listed)

    def _commit(self, batch: Batch) -> bool:
        services, before, after = self._services, batch.before, batch.state
        if after is before and not batch.has_refusals:
            _answer(batch)
            return False
        try:
            version = services.new_version()
            commit, committed = batch.commit(
                self._replica.keys,
                version,
                self._encoder,
                services.tuning.history_rounds,
                publish=not self._health.is_alone,
            )
            self._replica.proposal = version, after, batch.holdings
            services.store.submit(
                commit, partial(self._on_stored, batch, committed, time.perf_counter())
            )
        except Exception as error:
            _answer(batch, error)
            return False
        return True

    def _on_stored(
        self, batch: Batch, committed: Committed | None, began: float, result: bool | Exception
    ) -> None:
        self._services.metrics.commit_seconds.observe(time.perf_counter() - began)
        if result is False:
            self._go_on_after(batch, self._sort_out_conflict)
            self._scheduler.on_stored()
            return
        try:
            if result is not True:
                self._fail(batch, result)
            elif committed and not self._replica.apply(committed):
                self._tasks.start(self._answer_after(batch, self._replica.refresh, is_needed=True))
            elif batch.state.outbox and batch.state.outbox[-1] not in batch.before.outbox:
                self._tasks.start(self._answer_after(batch, self._deliver, is_needed=False))
            else:
                _answer(batch)
        finally:
            self._go_on()
            self._scheduler.on_stored()

    async def _answer_after(
        self, batch: Batch, work: Callable[[], Awaitable[None]], *, is_needed: bool
    ) -> None:
        try:
            await work()
        except Exception as error:
            if is_needed:
                _answer(batch, error)
        _answer(batch)

    async def _lower_index(self, batch: Batch) -> None:
        await indexes.lower(self._services.store, batch.state, self._services.clock.now())
        self._indexed = batch.follows, is_in_lobby(batch.state)

    async def _sort_out_conflict(self, batch: Batch) -> None:
        """Another node was ahead, or another copy of a command, or a move of a bankroll."""
        self._services.metrics.conflicts.inc()
        store, now = self._services.store, self._time()
        keys = [part.key for c in batch.changes for part in (c.receipt, c.loan) if part]
        found = dict(zip(keys, await store.read(*keys), strict=True))
        ended: list[tuple[Change, bytes | Exception]] = []
        for change in batch.changes:
            change.give_up_at = change.give_up_at or now + self._services.tuning.contention_seconds
            receipt, loan = change.receipt, change.loan
            if receipt and (outcome := receipt.earlier_outcome(found[receipt.key])) is not None:
                ended.append((change, outcome))
            elif loan and version_of(found[loan.key]) != loan.version:
                ended.append((change, LoanChanged()))
            elif now > change.give_up_at:
                ended.append((change, StoreUnavailable("Other nodes kept winning the table")))
        # The other copy may have been stored only just now, and its update comes before the reply.
        if ended or self._replica.version == batch.follows:
            await self._replica.refresh()
        for change, result in ended:
            batch.changes.remove(change)
            change.done(result)

    def _go_on_after(self, batch: Batch, work: Callable[[Batch], Awaitable[None]]) -> None:
        """What is left of the batch is then decided again."""

        async def then_go_on() -> None:
            try:
                await work(batch)
            except Exception as error:
                self._fail(batch, error)
            self._waiting[:0] = batch.changes
            self._go_on()

        self._tasks.start(then_go_on())

    def _fail(self, batch: Batch, error: Exception) -> None:
        self._failed_at = self._services.clock.now()
        _answer(batch, error)


def _answer(batch: Batch, error: Exception | None = None) -> None:
    changes, batch.changes = batch.changes, []
    for change in changes:
        change.done(error or change.outcome)
