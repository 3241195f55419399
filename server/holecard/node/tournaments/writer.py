"""Decides the commands that wait at one tournament, and stores them in one commit.

A commit rewrites the whole field, so a party that enters together must share its commits.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from msgspec.structs import replace

from holecard.node.storage.receipts import Outcome, Receipt, is_final
from holecard.node.tournaments.replica import TournamentReplica
from holecard.store.interface import Commit, Store
from holecard.tournament.progress import Moment
from holecard.tournament.state import Tournament
from holecard_protocol.errors import Refusal

_MOST_IN_A_COMMIT = 64


@dataclass(eq=False)
class _Change:
    decide: Callable[[Tournament, Moment], Tournament]
    receipt: Receipt
    reply: Callable[[Tournament], bytes]
    result: bytes | Exception | None = None


class TournamentWriter:
    def __init__(
        self, store: Store, replica: TournamentReplica, stay_indexed: Callable[[], Awaitable[None]]
    ) -> None:
        self._store = store
        self._replica = replica
        self._stay_indexed = stay_indexed
        self._waiting: list[_Change] = []
        self._writing = asyncio.Lock()

    async def change(
        self,
        decide: Callable[[Tournament, Moment], Tournament],
        receipt: Receipt,
        reply: Callable[[Tournament], bytes],
    ) -> bytes:
        """Whoever gets the lock writes for those behind them too."""
        self._waiting.append(change := _Change(decide, receipt, reply))
        try:
            async with self._writing:
                while change.result is None:
                    await self._write(self._next_batch())
        finally:
            self._waiting.remove(change)
        if isinstance(change.result, Exception):
            raise change.result
        return change.result

    def _next_batch(self) -> list[_Change]:
        """A second copy of a command waits, and then finds the first one's receipt."""
        by_receipt: dict[str, _Change] = {}
        for change in self._waiting:
            if change.result is None and len(by_receipt) < _MOST_IN_A_COMMIT:
                by_receipt.setdefault(change.receipt.key, change)
        return [*by_receipt.values()]

    async def _write(self, batch: list[_Change]) -> None:
        """If another node was ahead, the changes stay without a result."""
        try:
            receipts = await self._store.read(*(change.receipt.key for change in batch))
            await self._replica.refresh()
            for change, document in zip(batch, receipts, strict=True):
                change.result = change.receipt.earlier_outcome(document)
            state, outcomes = self._decide([change for change in batch if change.result is None])
            if outcomes and await self._commit(state, outcomes):
                for change, outcome in outcomes.items():
                    change.result = outcome
        except Exception as error:
            for change in batch:
                change.result = change.result or error

    def _decide(self, batch: list[_Change]) -> tuple[Tournament, dict[_Change, Outcome]]:
        state, now = self._replica.state, asyncio.get_running_loop().time()
        outcomes: dict[_Change, Outcome] = {}
        for change in batch:
            try:
                change.receipt.check_age(now)
                state = change.decide(state, self._replica.moment())
                outcomes[change] = change.reply(state)
            except Exception as error:
                if isinstance(error, Refusal) and is_final(error):
                    outcomes[change] = error
                else:
                    change.result = error
        return state, outcomes

    async def _commit(self, state: Tournament, outcomes: dict[_Change, Outcome]) -> bool:
        commit = Commit(self._replica.keys.partition)
        if any(isinstance(outcome, bytes) for outcome in outcomes.values()):
            commit = self._replica.commit_of(state)
            if state.is_running:
                await self._stay_indexed()
        for change in outcomes:
            change.receipt.check_age(asyncio.get_running_loop().time())
        expect = [*commit.expect, *((c.receipt.key, c.receipt.replaces) for c in outcomes)]
        puts = [*commit.puts, *(c.receipt.put(outcome) for c, outcome in outcomes.items())]
        return await self._store.commit(replace(commit, expect=expect, puts=puts))
