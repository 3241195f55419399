"""A recall tells every node to read a player, a table or the announcement again, as after a ban.

A message can be lost, and on SQLite the operator's tool cannot send one. So recalls are stored, in
order, and each node also looks for new ones every second.
"""

import asyncio

from holecard.node.operator.announcements import Announcements
from holecard.node.players.devices import Devices
from holecard.node.services import Services
from holecard.node.storage import keys
from holecard.node.storage.codec import UnreadableData, version_of
from holecard.node.tables.registry import Tables
from holecard.node.tasks import TaskSet, log_failure
from holecard.store.interface import Commit, Document, Put, Score
from holecard.table.timeouts import DAY
from holecard_protocol.errors import Refusal
from holecard_protocol.units import PlayerId, TableId

_READ_AT_ONCE = 100


class Recalls:
    def __init__(
        self,
        services: Services,
        tasks: TaskSet,
        devices: Devices,
        tables: Tables,
        announcements: Announcements,
    ) -> None:
        self.followed = 0
        """The number of the last one that this node has begun to act on."""
        self._done = 0
        self._services = services
        self._tasks = tasks
        self._devices = devices
        self._tables = tables
        self._announcements = announcements
        self._following = asyncio.Lock()

    async def start(self) -> None:
        await self._services.store.subscribe(keys.RECALLS, self)
        self._done = _number_of(*await self._services.store.read(keys.LATEST_RECALL))

    async def recall_player(self, player: PlayerId) -> None:
        await self._add(f"player:{player}")

    async def recall_table(self, table: TableId) -> None:
        await self._add(f"table:{table}")

    async def recall_announcement(self) -> None:
        await self._add("announcement")

    async def follow(self) -> None:
        store = self._services.store
        async with self._following:
            latest = _number_of(*await store.read(keys.LATEST_RECALL))
            while self._done < latest and (
                entries := await store.read_index(
                    keys.RECALL_INDEX, self._done + 1, latest, _READ_AT_ONCE
                )
            ):
                for self.followed, subject in entries:
                    try:
                        await self._act_on(subject)
                    except (Refusal, UnreadableData) as error:
                        log_failure(error)  # It must not hold up those that come after it.
                    self._done = self.followed

    def on_message(self, message: bytes) -> None:
        self._tasks.start(self.follow())

    def on_gap(self) -> None:
        """The next look finds what was missed."""

    async def _act_on(self, subject: str) -> None:
        kind, _, id = subject.partition(":")
        if kind == "player":
            await self._devices.recall(id)
        elif kind == "table":
            await self._tables.recall(id)
        elif kind == "announcement":
            await self._announcements.reload()

    async def _add(self, subject: str) -> None:
        services, store = self._services, self._services.store
        while True:
            (latest,) = await store.read(keys.LATEST_RECALL)
            # Like a time, so that it still rises after the store has rolled back.
            number = max(_number_of(latest) + 1, services.clock.now())
            old = await store.read_index(keys.RECALL_INDEX, 0, number - DAY, _READ_AT_ONCE)
            scores = [Score(keys.RECALL_INDEX, entry.member, None) for entry in old]
            commit = Commit(
                keys.RECALLS,
                [(keys.LATEST_RECALL, version_of(latest))],
                [Put(keys.LATEST_RECALL, services.new_version(), b"%d" % number)],
                message=b"new",
                scores=[*scores, Score(keys.RECALL_INDEX, subject, number)],
            )
            if await store.commit(commit):
                break
        if self._devices.sessions:
            self._tasks.start(self.follow())


def _number_of(document: Document | None) -> int:
    return int(document.value) if document else 0
