"""Keeps a table's audience counted as people come and go, and tells the watchers."""

import asyncio

from holecard.node.chores import Chores
from holecard.node.codec import to_frame
from holecard.node.live.absences import Absences
from holecard.node.live.feed import Feed
from holecard.node.live.presence import Presence
from holecard.node.live.watchers import Watchers
from holecard.node.services import Services
from holecard.table.signals import RollCall
from holecard.table.state import TableState
from holecard_protocol.messages import Audience
from holecard_protocol.units import TableId
from holecard_protocol.views import AudienceView

_DELAY_SECONDS = 0.2
_DELAY_SECONDS_A_WATCHER = 0.001


class Headcount:
    def __init__(
        self,
        services: Services,
        table: TableId,
        node: str,
        feed: Feed,
        watchers: Watchers,
        chores: Chores,
    ) -> None:
        self.presence = Presence(services, table, node, watchers, self.take_soon)
        self._clock = services.clock
        self._feed = feed
        self._watchers = watchers
        self._chores = chores
        self._absences = Absences()
        self._announced = AudienceView(count=0, watchers=[], away=[])
        self._is_pending = False

    def take_soon(self) -> None:
        """A crowd that comes or goes is counted once, and the larger it is the less often."""
        if not self._is_pending:
            self._is_pending = True
            self._chores.start(self._take_later())

    def needs_check(self) -> bool:
        return self._absences.are_pending or self.presence.is_stale()

    async def take_if_stale(self) -> None:
        if self.presence.is_stale():
            await self._take()

    def roll_call(self, state: TableState) -> RollCall | None:
        return self._absences.roll_call(state, self.presence.people, self._clock.now())

    async def _take_later(self) -> None:
        await asyncio.sleep(_DELAY_SECONDS + _DELAY_SECONDS_A_WATCHER * len(self._watchers))
        self._is_pending = False
        await self._take()

    async def _take(self) -> None:
        state = self._feed.existing_state()
        audience = self.presence.recount(state)
        self._absences.note(state, self.presence.people, self._clock.now())
        if audience != self._announced:
            self._announced = audience
            self._watchers.broadcast(to_frame(Audience(table=state.id, **dict(audience))))
        await self.presence.report()
