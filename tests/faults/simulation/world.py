"""One seeded run: nodes, players and a storm of faults, then calm, then the checker."""

import asyncio
import contextlib
import hashlib
import itertools
import logging
from functools import cache
from random import Random
from unittest.mock import patch

from holecard.node.storage import formats
from holecard.node.storage.keys import TableKeys
from holecard_client.timing import Timing
from tests.faults.checker import check, check_index_entries, unindexed_by
from tests.faults.entrant import Entrant
from tests.faults.evidence import Outcome, Violation
from tests.faults.journal import attributing, entries_of
from tests.faults.party import Party, open_the_house
from tests.faults.player import Habits, Player
from tests.faults.simulation.loop import VirtualLoop
from tests.faults.simulation.machine import Machine, VirtualClock, services_on
from tests.faults.simulation.memory import Memory
from tests.faults.simulation.store import SimulatedStore
from tests.faults.simulation.weather import Weather

MODES = ("calm", "faults", "rollbacks")

_LONGEST_STALL_SECONDS = 25
# Two periodic checks and the wait for a late update, with a little to spare.
_REPAIR_SECONDS = 7
_LAST_ROUND_SECONDS = 400
_LONGEST_PAUSE_MS = 30_000
_MOST_SKEW_MS = 300


def simulate(seed, mode="faults", storm_seconds=40, *, tournaments=False):
    loop, random, ids = VirtualLoop(), Random(f"{mode} {seed}"), itertools.count()

    async def run():
        world = _World(random, mode, Entrant if tournaments else Player)
        with (
            patch("holecard_client.link.connect", world.connect),
            patch("holecard_client.timing.random", random),
            patch("holecard_client.composing.secrets.token_urlsafe", lambda _: f"id{next(ids)}"),
            patch("holecard_client.session.time", loop),
            # So that a few players fill several pages.
            patch("holecard.table.holdings.PAGE_ROWS", 2),
            patch("holecard.tournament.progress.LONGEST_PAUSE", _LONGEST_PAUSE_MS),
        ):
            outcome = await world.run(storm_seconds)
        failures = [Violation("node failed", text) for text in (*errors, *loop.errors)]
        return outcome._replace(violations=[*outcome.violations, *failures])

    with watching_nodes() as errors:
        return loop.run(run())


@contextlib.contextmanager
def watching_nodes():
    """Gives the list of the errors that they log."""
    errors, log = _LoggedErrors(), logging.getLogger("holecard")
    with (
        patch.object(log, "handlers", [errors]),
        patch.object(log, "propagate", False),
        attributing(),
    ):
        yield errors.lines


def watch_indexes(memory, evidence, rolled_back=()):
    """They must be right after every commit: by the end, a renewal would have hidden a fault."""
    clock = VirtualClock(_MOST_SKEW_MS)
    excused = cache(lambda count: unindexed_by(rolled_back[:count]))

    def look(commit):
        written = [entry.table for entry in entries_of([commit]) if entry.table]
        evidence.tables.update(dict.fromkeys(written))
        if commit.partition.startswith("tournament:"):
            evidence.tournaments[commit.partition.partition(":")[2].strip("{}")] = None
        for table in dict.fromkeys([*written, *(score.member for score in commit.scores)]):
            state = formats.STATE.read(*memory.read([TableKeys(table).state]))
            if state and table not in excused(len(rolled_back)):
                deadline, place = (memory.score_of(table, i) for i in ("deadlines", "lobby"))
                check_index_entries(evidence, state, deadline, place is not None, clock.now())

    memory.on_commit = look


class _LoggedErrors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


