"""The operator's one announcement to everyone, such as a restart."""

from holecard import wire
from holecard.node.players.devices import Devices
from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.formats import Announcement
from holecard.node.tasks import log_failure
from holecard.store.interface import Commit, Put


class Announcements:
    def __init__(self, services: Services, devices: Devices) -> None:
        self._services = services
        self._devices = devices
        self._known: Announcement | None = None

    def view(self) -> wire.AnnouncementView | None:
        if self._known is None or self._known.until <= self._services.clock.now():
            return None
        return wire.AnnouncementView(**wire.fields_of(self._known))

    async def save(self, announcement: Announcement | None) -> None:
        services, commit = self._services, Commit(keys.SITE, deletes=[keys.ANNOUNCEMENT])
        if announcement:
            value, life = formats.ANNOUNCEMENT.encode(announcement), announcement.until
            put = Put(keys.ANNOUNCEMENT, services.new_version(), value, life - services.clock.now())
            commit = Commit(keys.SITE, puts=[put])
        await services.store.commit(commit)

    async def reload(self) -> None:
        try:
            stored = formats.ANNOUNCEMENT.read(*await self._services.store.read(keys.ANNOUNCEMENT))
        except UnreadableData as error:
            log_failure(error)  # It is no reason for a node not to start.
            return
        if stored != self._known:
            self._known = stored
            self._devices.broadcast(wire.Announcement(announcement=self.view()))
