"""One table on this node: it joins the feed to the watchers, the timer and the bots."""

import logging
import time

from holecard.node import keys
from holecard.node.chores import Chores
from holecard.node.clock import Alarm
from holecard.node.codec import UnreadableData, to_frame
from holecard.node.live.bots import Bots
from holecard.node.live.chat import TableChat
from holecard.node.live.crowd import Watcher
from holecard.node.live.feed import Feed
from holecard.node.live.headcount import Headcount
from holecard.node.live.notices import Present, Said, Step, read_notice
from holecard.node.live.watchers import Watchers
from holecard.node.live.writer import Writer
from holecard.node.services import Services
from holecard.table.draft import Context
from holecard.table.seating import next_in_line
from holecard.table.signals import SeatNextInLine, Tick
from holecard.table.state import Person, TableState, includes
from holecard.table.timeouts import next_due
from holecard.table.view import table_view
from holecard_protocol.messages import Detached, Snapshot
from holecard_protocol.units import PlayerId, TableId

log = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, services: Services, table: TableId, node: str) -> None:
        self.id = table
        self.chores = Chores()
        self.watchers = Watchers(services.tuning.front_row, self.chores)
        self.feed = Feed(services, table, self, self.chores)
        self.chat = TableChat(services, table, self.watchers)
        self.writer = Writer(services, self.feed, self._context)
        self._services = services
        self._headcount = Headcount(services, table, node, self.feed, self.watchers, self.chores)
        self._presence = self._headcount.presence
        self._bots = Bots(services, self.feed, self.writer, self.chores)
        self._alarm = Alarm(services.clock, lambda: self.chores.start(self.do_what_is_due()))
        self._last_version: str | None = None
        self._is_quiet = False

    @property
    def state(self) -> TableState:
        return self.feed.existing_state()

    async def open(self) -> None:
        # Subscribing comes first, so that nothing falls between the read and the first step.
        await self._services.store.subscribe(keys.channel(self.id), self)
        await self._reload()

    def close(self) -> None:
        self._services.store.unsubscribe(keys.channel(self.id))
        self._alarm.set(None)
        self._bots.review(None, watched=False)
        self.chores.cancel()

    def attach(self, watcher: Watcher, person: Person, *, display: bool) -> None:
        self.watchers.add(watcher, person, display=display)
        self._put_seats_first()
        self._headcount.take_soon()
        self._bots.review(self.state, watched=True)

    def detach(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._headcount.take_soon()
        self._bots.review(self.feed.state, watched=bool(self.watchers))

    def rename(self, person: Person) -> None:
        self.watchers.rename(person)
        self._headcount.take_soon()

    def snapshot(self, reply_to: str | None, reason: str) -> Snapshot:
        return Snapshot(
            reply_to=reply_to,
            reason=reason,
            table=table_view(self.state),
            chat=[] if reason == "changed" else self.chat.recent,
            audience=self._presence.recount(self.state),
        )

    async def look_around(self) -> None:
        """Brings the list of those present up to date, for a decision that depends on it."""
        await self._presence.load()
        self._presence.recount(self.state)

    async def do_what_is_due(self) -> None:
        await self.writer.erase_if_expired()
        # The clocks come first, so that a wallet that cannot be read does not stop them.
        await self.writer.signal(Tick())
        if person := next_in_line(self.state):
            await self.writer.signal(SeatNextInLine(person.id))

    def needs_check(self) -> bool:
        """Asked every few seconds. A table that moves, with nobody missing, needs none."""
        self._is_quiet = self.feed.version == self._last_version
        self._last_version = self.feed.version
        return self._is_quiet or self._bots.are_seated or self._headcount.needs_check()

    async def check(self) -> None:
        """A lost last message leaves no gap, and an absence makes no event."""
        if self._is_quiet:
            await self.feed.refresh()
        await self._headcount.take_if_stale()
        self._bots.review(self.state, watched=bool(self.watchers))
        if self.watchers and (roll_call := self._headcount.roll_call(self.state)):
            await self.writer.signal(roll_call)

    def on_message(self, message: bytes) -> None:
        try:
            match read_notice(message):
                case Step() as step:
                    self.feed.hear(step)
                case Said(line=line):
                    self.chat.hear(line)
                case Present() as present:
                    self._presence.hear(present)
        except UnreadableData as error:
            log.error("Table %s: %s", self.id, error)
        except Exception:
            log.exception("Table %s could not follow a message from another node", self.id)

    def on_gap(self) -> None:
        self.chores.start(self._reload())

    def on_step(self, step: Step) -> None:
        if step.seats_moved:
            self._put_seats_first()
        if step.update:
            began = time.perf_counter()
            self.watchers.broadcast(step.update)
            self._services.metrics.broadcast_seconds.observe(time.perf_counter() - began)
        if step.evicted:
            self._evict(step.evicted)
        if step.farewell or step.then_snapshot or not step.state:
            self._show_afresh("changed", step.farewell)
        self._alarm.set(step.due)
        if step.seats_moved or step.then_snapshot:
            self._headcount.take_soon()
        if step.seats_moved or self._bots.are_seated:
            self._bots.review(self.feed.state, watched=bool(self.watchers))

    def on_jump(self) -> None:
        if self.watchers:
            self._services.metrics.resyncs.inc()
        if state := self.feed.state:
            banned = state.room.banned
            self._evict({p: "banned" for _, p in self.watchers if includes(banned, p)})
        self._put_seats_first()
        self._show_afresh("resync")
        self._alarm.set(next_due(state) if state else None)
        self._headcount.take_soon()
        self._bots.review(state, watched=bool(self.watchers))

    def _show_afresh(self, reason: str, farewell: bytes = b"") -> None:
        state = self.feed.state
        if state is None or state.closed:
            farewell = farewell or to_frame(Detached(table=self.id, reason="closed"))
            for watcher, _ in self.watchers:
                self._send_away(watcher, farewell)
        elif self.watchers:
            self.watchers.broadcast(to_frame(self.snapshot(None, reason)))

    def _context(self) -> Context:
        presence = self._presence
        return self._services.context(presence.people, presence.screens, self.chat.authors)

    def _put_seats_first(self) -> None:
        if state := self.feed.state:
            self.watchers.put_first(seat.player.id for _, seat in state.occupied())

    def _evict(self, reasons: dict[PlayerId, str]) -> None:
        for watcher, player in self.watchers:
            if reason := reasons.get(player):
                self._send_away(watcher, to_frame(Detached(table=self.id, reason=reason)))

    def _send_away(self, watcher: Watcher, frame: bytes) -> None:
        self.detach(watcher)
        watcher.write(frame)
        watcher.on_detached()

    async def _reload(self) -> None:
        await self.feed.refresh()
        await self._presence.load()
        try:
            await self.chat.load()
        except UnreadableData as error:
            log.error("Table %s: %s", self.id, error)