class _World:
    def __init__(self, random, mode, players):
        self._players = players
        self._random = random
        self._mode = mode
        self._is_over = False
        self._loop = asyncio.get_running_loop()
        self._weather = Weather(random, stormy=mode != "calm")
        self._memory = Memory(VirtualClock().now)
        self._own_store = SimulatedStore(self._memory, Weather(random, stormy=False))
        self._machines = []
        self._rolled_back = []

    async def connect(self, url, **_):
        """As through a load balancer with no sticky sessions and no health checks."""
        await asyncio.sleep(self._weather.latency())
        return self._random.choice(self._machines).accept()

    async def run(self, storm_seconds):
        random = self._random
        # In a calm no client may give up a link, since a reconnect could hide a snapshot.
        silence = 10 if self._mode == "calm" else random.choice([1, 3])
        timing = Timing(ping_every=silence, silence=silence, first_retry=0.1, longest_retry=1)
        habits = Habits(timing, random.choice([0.1, 0.3]), random.choice([1, 3, 10]))
        await open_the_house(services_on(self._own_store, random), habits.clock_seconds)
        self._memory.make_lasting()
        self._machines = [self._new_machine() for _ in range(random.randint(2, 4))]
        party = Party(
            random.randint(4, 8), "ws://simulation.test/ws", habits, random, self._players
        )
        watch_indexes(self._memory, party.evidence, self._rolled_back)

        await self._storm(storm_seconds)
        if self._mode != "calm":
            await self._calm_down(party, silence)
        await party.rest()
        self._weather.clear_up()
        await party.expect_everyone_online()
        await party.expect_views_to_match(self._look, _REPAIR_SECONDS)
        await party.hang_up()
        if self._mode != "calm" and random.random() < 0.5:
            # Now no node holds any table, so only the store knows of the rounds in play.
            for machine in self._machines:
                self._crash(machine)
        await party.expect_tournaments_to_end(self._look, _LAST_ROUND_SECONDS)
        await party.expect_rounds_to_end(self._look, _LAST_ROUND_SECONDS)

        # A node that came back now would commit while the store is being checked.
        self._is_over = True
        for machine in self._machines:
            if machine.is_running:
                machine.crash()
        await asyncio.sleep(1)
        evidence = party.evidence
        await check(self._own_store, evidence, VirtualClock(_MOST_SKEW_MS).now, self._rolled_back)
        if self._mode == "calm":
            evidence.expect_no_sign_of_trouble()
        evidence.counts["conflicts"] = sum(map(_conflicts_of, self._machines))
        faults = self._weather.faults
        return Outcome(evidence.violations, faults, evidence.counts, self._fingerprint(evidence))

    async def _storm(self, seconds):
        random, ends_at = self._random, self._loop.time() + seconds
        blows = [self._arm_a_crash, self._arm_a_stall, self._cut_a_link]
        if self._mode == "rollbacks":
            blows.append(self._roll_back)
        gap = random.choice([1, 2, 6])
        while self._loop.time() < ends_at:
            await asyncio.sleep(random.uniform(0, 2 * gap))
            running = [machine for machine in self._machines if machine.is_running]
            if running and self._mode != "calm":
                random.choice(blows)(random.choice(running))
            if running and random.random() < gap / 100:
                random.choice(running).close_table(random.choice(["ONLINE1", "CASINO1", "PARTY1"]))

    async def _calm_down(self, party, silence):
        for machine in self._machines:
            machine.disarm()
        await party.expect("every node is up", lambda: all(m.is_sound for m in self._machines))
        self._weather.clear_up()
        # Long enough for late commits to land, and for clients to give up silent links.
        await asyncio.sleep(max(4, 2 * silence))
        # The last updates are lost, and nothing follows them to show the gap.
        self._weather.chances["publish lost"] = 1
        await asyncio.sleep(0.5)

    def _new_machine(self):
        skew_ms = 0 if self._mode == "calm" else self._random.randint(-_MOST_SKEW_MS, _MOST_SKEW_MS)
        return Machine(self._memory, self._weather, skew_ms)

    def _arm(self, machine, blow):
        """It falls between any two steps of the node: from now, or from its next commit."""

        def set_tripwire():
            machine.disarm()
            machine.process.tripwire = self._random.randrange(12), lambda: blow(machine)

        if self._random.random() < 0.5:
            set_tripwire()
        else:
            machine.store.on_call = lambda commit: commit and commit.puts and set_tripwire()

    def _arm_a_crash(self, machine):
        self._arm(machine, self._crash)

    def _arm_a_stall(self, machine):
        self._arm(machine, self._stall)

    def _crash(self, machine):
        def restart():
            if not self._is_over:
                self._machines[self._machines.index(machine)] = self._new_machine()

        self._weather.faults["node crash"] += 1
        machine.crash()
        self._loop.call_later(self._weather.delay(), restart)

    def _stall(self, machine):
        self._weather.faults["node stall"] += 1
        machine.stall(self._random.random() * self._random.choice([1, 6, _LONGEST_STALL_SECONDS]))

    def _cut_a_link(self, machine):
        calls_too = self._random.random() < 0.5
        self._weather.faults["store away" if calls_too else "subscription cut"] += 1
        machine.store.cut(self._weather.delay(), calls_too=calls_too)

    def _roll_back(self, _):
        """Harsher than a failover, which every node would notice by losing its link."""
        self._weather.faults["rollback"] += 1
        self._rolled_back += self._memory.roll_back(self._random.randint(1, 8))
        for machine in self._machines:
            if self._random.random() < 0.5:
                machine.store.cut(self._weather.delay(), calls_too=True)

    def _look(self):
        return contextlib.nullcontext(self._own_store)

    def _fingerprint(self, evidence):
        outcomes = [(name, attempt.outcome) for name, attempt in evidence.attempts.items()]
        stored = self._memory.read([TableKeys(table).state for table in evidence.tables])
        trace = (self._loop.steps, self._loop.time(), outcomes, list(evidence.views), stored)
        return hashlib.sha256(repr(trace).encode()).hexdigest()[:16]


def _conflicts_of(machine):
    return int(machine.node.services.metrics.registry.get_sample_value("holecard_conflicts_total"))
