"""This node's replica of a table, which follows its commits in order, whichever nodes make them.

`state` is always what this node's connections have been shown. It moves by one commit at a time.
When the commits that it hears do not lead to what the store holds, it resyncs, and they get a
snapshot.
"""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from holecard.node.services import Services
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData, version_of
from holecard.node.storage.formats import Committed
from holecard.node.storage.keys import TableKeys
from holecard.node.storage.shared_read import SharedRead
from holecard.node.storage.tables import RECENT_CHAT, read_chat
from holecard.node.tasks import TaskSet
from holecard.store.interface import Version
from holecard.table.holdings import Holdings
from holecard.table.names import with_person
from holecard.table.state import ChatLine, TableState
from holecard_protocol.refusals import Reason
from holecard_protocol.units import PlayerId, TableId

log = logging.getLogger(__name__)

_MAX_EARLY_COMMITS = 256


class Follower(Protocol):
    def on_commit(self, committed: Committed) -> None: ...

    def on_resync(self) -> None: ...


class Replica:
    __slots__ = (
        "_early", "_follower", "_latest", "_moved", "_passed", "_services", "_shared_read",
        "_tasks", "chat", "chat_authors", "holdings", "keys", "proposal", "state", "version",
    )  # fmt: skip

    def __init__(
        self, services: Services, table: TableId, follower: Follower, tasks: TaskSet
    ) -> None:
        self.keys = TableKeys(table)
        self.version: Version | None = None
        self.state: TableState | None = None
        """None before the first refresh, and for a table that does not exist."""
        self.holdings = Holdings()
        self.chat: list[ChatLine] = []
        self.chat_authors: dict[PlayerId, str] = {}
        self.proposal: tuple[Version, TableState, Holdings] | None = None
        """What this node is committing, and so need not decode."""
        self._services = services
        self._follower = follower
        self._tasks = tasks
        self._latest: deque[Version] = deque(maxlen=16)
        self._early: dict[Version, Committed] = {}
        """Commits that came before the one that they follow, by that one's version."""
        self._shared_read = SharedRead()
        self._passed: set[Version | None] | None = None
        """During a refresh, every version held since it began."""
        self._moved = asyncio.Event()

    def existing_state(self) -> TableState:
        if self.state is None:
            raise Reason.NO_SUCH_TABLE()
        return self.state

    def apply(self, committed: Committed) -> bool:
        """True if the replica has now passed that commit. Otherwise it will, or it will resync."""
        if committed.follows == self.version:
            self._take(committed)
            self._take_early_commits()
            return True
        if committed.version in self._latest:
            return True
        if len(self._early) < _MAX_EARLY_COMMITS:
            if not self._early:
                self._tasks.start(self.refresh())
            self._early[committed.follows] = committed
        return False

    async def refresh(self, *, waits_for_messages: bool = True) -> None:
        """Catches up with every commit acknowledged before this call. Callers share one read."""
        await self._shared_read.run(lambda: self._refresh(waits_for_messages))

    async def _refresh(self, waits_for_messages: bool) -> None:
        self._passed, strays = {self.version}, list(self._early)
        try:
            await self._catch_up(self._passed, waits_for_messages)
        finally:
            self._passed = None
        for follows in strays:
            self._early.pop(follows, None)

    async def _catch_up(self, passed: set[Version | None], waits_for_messages: bool) -> None:
        held = self.state
        (document,) = await self._services.store.read(self.keys.state)
        if (version := version_of(document)) in passed:
            return
        stored = formats.STATE.read(document)
        # A lower seq is a store that rolled back: no commits can lead there.
        if waits_for_messages and held and (stored is None or stored.seq >= held.seq):
            await self._wait_for_commits_to(version, passed)
        if version not in passed:
            await self._resync(passed)

    async def _wait_for_commits_to(
        self, version: Version | None, passed: set[Version | None]
    ) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._services.tuning.gap_seconds):
                while version not in passed:
                    self._moved.clear()
                    await self._moved.wait()

    async def _resync(self, passed: set[Version | None]) -> None:
        store = self._services.store
        document, *pages = await store.read(self.keys.state, *self.keys.all_holdings())
        try:
            chat = await read_chat(store, self.keys)
        except UnreadableData as error:
            log.error("%s: %s", self.keys.partition, error)
            chat = []
        if version_of(document) in passed:
            return
        state = formats.STATE.read(document)
        self.holdings = _with_pages(Holdings(), ((n, p.value) for n, p in enumerate(pages) if p))
        # Later lines are still to come, with their commits.
        last_at = state.chat_at if state else 0
        self._keep_chat([line for line in chat if not last_at or line.at <= last_at])
        self._latest.clear()
        self._move(version_of(document), state)
        self._follower.on_resync()
        self._take_early_commits()

    def _take(self, committed: Committed) -> None:
        if self.proposal and self.proposal[0] == committed.version:
            version, state, self.holdings = self.proposal
            self._move(version, state)
        elif committed.state:
            state = formats.STATE.decode(committed.state)
            if committed.holdings:
                self.holdings = _with_pages(self.holdings, committed.holdings)
            self._move(committed.version, state)
        else:
            self._move(None, None)
        if committed.said or committed.deleted:
            lines = *self.chat, *(new for new in committed.said if new not in self.chat)
            self._keep_chat([line for line in lines if line.id not in committed.deleted])
        for author in committed.renamed:
            self._keep_chat([with_person(line, author) for line in self.chat])
        self._follower.on_commit(committed)

    def _take_early_commits(self) -> None:
        while self.version in self._early:
            self._take(self._early.pop(self.version))

    def _keep_chat(self, lines: list[ChatLine]) -> None:
        self.chat[:] = lines[-RECENT_CHAT:]
        self.chat_authors.clear()
        self.chat_authors.update((line.player.id, line.player.name) for line in self.chat)

    def _move(self, version: Version | None, state: TableState | None) -> None:
        self.version, self.state = version, state
        if version:
            self._latest.append(version)
        if self._passed is not None:
            self._passed.add(version)
            self._moved.set()


def _with_pages(holdings: Holdings, stored: Iterable[tuple[int, bytes]]) -> Holdings:
    return holdings.with_pages({number: formats.HOLDINGS.decode(page) for number, page in stored})
