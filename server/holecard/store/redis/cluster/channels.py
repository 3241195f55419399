"""A node's subscriptions, each kept on the primary that has its partition's slot."""

import asyncio
import logging
from dataclasses import dataclass
from functools import partial

from holecard.store.interface import Callback, Listener, StoreUnavailable, as_future
from holecard.store.redis import keys
from holecard.store.redis.cluster.primary import Primary
from holecard.store.redis.cluster.routing import Router

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class _Channel:
    name: str
    slot: int
    listener: Listener
    primary: Primary | None = None
    is_joining: bool = True


class Channels:
    def __init__(self, router: Router) -> None:
        self._router = router
        self._wanted: dict[str, _Channel] = {}
        router.on_layout = self._follow_moves

    async def subscribe(self, name: str, listener: Listener) -> None:
        channel = self._wanted[name] = _Channel(name, keys.slot_of(name), listener)
        try:
            await as_future(partial(self._router.send, channel.slot, partial(self._join, channel)))
        except (StoreUnavailable, asyncio.CancelledError):
            if self._wanted.get(name) is channel:
                self.unsubscribe(name)
            raise
        channel.is_joining = False

    def unsubscribe(self, name: str) -> None:
        if (channel := self._wanted.pop(name, None)) and channel.primary:
            channel.primary.subscriptions.unsubscribe(name)

    def _join(self, channel: _Channel, primary: Primary, done: Callback) -> None:
        if self._wanted.get(channel.name) is not channel:
            done(None)
            return
        if channel.primary not in (None, primary):
            channel.primary.subscriptions.unsubscribe(channel.name)
        channel.primary = primary
        joined = primary.subscriptions.join(channel.name, channel.listener)
        joined.add_done_callback(lambda _: done(joined.exception()))

    def _follow_moves(self) -> None:
        owners = self._router.owners
        for channel in [*self._wanted.values()]:
            if not (channel.is_joining or owners[channel.slot].subscriptions.has(channel.name)):
                channel.is_joining = True
                join, done = partial(self._join, channel), partial(self._on_moved, channel)
                self._router.send(channel.slot, join, done)

    def _on_moved(self, channel: _Channel, error: Exception | None) -> None:
        """After a failure, the next look at the layout tries again."""
        channel.is_joining = False
        if error is None and self._wanted.get(channel.name) is channel:
            try:
                channel.listener.on_gap()
            except Exception:
                logger.exception("A listener failed.")
