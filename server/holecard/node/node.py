"""A node: its parts, and the background work that keeps them in step with the store."""

from contextlib import suppress

from holecard import wire
from holecard.node.health import HEARTBEAT_SECONDS, Health
from holecard.node.lobby.house import House
from holecard.node.lobby.listing import Lobby
from holecard.node.operator.announcements import Announcements
from holecard.node.players.devices import Devices
from holecard.node.players.profiles import Profiles, device_of
from holecard.node.players.wallets import Wallets
from holecard.node.privacy.downloads import Downloads
from holecard.node.privacy.renamings import Renamings
from holecard.node.recalls import Recalls
from holecard.node.services import Services
from holecard.node.session import Session
from holecard.node.storage import indexes, keys
from holecard.node.tables.registry import Tables
from holecard.node.tables.scheduler import Scheduler
from holecard.node.tables.sweeper import Sweeper
from holecard.node.tables.table import NodeParts
from holecard.node.tasks import TaskSet
from holecard.node.tournaments.registry import Tournaments
from holecard.store.interface import Commit, Put
from holecard_protocol.errors import Refusal


class Node:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tasks = TaskSet()
        self.health = Health(services)
        self.profiles = Profiles(services)
        self.wallets = Wallets(services)
        self.devices = Devices(services, self.profiles, self.tasks)
        self.scheduler = Scheduler(services.sleep)
        self.tables = Tables(
            NodeParts(services, self.health, self.scheduler, self.wallets, self.devices.announce),
            self.tasks,
        )
        self.tournaments = Tournaments(services, self.tables, self.scheduler, self.tasks)
        self.lobby = Lobby(services)
        self.house = House(services, self.tables)
        self.announcements = Announcements(services, self.devices)
        self.recalls = Recalls(services, self.tasks, self.devices, self.tables, self.announcements)
        self.renamings = Renamings(services, self.tasks, self.tables, self.wallets, self.recalls)
        self.downloads = Downloads()
        self.store_id = ""
        self.is_just_upgraded = False
        """Receipts of format 1, which were all in the player's partition, may still be there."""
        self.health.on_outage = self.tables.restart_clocks
        self.health.on_store_status = self._announce_store_status

    async def start(self) -> None:
        services = self.services
        await indexes.migrate(services.store)
        await self._note_upgrade()
        await self._identify_store()
        await services.store.subscribe(keys.PLAYERS, self.devices)
        await self.recalls.start()
        await self.announcements.reload()
        await self.health.start()
        with suppress(Refusal):  # A store that rolls back can lose the table that it just showed.
            await self.house.supply()
        sweep = Sweeper(services, self.tables, self.tasks).sweep
        for work in (self.health.check_store, sweep, self.house.supply, self.lobby.send_changes):
            self.tasks.repeat(services.tuning.poll_seconds, work)
        self.tasks.repeat(services.tuning.poll_seconds, self.tournaments.sweep)
        self.tasks.repeat(services.tuning.poll_seconds, self.recalls.follow)
        for work in (self.renamings.finish_what_is_due, self.renamings.search):
            self.tasks.repeat(5 * services.tuning.poll_seconds, work)
        self.tasks.repeat(HEARTBEAT_SECONDS, self.health.beat)
        self.tasks.repeat(0, self.tables.renew_deadlines)
        self.tasks.repeat(0, self.tables.check_all)
        if self.is_just_upgraded:
            self.tasks.repeat(60, self._note_upgrade)

    async def close(self) -> None:
        """May be repeated. The store stays open: it belongs to whoever opened it."""
        await self.tasks.close()
        await self.tables.close()
        await self.services.advisor.close()

    def dismiss(self, session: Session) -> None:
        self.devices.discard(session)
        self.downloads.discard(session)
        self.lobby.unwatch(session)
        self.tournaments.watch(session, None)
        session.stop_watching()

    async def knows_token(self, token: str) -> bool:
        profile = await self.profiles.read(token.partition(".")[0])
        return profile is not None and device_of(profile, token) is not None

    async def _note_upgrade(self) -> None:
        self.is_just_upgraded = any(await self.services.store.read(keys.JUST_UPGRADED))

    async def _identify_store(self) -> None:
        store, new = self.services.store, Put(keys.SITE_ID, self.services.new_version(), b"")
        while not any(found := await store.read(new.key)):
            await store.commit(Commit(keys.SITE, [(new.key, None)], [new]))
        self.store_id = found[0].version if found[0] else ""

    def _announce_store_status(self) -> None:
        self.devices.broadcast(wire.StoreStatus(available=self.health.store_answers))
