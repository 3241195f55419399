"""A node: its parts, and the chores that keep them in step with the store."""

import asyncio
import logging
from collections import deque

from holecard.node.chores import Chores
from holecard.node.codec import to_frame
from holecard.node.house import House
from holecard.node.lobby import Lobby
from holecard.node.services import Services
from holecard.node.sessions import Sessions
from holecard.node.sweeper import Sweeper
from holecard.node.tables import Tables
from holecard.node.visitor import Visitor
from holecard.store.interface import Commit, Put, StoreUnavailable
from holecard_protocol.errors import Refusal
from holecard_protocol.messages import StoreStatus

log = logging.getLogger(__name__)

_PULSE_SECONDS = 1


class Node:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.chores = Chores()
        self.sessions = Sessions(services)
        self.tables = Tables(services)
        self.lobby = Lobby(services)
        self.house = House(services, self.tables)
        self._sweeper = Sweeper(services, self.tables, self.chores)
        self._visitors: dict[Visitor, None] = {}
        self._store_answers = True
        self._awake_at: deque[float] = deque(maxlen=4)

    @property
    def has_read_until(self) -> float:
        """All that reached its sockets before this time has been read.

        It lags by a few seconds, so just after a freeze it is still a time before the freeze.
        """
        return self._awake_at[0]

    async def start(self) -> None:
        tuning = self.services.tuning
        new = Put("store-id", self.services.new_version(), self.services.random_bytes(8))
        await self.services.store.commit(Commit(expect=[(new.key, None)], puts=[new]))
        (document,) = await self.services.store.read(new.key)
        self.store_id = (document or new).value.hex()
        await self.house.supply()
        await self._note_awake()
        self.chores.repeat(_PULSE_SECONDS, self._note_awake)
        for chore in (
            self.is_healthy,
            self._sweeper.sweep,
            self.house.supply,
            self.lobby.send_changes,
        ):
            self.chores.repeat(tuning.poll_seconds, chore)
        self.chores.repeat(0, self.tables.check_all)

    async def close(self) -> None:
        """May be repeated. The store stays open: it belongs to whoever opened it."""
        await self.chores.close()
        await self.tables.close()
        await self.services.advisor.close()

    def admit(self, visitor: Visitor) -> None:
        self._visitors[visitor] = None
        self.services.metrics.connections.inc()

    def dismiss(self, visitor: Visitor) -> None:
        del self._visitors[visitor]
        self.services.metrics.connections.dec()
        self.lobby.unwatch(visitor)
        visitor.stop_watching()

    async def knows_token(self, token: str) -> bool:
        try:
            await self.sessions.resume(token, None)
        except Refusal:
            return False
        return True

    async def is_healthy(self) -> bool:
        try:
            await self.services.store.ping()
        except StoreUnavailable as error:
            self._note_store(answers=False, why=str(error))
        else:
            self._note_store(answers=True)
        return self._store_answers

    async def _note_awake(self) -> None:
        self._awake_at.append(asyncio.get_running_loop().time())

    def _note_store(self, *, answers: bool, why: str = "") -> None:
        if answers == self._store_answers:
            return
        self._store_answers = answers
        if answers:
            log.info("The store is back")
        else:
            log.warning("The store is away: %s", why)
        frame = to_frame(StoreStatus(available=answers))
        for visitor in self._visitors:
            if visitor.session:
                visitor.send(frame)
