"""Who is connected to a table, over all nodes. It lives beside the state, and outside `seq`."""

import asyncio
from collections import ChainMap
from itertools import chain, islice

from msgspec.structs import replace

from holecard import wire
from holecard.node.health import Health
from holecard.node.services import Services
from holecard.node.storage import formats
from holecard.node.storage.codec import version_of
from holecard.node.storage.formats import Attendance, Attendances
from holecard.node.storage.tables import attendance_in
from holecard.node.tables.connections import Connections
from holecard.node.tables.replica import Replica
from holecard.node.tasks import TaskSet
from holecard.store.interface import Commit, Put
from holecard.table.admission import expected
from holecard.table.clocks import MINUTE, SECOND
from holecard.table.signals import Absences
from holecard.table.state import TableState
from holecard_protocol.units import Millis, PlayerId

# Long enough for a reload, a tunnel or a glance at another app.
ABSENT_AFTER: Millis = MINUTE

_RENEWAL: Millis = MINUTE
_LIFE: Millis = _RENEWAL + 30 * SECOND
_WATCHERS_SHOWN = 50
_SCREENS_SHOWN = 20
_DELAY_SECONDS = 0.2
_DELAY_SECONDS_A_CONNECTION = 0.001
_NOBODY = Attendance(0, {}, {}, (), 0)


