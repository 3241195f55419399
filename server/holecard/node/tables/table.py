"""One table on this node: it joins the replica to the connections, the timer and the bots."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from holecard import wire
from holecard.node.clock import Alarm
from holecard.node.health import HEARTBEAT_SECONDS, PEER_SILENCE_SECONDS, Health
from holecard.node.players.wallets import Wallets
from holecard.node.services import Services
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.formats import Committed
from holecard.node.tables.backers import Backers
from holecard.node.tables.bots import Bots
from holecard.node.tables.connections import Connections, Watcher
from holecard.node.tables.presence import Presence
from holecard.node.tables.replica import Replica
from holecard.node.tables.scheduler import Scheduler
from holecard.node.tables.writer import LoanChanged, Writer
from holecard.node.tasks import TaskSet
from holecard.store.interface import Commit
from holecard.table import signals
from holecard.table.clocks import SECOND, awaited
from holecard.table.ledger import ledger_of
from holecard.table.seating import next_in_line
from holecard.table.state import Notice, Person, TableState, includes
from holecard.table.timeouts import expiry, next_alarm, next_due
from holecard.table.view import backers_view, chat_view, features_needed, table_view
from holecard_protocol.units import Millis, PlayerId, TableId

log = logging.getLogger(__name__)

_MOST_CHECKS_SKIPPED = 4
_TIME_TO_MISS_A_NODE: Millis = int((PEER_SILENCE_SECONDS + 2 * HEARTBEAT_SECONDS) * SECOND)


class NodeParts(NamedTuple):
    """The parts of its node that a table uses."""

    services: Services
    health: Health
    scheduler: Scheduler
    wallets: Wallets
    on_bankroll_moved: Callable[[PlayerId, TableId], None]


class LiveTable:
    __slots__ = (
        "_alarm", "_backers", "_bots", "_checked_version", "_due", "_ledger", "_node",
        "_quiet_checks", "_renamings", "_services", "_skipped_checks", "connections", "id",
        "presence", "replica", "season_json", "tasks", "writer",
    )  # fmt: skip

    def __init__(self, table: TableId, node: NodeParts) -> None:
        services = self._services = node.services
        self.id = table
        self.tasks = tasks = TaskSet()
        self.connections = Connections(services.tuning.front_row, node.scheduler, tasks)
        self.replica = Replica(services, table, self, tasks)
        self.presence = Presence(services, node.health, self.replica, self.connections, tasks)
        context = services.context(
            self.presence.people, self.presence.screens, self.replica.chat_authors
        )
        context.chat = self.replica.chat
        self.writer = Writer(
            services, node.health, node.scheduler, self.replica, context, self._deliver, tasks
        )
        self.season_json: tuple[object, bytes] = None, b""
        """The last season that was asked for, with what it was made from."""
        self._node = node
        self._backers = Backers(self.replica, self.connections, tasks)
        self._bots = Bots(services, self.replica, self.writer, tasks)
        self._alarm = Alarm(services.clock, lambda: tasks.start(self.do_what_is_due()))
        self._checked_version: str | None = None
        self._due: Millis | None = None
        """Of that version, once it has been worked out."""
        self._quiet_checks = self._skipped_checks = 0
        self._renamings = 0
        self._ledger: tuple[str | None, bytes] = None, b""

    @property
    def state(self) -> TableState:
        return self.replica.existing_state()

    async def open(self) -> None:
        # Subscribing comes first, so that nothing falls between the read and the first message.
        await self._services.store.subscribe(self.replica.keys.partition, self)
        await self._reload()

    def close(self) -> None:
        self._services.store.unsubscribe(self.replica.keys.partition)
        self._alarm.close()
        self._bots.close()
        self.tasks.cancel()

    def attach(self, watcher: Watcher, person: Person, *, is_screen: bool) -> None:
        self.connections.add(watcher, person, is_screen=is_screen)
        self._review_people()

    def detach(self, watcher: Watcher) -> None:
        self.connections.discard(watcher)
        self._review_people()

    async def rename(self, person: Person) -> None:
        if person.id in self.connections.screens:
            self.connections.screens[person.id] = person.name
            self.presence.update_soon()
        if person.id in self.connections.people:
            self.connections.people[person.id] = person.name
            self.presence.update_soon()
            await self.replica.refresh()
            await self.writer.run(signals.Arrival(person))

    def snapshot(
        self, reply_to: str | None, reason: str, player: PlayerId = "", notice: Notice | None = None
    ) -> wire.Snapshot:
        """With `player`, it has what is for them alone."""
        return wire.Snapshot(
            reply_to=reply_to,
            reason=reason,
            table=table_view(self.state),
            chat=[] if reason == "changed" else [*map(chat_view, self.replica.chat)],
            audience=self.presence.for_snapshot(self.state),
            notice=notice and wire.Notice(**wire.fields_of(notice)),
            backers=backers_view(self.state) if self.state.rules.bet_behind else None,
            backing=self._backers.backing_of(self.state, player) if player else None,
        )

    def ledger_json(self) -> bytes:
        """A full ledger takes milliseconds to write out, so those who ask share one copy."""
        if self._ledger[0] != self.replica.version:
            ledger = ledger_of(self.state, self.replica.holdings)
            self._ledger = self.replica.version, wire.to_json(ledger)
        return self._ledger[1]

    async def do_what_is_due(self) -> None:
        # A time-out that was sent into an outage could land after it, so the store answers first.
        await self.replica.refresh()
        state, now = self.state, self._services.clock.now()
        if now >= expiry(state) and not state.outbox:
            await self._erase()
            return
        if not await self._leaves_the_clock_to_another_node(state, now):
            await self.writer.run(signals.Tick())
        if person := next_in_line(self.state):
            loan = await self._node.wallets.lend(person.id, self.id) if state.house else None
            with suppress(LoanChanged):
                await self.writer.run(signals.SeatNextInLine(person.id), loan=loan)
            if loan:
                self._node.on_bankroll_moved(person.id, self.id)
        await self._deliver()

    def check(self) -> bool:
        """Called every few seconds, since an absence makes no event.

        True every other time while it is quiet: a lost last message would leave no gap to see.
        """
        if (state := self.replica.state) is None:
            return False
        if self._checked_version == self.replica.version:
            self._quiet_checks += 1
        else:
            self._checked_version, self._due, self._quiet_checks = self.replica.version, None, 0
            # Each commit sets the alarms, so only slow matters are left, such as an idle seat.
            can_wait = not (state.outbox or self.presence.people_elsewhere)
            if can_wait and self._skipped_checks < _MOST_CHECKS_SKIPPED:
                self._skipped_checks += 1
                return False
        self._skipped_checks, self._due = 0, self._due or next_due(state)
        if state.outbox or self._due <= self._services.clock.now():
            self.tasks.start(self.do_what_is_due())
        if state.clock and state.has_a_clock_from_before(self.writer.outage_at()):
            self.tasks.start(self.restart_clock_after_outage())
        self.presence.check()
        if self._bots.are_seated:
            self._bots.review(state, watched=bool(self.connections.players))
        if self.connections.players and (absences := self.presence.absences(state)):
            self.tasks.start(self.writer.run(absences))
        return self._quiet_checks % 2 == 1

    async def restart_clock_after_outage(self) -> None:
        state = self.replica.state
        if state and state.has_a_clock_from_before(self.writer.outage_at()):
            await self.writer.run(signals.Tick())

    def on_message(self, message: bytes) -> None:
        try:
            if isinstance(heard := formats.TABLE_MESSAGE.decode(message), Committed):
                self.replica.apply(heard)
            else:
                self.presence.apply(heard.by_node)
        except UnreadableData as error:
            log.error("Table %s: %s", self.id, error)

    def on_gap(self) -> None:
        self.tasks.start(self._reload())

    def on_commit(self, committed: Committed) -> None:
        state = self.replica.state
        if not committed.is_routine:
            self._review_people()
            self._send_away_those_without_features()
        for frame in committed.frames:
            self.connections.broadcast(frame)
        for player, reason in committed.evicted:
            self._send_away(reason, lambda _, its_player: its_player == player)  # noqa: B023
        if state is None or state.closed:
            if state is None or committed.frames:
                self._say_goodbye()
        elif state.renamings != self._renamings:
            self._renamings = state.renamings
            self._broadcast_snapshot("resync")
        elif committed.then_snapshot:
            self._broadcast_snapshot("changed")
        elif committed.holdings:
            self._backers.on_new_holdings(state)
        self._alarm.set(next_alarm(state) if state else None)
        if self._bots.are_seated:
            self._bots.review(state, watched=bool(self.connections.players))

    def on_resync(self) -> None:
        state = self.replica.state
        self._renamings = state.renamings if state else 0
        if self.connections.players:
            self._services.metrics.resyncs.inc()
        if state is None or state.closed:
            self._say_goodbye()
        elif self.connections.players:
            self._send_away("banned", lambda _, player: includes(state.room.banned, player))
            self._send_away_those_without_features()
            self._broadcast_snapshot("resync")
        else:
            self._backers.after_snapshot(state)
        self._review_people()
        self._alarm.set(next_alarm(state) if state else None)
        self.tasks.start(self.restart_clock_after_outage())

    async def _leaves_the_clock_to_another_node(self, state: TableState, now: Millis) -> bool:
        """The node of those who are awaited may have just died, which takes a moment to show."""
        if state.clock is None or not 0 <= now - state.clock.expires_at < _TIME_TO_MISS_A_NODE:
            return False
        players = {seat.player for index in awaited(state, now) if (seat := state.seats[index])}
        is_here = not players.isdisjoint(self.connections.people)
        is_elsewhere = not players.isdisjoint(self.presence.people_elsewhere)
        if is_here and is_elsewhere:
            await self._node.health.hear_from_peers()
        return is_elsewhere and not is_here

    async def _deliver(self) -> None:
        if outbox := self.state.outbox:
            for payout in outbox:
                await self._node.wallets.receive(self.id, payout)
                self._node.on_bankroll_moved(payout.player, self.id)
            await self.writer.run(signals.Delivered(outbox))

    async def _erase(self) -> None:
        table, follows = self.replica.keys, self.replica.version or ""
        erased = Committed(follows, self._services.new_version(), [])
        message, deletes = formats.TABLE_MESSAGE.encode(erased), table.all_that_never_expire()
        commit = Commit(table.partition, [(table.state, follows)], message=message, deletes=deletes)
        if await self._services.store.commit(commit):
            self.replica.apply(erased)

    def _review_people(self) -> None:
        if state := self.replica.state:
            self.connections.put_first(state.players)
        self.presence.update_soon()
        self._bots.review(state, watched=bool(self.connections.players))

    def _broadcast_snapshot(self, reason: str) -> None:
        self.connections.broadcast(wire.to_json(self.snapshot(None, reason)))
        self._backers.after_snapshot(self.state)

    def _say_goodbye(self) -> None:
        state = self.replica.state
        ledger = ledger_of(state, self.replica.holdings) if state and not state.house else None
        self._send_away("closed", lambda *_: True, ledger)

    def _send_away_those_without_features(self) -> None:
        if self.replica.state and (needed := features_needed(self.replica.state)):
            self._send_away("unsupported", lambda watcher, _: not needed <= watcher.features)

    def _send_away(
        self,
        reason: str,
        goes: Callable[[Watcher, PlayerId], bool],
        ledger: wire.Ledger | None = None,
    ) -> None:
        frame = wire.to_json(wire.Detached(table=self.id, reason=reason, ledger=ledger))
        for watcher in [
            each for each, player in self.connections.players.items() if goes(each, player)
        ]:
            self.detach(watcher)
            watcher.socket.send(frame)
            watcher.on_detached()

    async def _reload(self) -> None:
        await self.replica.refresh()
        await self.presence.load()
