"""The players of one run, from opening the house's tables to waiting out the last round."""

import asyncio
import contextlib
from random import Random

from msgspec.structs import replace

from holecard import wire
from holecard.node.storage import formats, indexes
from holecard.node.storage.keys import TableKeys
from holecard.store.interface import Commit, Put, StoreUnavailable
from holecard.table.house import USUAL_KINDS
from holecard.table.opening import open_house_table
from holecard.table.seating import next_in_line
from holecard.table.view import table_view
from tests.faults import backers
from tests.faults.evidence import Evidence, view_text
from tests.faults.player import Player
from tests.faults.tournaments import read_tournaments

_LOOK_SECONDS = 0.25
_PATIENCE_SECONDS = 90


async def open_the_house(services, clock_seconds):
    """House tables that are small and quick, so that queues form and clocks run out."""
    for kind in USUAL_KINDS.values():
        state = open_house_table(kind, 1, services.context())
        clocks = {"bet_seconds": clock_seconds, "turn_seconds": clock_seconds, "pause_seconds": 0}
        settings = state.settings.model_copy(update={"seats": 3, **clocks})
        # A node leaves a table that is younger than itself as it finds it.
        state = replace(state, settings=settings, seats=(None,) * settings.seats, created_at=2**42)
        await indexes.lower(services.store, state, services.clock.now())
        table = TableKeys(state.id)
        put = Put(table.state, services.new_version(), formats.STATE.encode(state))
        await services.store.commit(Commit(table.partition, puts=[put]))


async def table_ids(store, evidence):
    house = [kind.table_id(number) for kind in USUAL_KINDS.values() for number in (1, 2)]
    return list(dict.fromkeys([*house, *evidence.tables, *await indexes.read_all_tables(store)]))


async def read_tables(store, evidence):
    tables = await table_ids(store, evidence)
    documents = await store.read(*(TableKeys(table).state for table in tables))
    return {t: formats.STATE.read(each) for t, each in zip(tables, documents, strict=True) if each}


class Party:
    def __init__(self, size, url, habits, random, kind=Player):
        self.evidence = Evidence()
        self._players = []
        for number in range(size):
            twin = self._players[0] if habits.restless and number == size - 1 else None
            own_random = Random(random.getrandbits(64))
            self._players.append(kind(f"P{number}", url, habits, own_random, self.evidence, twin))
        self._playing = [asyncio.create_task(player.play()) for player in self._players]

    async def rest(self):
        """Returns once each player's last command is answered."""
        for player in self._players:
            player.is_resting = True
        await asyncio.gather(*self._playing)

    async def get_up(self):
        await asyncio.gather(*(player.get_up() for player in self._players))

    async def hang_up(self):
        for playing in self._playing:
            playing.cancel()
        await asyncio.gather(*self._playing, return_exceptions=True)
        await asyncio.gather(*(player.hang_up() for player in self._players))

    async def expect(self, what, condition):
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + _PATIENCE_SECONDS
        while not condition():
            if loop.time() > give_up_at:
                self.evidence.report("no recovery", f"gave up waiting until {what}")
                return
            await asyncio.sleep(_LOOK_SECONDS / 5)

    async def expect_play(self, commands):
        def acknowledged():
            return sum(attempt.outcome == "ok" for attempt in self.evidence.attempts.values())

        target = acknowledged() + commands
        await self.expect("play goes on", lambda: acknowledged() >= target)

    async def expect_everyone_online(self):
        clients = [player.client for player in self._players if player.client]
        await self.expect("everyone is back", lambda: all(client.online for client in clients))

    async def expect_views_to_match(self, look, seconds):
        """With no command to prompt it, each view comes to equal the store's."""
        behind, misinformed = list(self._players), list(self._players)

        async def stale_views(store):
            tables = await read_tables(store, self.evidence)
            behind[:] = [player for player in behind if _differs(player.view, tables)]
            return [f"{p.name} has {p.view.id} at {p.view.seq}" for p in behind]

        async def stale_backings(store):
            misinformed[:] = [p for p in misinformed if await _has_stale_backing(p, store)]
            return [f"{p.name}: {p.mirror.last_backing} {p.mirror.last_tally}" for p in misinformed]

        await self._expect_none("stale view", stale_views, look, seconds)
        await self._expect_none("stale backing", stale_backings, look, seconds)

    async def expect_rounds_to_end(self, look, seconds):
        async def unfinished(store):
            tables = await read_tables(store, self.evidence)
            return [f"{t.id} in round {t.round}, {t.phase}" for t in tables.values() if _is_busy(t)]

        await self._expect_none("stuck round", unfinished, look, seconds)

    async def expect_tournaments_to_end(self, look, seconds):
        async def running(store):
            found = await read_tournaments(store, self.evidence)
            return [f"{each.id} in its {each.stage}" for each in found if each.is_running]

        await self._expect_none("stuck tournament", running, look, seconds)

    async def _expect_none(self, kind, find, look, seconds):
        loop, found = asyncio.get_running_loop(), ["the store does not answer"]
        give_up_at = loop.time() + seconds
        while loop.time() < give_up_at:
            with contextlib.suppress(StoreUnavailable):
                async with look() as store:
                    if not (found := await find(store)):
                        return
            await asyncio.sleep(_LOOK_SECONDS)
        self.evidence.report(kind, f"after {seconds} s: {'; '.join(found)}")


def _differs(view, tables):
    if view is None:
        return False
    state = tables.get(view.id)
    if state is None or state.closed:
        return True
    return view.model_dump_json() != view_text(wire.to_json(table_view(state)))


async def _has_stale_backing(player, store):
    if player.view is None:
        return False
    state, holdings = await backers.read_table(store, player.view.id)
    return bool(state and player.view) and backers.is_out_of_date(player.mirror, state, holdings)


def _is_busy(state):
    """A host may leave a room paused, for up to an hour."""
    if state.closed or state.paused or (state.tournament and state.tournament.over):
        return bool(state.outbox)
    return bool(state.play or state.clock or state.outbox or next_in_line(state))