class Presence:
    def __init__(
        self,
        services: Services,
        health: Health,
        replica: Replica,
        here: Connections,
        tasks: TaskSet,
    ) -> None:
        self.people_elsewhere: dict[PlayerId, str] = {}
        self.people = ChainMap(here.people, self.people_elsewhere)
        self.screens = ChainMap(here.screens, {})
        self._services = services
        self._health = health
        self._replica = replica
        self._here = here
        self._tasks = tasks
        self._heard: dict[str, Attendance] = {}
        self._elsewhere: list[Attendance] = []
        """What was heard from nodes that are still running."""
        self._reported = _NOBODY
        self._announced: wire.Audience | None = None
        self._gone_since: dict[PlayerId, Millis] = {}
        self._is_update_pending = False

    async def load(self) -> None:
        (document,) = await self._services.store.read(self._replica.keys.attendance)
        self.apply(attendance_in(document, self._services.clock.now()))

    def apply(self, by_node: dict[str, Attendance]) -> None:
        self._heard = by_node
        self._elsewhere = self._of_live_nodes()
        self.people_elsewhere.clear()
        self.screens.maps[1] = {}
        for part in self._elsewhere:
            self.people_elsewhere.update(part.people)
            self.screens.maps[1].update(part.screens)
        self.update_soon()

    def update_soon(self) -> None:
        """A crowd that comes or goes is counted once, and the larger it is the less often."""
        if not self._is_update_pending:
            self._is_update_pending = True
            self._tasks.start(self._update_later())

    def check(self) -> None:
        """Drops the reports of nodes that have stopped, and renews this node's own."""
        is_old = self._services.clock.now() >= self._reported.until - _LIFE + _RENEWAL
        has_reported = bool(self._reported.people or self._reported.screens)
        if (self._health.peers or self._elsewhere) and self._of_live_nodes() != self._elsewhere:
            self.apply(self._heard)
        elif is_old and (self._here.players or has_reported):
            self.update_soon()

    def for_snapshot(self, state: TableState) -> wire.AudienceView:
        # If this is newer than the last broadcast, the next one must not be skipped as a repeat.
        audience = self._audience(state)
        if self._announced != _as_message(state, audience):
            self._announced = None
        return audience

    def absences(self, state: TableState) -> Absences | None:
        """None where they could change nothing."""
        room = state.room
        has_its_owner = room.host and room.host.id == room.owner and not room.former_owner
        if has_its_owner and room.owner in self._here.people and not state.queue:
            self._gone_since = {}
            return None
        now = self._services.clock.now()
        self._note_who_is_gone(state)
        absent = [gone for gone, since in self._gone_since.items() if now - since >= ABSENT_AFTER]
        awaits_owner = room.former_owner or (room.host and room.host.id != room.owner)
        is_owner_back = awaits_owner and (room.owner in self.people or room.owner in self.screens)
        return Absences(frozenset(absent)) if absent or is_owner_back else None

    def _note_who_is_gone(self, state: TableState) -> None:
        now, host = self._services.clock.now(), state.room.host
        gone = [player for player in expected(state) if player not in self.people]
        if host and host.id in self.screens and host.id in gone:
            gone.remove(host.id)
        self._gone_since = {player: self._gone_since.get(player, now) for player in gone}

    def _of_live_nodes(self) -> list[Attendance]:
        now, peers = self._services.clock.now(), self._health.peers
        return [part for node, part in self._heard.items() if node in peers and part.until > now]

    def _audience(self, state: TableState) -> wire.AudienceView:
        here, people = self._here.people, self.people
        only_elsewhere = self.people_elsewhere.keys() - here.keys()
        seated = [id for id, player in state.players.items() if not player.bot]
        away = [player for player in seated if player not in people]
        everyone = chain(here, (other for other in self.people_elsewhere if other not in here))
        watching = islice((player for player in everyone if player not in seated), _WATCHERS_SHOWN)
        screens = islice(
            (player for player in self.screens if player not in people), _SCREENS_SHOWN
        )
        return wire.AudienceView(
            count=len(here) + len(only_elsewhere) - len(seated) + len(away),
            watchers=[wire.Player(id=player, name=people[player]) for player in watching],
            away=away,
            screens=[wire.Player(id=player, name=self.screens[player]) for player in screens],
            connected_twice=self._connected_twice(state, self._elsewhere),
        )

    def _connected_twice(self, state: TableState, elsewhere: list[Attendance]) -> list[PlayerId]:
        def connections(player: PlayerId) -> int:
            theirs = sum((player in part.people) + (player in part.twice) for part in elsewhere)
            return theirs + len(self._here.of_people.get(player, ()))

        with_a_place = (*state.players, *(person.id for person in state.queue))
        return [player for player in with_a_place if connections(player) > 1]

    async def _update_later(self) -> None:
        await asyncio.sleep(_DELAY_SECONDS + _DELAY_SECONDS_A_CONNECTION * len(self._here.players))
        self._is_update_pending = False
        state, here = self._replica.existing_state(), self._here
        self._note_who_is_gone(state)
        if (audience := _as_message(state, self._audience(state))) != self._announced:
            self._announced = audience
            here.broadcast(wire.to_json(audience))
        seated = sum(player in here.people for player in state.players)
        twice, until = tuple(self._connected_twice(state, [])), self._services.clock.now() + _LIFE
        own = Attendance(
            until, dict(here.people), dict(here.screens), twice, len(here.people) - seated
        )
        is_old = here.players and until - self._reported.until >= _RENEWAL
        if is_old or replace(own, until=self._reported.until) != self._reported:
            await self._report(own)

    async def _report(self, own: Attendance) -> None:
        store, table = self._services.store, self._replica.keys
        # Until this succeeds, `check` finds the last report too old.
        self._reported = replace(self._reported, until=0, standing=-1)
        while True:
            (document,) = await store.read(table.attendance)
            by_node = {
                **attendance_in(document, self._services.clock.now()),
                self._health.node: own,
            }
            stored = formats.TABLE_MESSAGE.encode(Attendances(by_node))
            put = Put(table.attendance, self._services.new_version(), stored, _LIFE)
            expect = [(table.attendance, version_of(document))]
            if await store.commit(Commit(table.partition, expect, [put], message=stored)):
                self._reported = own
                return


def _as_message(state: TableState, view: wire.AudienceView) -> wire.Audience:
    return wire.Audience(table=state.id, **wire.fields_of(view))
