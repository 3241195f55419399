"""Puts players' new names in place of their old ones. Each step is safe to do again."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

import msgspec

from holecard.node.operator.reports import REPORT_LIFE, read_reports
from holecard.node.privacy import places
from holecard.node.privacy.places import Log, StoredTable
from holecard.node.recalls import Recalls
from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import Format, UnreadableData, version_of
from holecard.node.storage.formats import Renaming
from holecard.node.tables.registry import Tables
from holecard.node.tournaments.replica import TournamentReplica
from holecard.store.interface import Commit, LogEdit, Put
from holecard.table.names import names_in, with_person
from holecard.table.signals import Rename
from holecard.table.state import Person
from holecard.tournament.renaming import renamed, without_player
from holecard_protocol.errors import Refusal
from holecard_protocol.units import PlayerId, TableId

log = logging.getLogger(__name__)

_EDITS_A_COMMIT = 50
_Rewrite = Callable[[bytes, Person], bytes]


class Rewriter:
    """For one pass, on behalf of any number of players."""

    def __init__(
        self, services: Services, tables: Tables, recalls: Recalls, jobs: Sequence[Renaming]
    ) -> None:
        self.unreadable: set[str] = set()
        """The tables and tournaments that were left as they are."""
        self.reported: set[PlayerId] = set()
        """Those whom a report is about."""
        self._services = services
        self._store = services.store
        self._tables = tables
        self._recalls = recalls
        self._jobs = jobs

    async def visit_known_places(self) -> None:
        codes = (code for job in self._jobs for code in job.tournaments)
        async for code in places.with_repeats(self._store, codes):
            await self._at(code, self._rewrite_tournament)
        for table in dict.fromkeys(table for job in self._jobs for table in job.tables):
            await self._at(table, self._rewrite_table)
        await self._at("reports", lambda _: self._rewrite_reports())

    async def visit_every_place(self, pause: Callable[[], Awaitable[None]]) -> None:
        for kind, work in ("tournament", self._rewrite_tournament), ("table", self._rewrite_table):
            async for code in places.every(self._store, kind):
                await self._at(code, work)
                await pause()

    async def _at(self, place: str, work: Callable[[str], Awaitable[None]]) -> None:
        try:
            await work(place)
        except Refusal:
            pass  # It expired just now.
        except UnreadableData as error:
            self.unreadable.add(place)
            log.error("A player's old name may remain in %s: %s", place, error)

    def _named_in(self, stored: bytes) -> list[Renaming]:
        return [job for job in self._jobs if job.person.id.encode() in stored]

    async def _rewrite_tournament(self, code: str) -> None:
        found = await places.read_tournament(self._store, code)
        if not (found and (jobs := self._named_in(found[1]))):
            return
        replica, now = TournamentReplica(self._services, code), self._services.clock.now()
        while True:
            await replica.refresh()
            state = replica.state
            for job in jobs:
                state = renamed(state, job.person, job.old_names)
                state = without_player(state, job.person.id, now) if job.deletes else state
            if state == replica.state or await self._store.commit(replica.commit_of(state)):
                break
        for table in state.all_tables():
            await self._at(table, partial(self._rewrite_table, tournament_name=state.name))

    async def _rewrite_table(self, id: TableId, tournament_name: str | None = None) -> None:
        if (table := await places.read_table(self._store, id)) is None:
            return
        # First the state, from which new entries of the logs take their names.
        jobs = [job for job in self._jobs if table.knows(job.person.id)]
        part = table.state.tournament
        if not jobs and part and tournament_name not in (None, part.name):
            jobs = [self._jobs[0]]
        await self._signal(id, [_signal_for(job, table, tournament_name) for job in jobs])

        # An update's acts share a position, so this short log is one page.
        acts = Log(table.keys.host_log, lambda _: 0, 2**20)
        in_the_past = await self._rewrite_log(acts, _stored(formats.HOST_ACT)) if jobs else set()
        if table.state.nights or table.state.season > 1:
            nights = places.nights_of(table.keys)
            in_the_past |= await self._rewrite_log(nights, _stored(formats.NIGHT))
        if jobs or in_the_past or table.may_forget_bettors:
            in_the_past |= await self._rewrite_log(places.rounds_of(table.keys), _record)
        await self._signal(
            id, [Rename(job.person, job.deletes, is_in_the_past=True) for job in in_the_past]
        )

    async def _signal(self, table: TableId, signals: list[Rename]) -> None:
        if not signals:
            return
        async with self._tables.hold(table, lingers=False) as live:
            version = live.replica.version
            for signal in signals:
                await live.writer.run(signal)
            has_changed = live.replica.version != version
        if has_changed:
            await self._recalls.recall_table(table)

    async def _rewrite_log(self, log: Log, rewrite: _Rewrite) -> set[Renaming]:
        """Returns the jobs whose players are in it."""
        found: set[Renaming] = set()
        partition = log.key.rpartition(":")[0]
        async for before, page in places.pages_of(self._store, log):
            jobs = self._named_in(b"".join(page))
            found.update(jobs)
            # An edit is lost if another node has changed the entry, so the page is read again.
            while edits := _edits_of(log.key, page, jobs, rewrite):
                for start in range(0, len(edits), _EDITS_A_COMMIT):
                    some = edits[start : start + _EDITS_A_COMMIT]
                    await self._store.commit(Commit(partition, edits=some))
                page = await self._store.read_log(log.key, before=before, limit=log.page_length)
        return found

    async def _rewrite_reports(self) -> None:
        players = {job.person.id for job in self._jobs}
        async for report in read_reports(self._store):
            self.reported |= players & {report.about.id}
            key = keys.report(report.id)
            while self._named_in(formats.COMPLAINT.encode(report)):
                (document,) = await self._store.read(key)
                old = new = formats.COMPLAINT.read(document)
                for job in self._jobs:
                    new = with_person(new, job.person)
                if new is None or new is old:
                    break
                life = max(1, new.at + REPORT_LIFE - self._services.clock.now())
                put = Put(key, self._services.new_version(), formats.COMPLAINT.encode(new), life)
                await self._store.commit(Commit(keys.REPORTS, [(key, version_of(document))], [put]))


def _signal_for(job: Renaming, table: StoredTable, tournament_name: str | None) -> Rename:
    player = job.person.id
    acts = [formats.HOST_ACT.decode(act) for act in table.host_log if player.encode() in act]
    names = frozenset({*job.old_names, *names_in(tuple(acts), player)})
    has_hosted = any(act.host.id == player for act in acts)
    return Rename(job.person, job.deletes, names, has_hosted, tournament_name)


def _edits_of(
    key: str, page: list[bytes], jobs: list[Renaming], rewrite: _Rewrite
) -> list[LogEdit]:
    edits = []
    for old in page:
        new = old
        for job in jobs:
            if job.person.id.encode() in old:
                new = rewrite(new, job.person)
        if new != old:
            edits.append(LogEdit(key, old, new))
    return edits


def _stored(format: Format[Any]) -> _Rewrite:
    def rewrite(entry: bytes, person: Person) -> bytes:
        value = format.decode(entry)
        new = with_person(value, person)
        return entry if new is value else format.encode(new)

    return rewrite


def _record(entry: bytes, person: Person) -> bytes:
    """As plain JSON, so that a record keeps its format and gains no key."""
    places.round_of(entry)
    record = msgspec.json.decode(entry)
    bettors = [each for seat in record["seats"] for each in (seat, *seat.get("behind", ()))]
    own = [each for each in bettors if each["player"] == person.id and each["name"] != person.name]
    for bettor in own:
        bettor["name"] = person.name
    return msgspec.json.encode(record) if own else entry
