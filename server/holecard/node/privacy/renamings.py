"""Taking a player's old name off the whole site, for a deletion or for the operator.

1. The player is put in an index, due in 150 seconds. Their `Renaming` is stored beside their
   profile, in the commit that deletes the profile if it is a deletion.
2. That node at once rewrites the places that the profile listed.
3. If those may not be all, the player waits for the next search of the whole site. One node at a
   time searches, slowly, for all who wait.
4. When it is due, any node does step 2 again, and then forgets the renaming. That makes up for a
   crash, and for commands that were under way: by then none of those can be committed.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from holecard.node.operator.reports import REPORT_LIFE
from holecard.node.players.wallets import Wallets
from holecard.node.privacy.rewriting import Rewriter
from holecard.node.recalls import Recalls
from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import version_of
from holecard.node.storage.formats import Device, Profile, Renaming
from holecard.node.storage.keys import PlayerKeys
from holecard.node.storage.receipts import RECEIPT_LIFE
from holecard.node.tables.registry import Tables
from holecard.node.tasks import TaskSet
from holecard.store.interface import Commit, Put, Score, Version
from holecard.table.clocks import MINUTE
from holecard.table.state import Person
from holecard.table.timeouts import DAY, NEVER
from holecard_protocol.text import DELETED_NAME
from holecard_protocol.units import Millis, PlayerId

LEASE: Millis = MINUTE
"""After this long, another node takes over from one that has not finished."""

_DUE_AT_ONCE = 100
_SOUGHT_AT_ONCE = 1000
_BETWEEN_PLACES_SECONDS = 0.005
_SEARCHER = "searcher"


class _Stored(NamedTuple):
    job: Renaming
    version: Version


class _LeaseLost(Exception):
    pass


class Renamings:
    def __init__(
        self, services: Services, tasks: TaskSet, tables: Tables, wallets: Wallets, recalls: Recalls
    ) -> None:
        self._services = services
        self._store = services.store
        self._tasks = tasks
        self._tables = tables
        self._wallets = wallets
        self._recalls = recalls
        self._begun: list[PlayerId] = []
        self._working = asyncio.Lock()

    async def begin(self, player: PlayerId, name: str | None) -> None:
        """With no name it deletes the player. From here on, a crash only delays the rest."""
        services, own = self._services, PlayerKeys(player)
        due = Score(keys.RENAMINGS_DUE, player, services.clock.now() + RECEIPT_LIFE)
        await self._store.commit(Commit(keys.RENAMINGS, scores=[due]))
        while True:
            documents = await self._store.read(own.profile, own.renaming)
            profile = formats.PROFILE.read(documents[0]) or Profile(DELETED_NAME, ())
            if name and profile.deleted:
                return
            job = _job_for(player, name, profile, formats.RENAMING.read(documents[1]))
            puts = [Put(own.renaming, services.new_version(), formats.RENAMING.encode(job))]
            if job.deletes:
                puts.append(self._tombstone(player, profile.devices))
            expect = [*zip((own.profile, own.renaming), map(version_of, documents), strict=True)]
            if await self._store.commit(Commit(own.partition, expect, puts)):
                return

    def go_on_soon(self, player: PlayerId) -> None:
        self._begun.append(player)
        self._tasks.start(self._rewrite_for_those_begun())

    async def go_on_now(self, player: PlayerId) -> set[str]:
        """For the operator, who waits for the search too. Returns the unreadable places."""
        stored = await self._read([player])
        rewriter = self._rewriter(stored)
        await rewriter.visit_known_places()
        if any(each.job.needs_a_search for each in stored):
            await rewriter.visit_every_place(lambda: asyncio.sleep(0))
            await self._note_searched(stored)
        return rewriter.unreadable

    async def finish_what_is_due(self) -> None:
        now = self._services.clock.now()
        due = await self._store.read_index(keys.RENAMINGS_DUE, 0, now, _DUE_AT_ONCE)
        players = [
            player
            for at, player in due
            if await self._move(keys.RENAMINGS_DUE, player, at, now + LEASE)
        ]
        if not players:
            return
        stored = await self._read(players)
        await self._ask_for_a_search(stored)
        ready = [each for each in stored if not each.job.needs_a_search]
        for each in ready:
            # The node that began it may have crashed before it could.
            await self._recalls.recall_player(each.job.person.id)
        standing = [each for each in ready if await self._still_stands(each.job)]
        rewriter, unfinished = self._rewriter(standing), {each.job.person.id for each in stored}
        if standing:
            await rewriter.visit_known_places()
        for each in ready:
            if await self._forget(each, is_reported=each.job.person.id in rewriter.reported):
                unfinished.remove(each.job.person.id)
        for player in players:
            if player not in unfinished:
                await self._move(keys.RENAMINGS_DUE, player, now + LEASE, None)

    async def search(self) -> None:
        waiting = await self._store.read_index(keys.RENAMINGS_SOUGHT, 0, NEVER, _SOUGHT_AT_ONCE)
        if not (waiting and (pause := await self._become_the_searcher())):
            return
        stored = await self._read(entry.member for entry in waiting)
        stored = [each for each in stored if each.job.needs_a_search]
        try:
            if stored:
                await self._rewriter(stored).visit_every_place(pause)
        except _LeaseLost:
            return
        await self._note_searched(stored)
        for at, player in waiting:
            await self._move(keys.RENAMINGS_SOUGHT, player, at, None)
        free = Score(keys.RENAMINGS_LEASE, _SEARCHER, None)
        await self._store.commit(Commit(keys.RENAMINGS, scores=[free]))

    async def _rewrite_for_those_begun(self) -> None:
        """One pass at a time, so that a flood of deletions shares its reads."""
        async with self._working:
            players, self._begun = self._begun, []
            if stored := await self._read(players):
                await self._rewriter(stored).visit_known_places()
                await self._ask_for_a_search(stored)

    async def _still_stands(self, job: Renaming) -> bool:
        """False if the player has chosen another name since the operator gave them this one."""
        (document,) = await self._store.read(PlayerKeys(job.person.id).profile)
        profile = None if job.deletes else formats.PROFILE.read(document)
        return profile is None or profile.name == job.person.name

    async def _ask_for_a_search(self, stored: list[_Stored]) -> None:
        now, jobs = self._services.clock.now(), (each.job for each in stored)
        scores = [Score(keys.RENAMINGS_SOUGHT, j.person.id, now) for j in jobs if j.needs_a_search]
        if scores:
            await self._store.commit(Commit(keys.RENAMINGS, scores=scores))

    async def _become_the_searcher(self) -> Callable[[], Awaitable[None]] | None:
        """Returns what to await between two places, which keeps the lease."""
        clock = self._services.clock
        held = await self._store.read_index(keys.RENAMINGS_LEASE, 0, NEVER, 1)
        was, until = held[0].score if held else None, clock.now() + LEASE
        is_free = was is None or was <= clock.now()
        if not (is_free and await self._move(keys.RENAMINGS_LEASE, _SEARCHER, was, until)):
            return None

        async def pause() -> None:
            nonlocal until
            await asyncio.sleep(_BETWEEN_PLACES_SECONDS)
            if clock.now() > until - LEASE // 2:
                was, until = until, clock.now() + LEASE
                if not await self._move(keys.RENAMINGS_LEASE, _SEARCHER, was, until):
                    raise _LeaseLost

        return pause

    async def _note_searched(self, stored: list[_Stored]) -> None:
        """A renaming that has been replaced meanwhile is searched for again."""
        for job, version in stored:
            own = PlayerKeys(job.person.id)
            value = formats.RENAMING.encode(replace(job, needs_a_search=False))
            put = Put(own.renaming, self._services.new_version(), value)
            await self._store.commit(Commit(own.partition, [(own.renaming, version)], [put]))

    async def _forget(self, stored: _Stored, *, is_reported: bool) -> bool:
        player, own = stored.job.person.id, PlayerKeys(stored.job.person.id)
        deletes, puts = [own.renaming], []
        if stored.job.deletes:
            # A seat that still holds the bankroll would pay it into a new wallet.
            if (await self._wallets.balance(player)).seated_at:
                return False
            deletes.append(own.wallet)
            puts = [] if is_reported else [self._tombstone(player, ())]
        expect = [(own.renaming, stored.version)]
        return await self._store.commit(Commit(own.partition, expect, puts, deletes=deletes))

    def _tombstone(self, player: PlayerId, devices: Iterable[Device]) -> Put:
        """Someone who is reported must not escape a ban on their address by deleting themselves."""
        addresses = tuple(
            Device("", seen_at=each.seen_at, address_hash=each.address_hash) for each in devices
        )
        value = formats.PROFILE.encode(Profile(DELETED_NAME, addresses, deleted=True))
        life = REPORT_LIFE if addresses else DAY
        return Put(PlayerKeys(player).profile, self._services.new_version(), value, life)

    async def _read(self, players: Iterable[PlayerId]) -> list[_Stored]:
        stored, own = [], [PlayerKeys(player).renaming for player in dict.fromkeys(players)]
        for document in filter(None, await self._store.read(*own) if own else ()):
            stored.append(_Stored(formats.RENAMING.decode(document.value), document.version))
        return stored

    def _rewriter(self, stored: list[_Stored]) -> Rewriter:
        return Rewriter(self._services, self._tables, self._recalls, [each.job for each in stored])

    async def _move(self, index: str, member: str, was: Millis | None, to: Millis | None) -> bool:
        before, after = [Score(index, member, was)], [Score(index, member, to)]
        return await self._store.commit(Commit(keys.RENAMINGS, expect_scores=before, scores=after))


def _job_for(
    player: PlayerId, name: str | None, profile: Profile, earlier: Renaming | None
) -> Renaming:
    person = Person(player, name or DELETED_NAME)
    if earlier and earlier.deletes:
        return earlier
    return Renaming(
        person,
        deletes=name is None,
        old_names=(profile.name, *((earlier.person.name, *earlier.old_names) if earlier else ())),
        tables=tuple(table for table, _ in profile.visits),
        tournaments=profile.tournaments,
        needs_a_search=not profile.has_all_visits,
    )
