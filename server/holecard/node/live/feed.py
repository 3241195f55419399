"""Follows a table through its versions, in order, whichever nodes commit them.

`state` is always what this node's watchers have been shown. It moves by one published step at a
time, or, when the steps do not lead to what the store holds, by a jump that they get as a snapshot.
"""

import asyncio
import contextlib
from collections import deque
from typing import Protocol

from holecard.node import keys
from holecard.node.chores import Chores
from holecard.node.live.notices import Step, read_state
from holecard.node.services import Services
from holecard.store.interface import Document, Version
from holecard.table.state import TableState
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import TableId

_MAX_EARLY_STEPS = 256


def no_such_table() -> Refusal:
    return Refusal(
        ErrorCode.NO_SUCH_TABLE,
        "There is no table with that code. Check it, or ask the host: the room may have ended.",
    )


class Follower(Protocol):
    def on_step(self, step: Step) -> None: ...

    def on_jump(self) -> None: ...


class Feed:
    def __init__(
        self, services: Services, table: TableId, follower: Follower, chores: Chores
    ) -> None:
        self.version: Version | None = None
        self.state: TableState | None = None
        """None before the first refresh, and for a table that does not exist."""
        self._services = services
        self._key = keys.state(table)
        self._follower = follower
        self._chores = chores
        self._latest: deque[Version] = deque(maxlen=16)
        self._early: dict[Version, Step] = {}
        """Steps that came before the one that they follow, by that one's version."""
        self._proposal: tuple[Version, TableState] | None = None
        self._refreshing = asyncio.Lock()
        self._refreshes_begun = 0
        self._last_complete_refresh = 0
        self._passed: set[Version | None] | None = None
        """During a refresh, every version held since it began."""
        self._moved = asyncio.Event()

    def existing_state(self) -> TableState:
        if self.state is None:
            raise no_such_table()
        return self.state

    def propose(self, version: Version, state: TableState) -> None:
        """This node is committing that state, so its step need not be decoded."""
        self._proposal = version, state

    def hear(self, step: Step) -> None:
        if step.follows == self.version:
            self._take(step)
            self._take_early_steps()
        elif step.version not in self._latest and len(self._early) < _MAX_EARLY_STEPS:
            if not self._early:
                self._chores.start(self.refresh())
            self._early[step.follows] = step

    def has_passed(self, version: Version) -> bool:
        return version in self._latest

    async def refresh(self) -> None:
        """Catches up with every commit acknowledged before this call. Callers share one read."""
        begun_before_call = self._refreshes_begun
        async with self._refreshing:
            if self._last_complete_refresh > begun_before_call:
                return
            self._refreshes_begun += 1
            self._passed = {self.version}
            try:
                await self._catch_up(self._passed)
            finally:
                self._passed = None
            self._last_complete_refresh = self._refreshes_begun

    async def _catch_up(self, passed: set[Version | None]) -> None:
        held, strays = self.state, list(self._early)
        (document,) = await self._services.store.read(self._key)
        version = document.version if document else None
        if version not in passed:
            stored = read_state(document.value) if document else None
            # A lower seq is a store that rolled back: no steps can lead there.
            if held and (stored is None or stored.seq >= held.seq):
                await self._wait_for_steps_to(version, passed)
            if version not in passed:
                self._jump(document, stored)
        for follows in strays:
            self._early.pop(follows, None)

    async def _wait_for_steps_to(
        self, version: Version | None, passed: set[Version | None]
    ) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._services.tuning.gap_seconds):
                while version not in passed:
                    self._moved.clear()
                    await self._moved.wait()

    def _take(self, step: Step) -> None:
        if self._proposal and self._proposal[0] == step.version:
            self._move(step.version, self._proposal[1])
        elif step.state:
            self._move(step.version, read_state(step.state))
        else:
            self._move(None, None)
        self._follower.on_step(step)

    def _jump(self, document: Document | None, state: TableState | None) -> None:
        self._latest.clear()
        self._move(document.version if document else None, state)
        self._follower.on_jump()
        self._take_early_steps()

    def _take_early_steps(self) -> None:
        while self.version in self._early:
            self._take(self._early.pop(self.version))

    def _move(self, version: Version | None, state: TableState | None) -> None:
        self.version, self.state = version, state
        if version:
            self._latest.append(version)
        if self._passed is not None:
            self._passed.add(version)
            self._moved.set()
