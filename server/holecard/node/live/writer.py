"""The commit path of players, timers and bots: queue, decide, compare and set, broadcast."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

from msgspec.structs import replace

from holecard.node.live.commits import Purse, decision_commit, erasure_commit, read_purse
from holecard.node.live.feed import Feed, no_such_table
from holecard.node.live.notices import Step
from holecard.node.receipts import AlreadyDone, Receipt, commit_once
from holecard.node.services import Services
from holecard.store.interface import Commit, StoreUnavailable
from holecard.table.decide import decide, react
from holecard.table.draft import Context, Draft
from holecard.table.signals import SeatNextInLine, Signal
from holecard.table.state import Person, TableState
from holecard.table.timeouts import expiry
from holecard_protocol import commands as cmd
from holecard_protocol.commands.base import TableCommand
from holecard_protocol.errors import Refusal
from holecard_protocol.units import PlayerId

_Decision: TypeAlias = Callable[[TableState, Context], Draft | None]


class Writer:
    def __init__(self, services: Services, feed: Feed, context: Callable[[], Context]) -> None:
        self._services = services
        self._feed = feed
        self._context = context
        self._queue = asyncio.Lock()
        self._time = asyncio.get_running_loop().time

    async def command(
        self,
        who: Person,
        command: TableCommand,
        receipt: Receipt | None,
        check: Callable[[], object] | None = None,
    ) -> None:
        """Returns once the change is stored and this node's watchers have been sent it.

        `check` may refuse each attempt, for a reason that is not in the table's state.
        """

        def decision(state: TableState, context: Context) -> Draft:
            draft = decide(state, who, command, context)
            if check:
                check()
            return draft

        wants_a_seat = who.id if type(command) in (cmd.Sit, cmd.JoinQueue) else None
        try:
            await self._run(decision, wants_a_seat, receipt)
        except AlreadyDone:
            await self._feed.refresh()
            raise

    async def signal(self, signal: Signal) -> None:
        wants_a_seat = signal.player if isinstance(signal, SeatNextInLine) else None
        await self._run(lambda state, context: react(state, signal, context), wants_a_seat, None)

    async def erase_if_expired(self) -> None:
        version, state = self._feed.version, self._feed.state
        if version and state and self._services.clock.now() >= expiry(state):
            await self._commit(*erasure_commit(self._services, version, state), None)

    async def _run(
        self, decision: _Decision, wants_a_seat: PlayerId | None, receipt: Receipt | None
    ) -> None:
        give_up_at = self._time() + self._services.tuning.contention_seconds
        known_current = False
        while self._time() < give_up_at:
            try:
                async with self._queue:
                    tried_on = self._feed.version
                    if await self._attempt(decision, wants_a_seat, receipt):
                        return
            except Refusal:
                # Another node may be ahead, and on its state the command may be fine.
                if known_current:
                    raise
            else:
                self._services.metrics.conflicts.inc()
                if self._feed.version != tried_on:
                    continue
            await self._feed.refresh()
            known_current = True
        raise StoreUnavailable("Other nodes kept winning the table")

    async def _attempt(
        self, decision: _Decision, wants_a_seat: PlayerId | None, receipt: Receipt | None
    ) -> bool:
        version, state = self._feed.version, self._feed.state
        if version is None or state is None:
            raise no_such_table()
        purse: Purse | None = None
        if wants_a_seat:
            purse = await read_purse(self._services.store, state, wants_a_seat)
        context = self._context()
        context.purse = purse.chips if purse else None
        draft = decision(state, context)
        if draft is None:
            return True
        commit, step = await decision_commit(self._services, version, state, draft, purse)
        self._feed.propose(step.version, draft.state)
        return await self._commit(commit, step, receipt)

    async def _commit(self, commit: Commit, step: Step, receipt: Receipt | None) -> bool:
        began, commit = self._time(), replace(commit, echo=False)
        stored = await commit_once(self._services.store, commit, receipt)
        self._services.metrics.commit_seconds.observe(self._time() - began)
        if stored:
            self._feed.hear(step)
            if not self._feed.has_passed(step.version):
                await self._feed.refresh()
        return stored
