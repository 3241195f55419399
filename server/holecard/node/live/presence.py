"""Who is at a table, over all nodes. It lives beside the state, and outside `seq`."""

from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace

from holecard.node import keys
from holecard.node.codec import Reader, UnreadableData, encode
from holecard.node.live.notices import Attendance, Present
from holecard.node.live.watchers import Watchers
from holecard.node.services import Services
from holecard.store.interface import Commit, Document, Put
from holecard.table.clocks import SECOND
from holecard.table.door import expected
from holecard.table.state import TableState
from holecard_protocol.units import Millis, PlayerId, TableId
from holecard_protocol.views import AudienceView, Player

RENEWAL: Millis = 30 * SECOND

_LIFE: Millis = 3 * RENEWAL
_MAX_NAMED = 200
_MAX_SHOWN = 50
_MAX_SCREENS = 20

_read_present: Reader[Present] = Reader(Present, "A table's audience")


def attendance_in(document: Document | None, now: Millis) -> dict[str, Attendance]:
    try:
        by_node = _read_present(document.value).by_node if document else {}
    except UnreadableData:
        # It is derived, and rebuilt within one renewal.
        return {}
    return {node: part for node, part in by_node.items() if part.until > now}


def audience_size(by_node: dict[str, Attendance]) -> int:
    """For the lobby, which does not hold the table's state."""
    return sum(part.standing for part in by_node.values())


class Presence:
    def __init__(
        self,
        services: Services,
        table: TableId,
        node: str,
        watchers: Watchers,
        on_heard: Callable[[], None],
    ) -> None:
        self.people: dict[PlayerId, str] = {}
        """Everyone who has a role here, and as many others as fit. Set by `recount`."""
        self.screens: dict[PlayerId, str] = {}
        self._services = services
        self._table = table
        self._node = node
        self._watchers = watchers
        self._on_heard = on_heard
        self._elsewhere: dict[str, Attendance] = {}
        self._own = self._reported = Attendance(0, {}, 0, 0)

    async def load(self) -> None:
        (document,) = await self._services.store.read(keys.presence(self._table))
        self.hear(Present(attendance_in(document, self._services.clock.now())))

    def hear(self, notice: Present) -> None:
        self._elsewhere = {n: part for n, part in notice.by_node.items() if n != self._node}
        self._on_heard()

    def recount(self, state: TableState) -> AudienceView:
        now, here = self._services.clock.now(), self._watchers.names
        seated = [seat.player.id for _, seat in state.occupied() if not seat.bot]
        with_a_role = (*seated, *expected(state), state.room.owner or "")
        named = dict(islice(here.items(), _MAX_NAMED))
        named.update((player, here[player]) for player in with_a_role if player in here)
        standing = len(here) - sum(player in here for player in seated)
        screens = dict(islice(self._watchers.screens.values(), _MAX_SCREENS))
        self._own = Attendance(now + _LIFE, named, len(here) - len(named), standing, screens)

        self._elsewhere = {node: part for node, part in self._elsewhere.items() if part.until > now}
        parts = [*self._elsewhere.values(), self._own]
        self.people = {player: name for part in parts for player, name in part.named.items()}
        shown = (screen for part in parts for screen in part.screens.items())
        self.screens = {player: name for player, name in shown if player not in self.people}
        watching = [player for player in self.people if player not in seated]
        return AudienceView(
            count=len(watching) + sum(part.unnamed for part in parts),
            watchers=[Player(id=id, name=self.people[id]) for id in watching[:_MAX_SHOWN]],
            away=[player for player in seated if player not in self.people],
            screens=[Player(id=id, name=name) for id, name in self.screens.items()][:_MAX_SCREENS],
        )

    def is_stale(self) -> bool:
        now = self._services.clock.now()
        return self._is_report_due() or any(part.until <= now for part in self._elsewhere.values())

    def _is_report_due(self) -> bool:
        own, reported = self._own, self._reported
        if own is not reported and replace(own, until=reported.until) != reported:
            return True
        return not own.is_empty and self._services.clock.now() >= reported.until - _LIFE + RENEWAL

    async def report(self) -> None:
        """Tells the other nodes what the last `recount` found here."""
        store, key = self._services.store, keys.presence(self._table)
        while self._is_report_due():
            own = self._own
            (document,) = await store.read(key)
            by_node = attendance_in(document, self._services.clock.now())
            by_node.pop(self._node, None)
            stored = encode(Present(by_node if own.is_empty else {**by_node, self._node: own}))
            commit = Commit(
                expect=[(key, document.version if document else None)],
                puts=[Put(key, self._services.new_version(), stored, _LIFE)],
                publishes=[(keys.channel(self._table), stored)],
            )
            if await store.commit(commit):
                self._reported = own
                return
