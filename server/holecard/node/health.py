"""Notices outages: of the store, of this process, and of the other nodes."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable

from holecard.node.services import Services
from holecard.node.storage import keys
from holecard.store.interface import Commit, StoreUnavailable
from holecard_protocol.units import Millis

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.5
PEER_SILENCE_SECONDS = 2.5
_STALL_SECONDS = 2


class Health:
    def __init__(self, services: Services) -> None:
        self.node = services.new_version()
        self.peers: dict[str, float] = {}
        """The other nodes, and when each was last heard."""
        self.is_alone = False
        """No other node has been heard since the start, though one would have been by now."""
        self.store_answers = True
        self.has_read_until = 0.0
        """Every unread command arrived after this. It lags, so a freeze's backlog counts as old."""
        self.on_outage: Callable[[], None] = lambda: None
        self.on_store_status: Callable[[], None] = lambda: None
        self._services = services
        self._time = asyncio.get_running_loop().time
        self._beats: deque[float] = deque(maxlen=8)
        self._outage_ended_at: Millis = 0
        self._beats_until_alone = int(PEER_SILENCE_SECONDS / HEARTBEAT_SECONDS)

    @property
    def outage_at(self) -> Millis:
        """A clock that started before this time has run while someone could not play."""
        return self._outage_ended_at if self.store_answers else self._services.clock.now()

    async def start(self) -> None:
        await self._services.store.subscribe(keys.NODES, self)
        self._outage_ended_at = self._services.clock.now()
        await self.beat()

    async def beat(self) -> None:
        now, beats = self._time(), self._beats
        has_stalled = beats and now - beats[-1] > _STALL_SECONDS
        silent = [peer for peer, at in self.peers.items() if now - at > PEER_SILENCE_SECONDS]
        for peer in silent:
            del self.peers[peer]
        if has_stalled or silent:
            self.on_gap()
        beats.append(now)
        self._beats_until_alone -= 1
        self.is_alone |= self._beats_until_alone == 0
        self.has_read_until = beats[0]
        self._greet_peers()

    async def hear_from_peers(self) -> None:
        """Returns once each other node has been heard again, or counts as an outage."""
        began = self._time()
        while any(at <= began for at in self.peers.values()):  # noqa: ASYNC110
            await asyncio.sleep(HEARTBEAT_SECONDS / 5)

    async def check_store(self) -> bool:
        began, fault = self._time(), None
        try:
            await self._services.store.ping()
        except StoreUnavailable as error:
            fault = error
        has_changed, self.store_answers = self.store_answers != (fault is None), fault is None
        if has_changed and fault:
            log.warning("The store is away: %s", fault)
        elif has_changed:
            log.info("The store is back")
        if has_changed:
            self.on_store_status()
        if self.store_answers and (has_changed or self._time() - began > _STALL_SECONDS):
            self.on_gap()
        return self.store_answers

    def on_message(self, message: bytes) -> None:
        if (peer := message.decode()) != self.node:
            if peer not in self.peers:
                self._greet_peers()
            self.peers[peer] = self._time()
            self.is_alone, self._beats_until_alone = False, 0

    def on_gap(self) -> None:
        self._outage_ended_at = self._services.clock.now()
        self.on_outage()

    def _greet_peers(self) -> None:
        self._services.store.submit(Commit(keys.NODES, message=self.node.encode()), lambda _: None)
