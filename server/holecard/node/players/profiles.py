"""Guests and their profiles. A token is `PLAYER.SECRET`; only its hash is stored."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import version_of
from holecard.node.storage.formats import Device, Profile
from holecard.node.storage.receipts import RECEIPT_LIFE
from holecard.node.storage.tables import WALLET_LIFE
from holecard.store.interface import Commit, Put
from holecard.table.state import Person
from holecard.table.timeouts import DAY
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Millis, PlayerId, TableId

VISITS_KEPT = 50
TOURNAMENTS_KEPT = 20

_NEW_GUEST_LIFE = DAY
_REGULAR_LIFE = 365 * DAY


class Identity(NamedTuple):
    """A player as one connection knows them."""

    person: Person
    token: str
    visits: tuple[tuple[TableId, Millis], ...] = ()
    approved: bool = False
    muted_until: Millis = 0
    has_recovery_key: bool = False

    def __repr__(self) -> str:
        return f"Identity({self.person!r})"

    def with_profile(self, profile: Profile) -> "Identity":
        return Identity(
            Person(self.person.id, profile.name),
            self.token,
            profile.visits,
            profile.approved,
            profile.muted_until,
            profile.recovery_hash is not None,
        )


Edit = Callable[[Profile], Profile]


class Profiles:
    """A call with an `Identity` is refused once its device is signed out, or its player banned."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    async def create(self, player: PlayerId, profile: Profile) -> None:
        await self._store.commit(self._saving(player, profile, None))

    async def read(self, player: PlayerId) -> Profile | None:
        # The id becomes part of a store key, so it must hold no separator.
        if not (player.isascii() and player.isalnum()):
            return None
        return formats.PROFILE.read(*await self._store.read(keys.PlayerKeys(player).profile))

    async def current(self, identity: Identity) -> Identity:
        """Another device may have changed the profile."""
        return identity.with_profile(await self.own(identity))

    async def own(self, identity: Identity) -> Profile:
        profile = await self.read(identity.person.id) or _after_expiry(identity)
        return self._checked(identity, profile)

    async def change(self, identity: Identity, edit: Edit) -> Identity:
        while True:
            commit, profile = await self.draft(identity, edit)
            if await self._store.commit(commit):
                return identity.with_profile(profile)

    async def draft(self, identity: Identity, edit: Edit) -> tuple[Commit, Profile]:
        player = identity.person.id
        (document,) = await self._store.read(keys.PlayerKeys(player).profile)
        edited = edit(formats.PROFILE.read(document) or _after_expiry(identity))
        profile = self._checked(identity, edited)
        return self._saving(player, profile, version_of(document)), profile

    async def edit(self, player: PlayerId, edit: Edit) -> Profile | None:
        """For a change that another makes. None if there is no such player."""
        while True:
            (document,) = await self._store.read(keys.PlayerKeys(player).profile)
            if (profile := formats.PROFILE.read(document)) is None or profile.deleted:
                return None
            profile = edit(profile)
            if await self._store.commit(self._saving(player, profile, version_of(document))):
                return profile

    def _checked(self, identity: Identity, profile: Profile) -> Profile:
        if device_of(profile, identity.token) is None:
            raise Reason.UNKNOWN_TOKEN()
        if profile.banned_until > self._services.clock.now():
            raise Reason.BANNED_FROM_SITE()
        return profile

    def _saving(self, player: PlayerId, profile: Profile, replaces: str | None) -> Commit:
        own, life = keys.PlayerKeys(player), _REGULAR_LIFE if profile.regular else _NEW_GUEST_LIFE
        put = Put(own.profile, self._services.new_version(), formats.PROFILE.encode(profile), life)
        touches = [(own.wallet, WALLET_LIFE)]
        return Commit(own.partition, [(own.profile, replaces)], [put], touches=touches)


def as_regular(profile: Profile) -> Profile:
    """From now on the player is remembered for a year after each visit."""
    return replace(profile, regular=True)


def with_visit(profile: Profile, table: TableId, now: Millis) -> Profile:
    visits = [*(visit for visit in profile.visits if visit[0] != table), (table, now)]
    # Resends are looked for at these tables, so one stays until its receipts have expired.
    while len(visits) > VISITS_KEPT and visits[1][1] < now - RECEIPT_LIFE:
        del visits[0]
        profile = replace(profile, has_all_visits=False)
    return replace(profile, visits=tuple(visits))


def with_tournament(profile: Profile, code: str) -> Profile:
    codes = (*(other for other in profile.tournaments if other != code), code)
    has_all = profile.has_all_visits and len(codes) <= TOURNAMENTS_KEPT
    return replace(
        profile, regular=True, tournaments=codes[-TOURNAMENTS_KEPT:], has_all_visits=has_all
    )


def device_of(profile: Profile, token: str) -> Device | None:
    token_hash = hash_of(token)
    return next((device for device in profile.devices if device.token_hash == token_hash), None)


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _after_expiry(identity: Identity) -> Profile:
    """For a player whose profile expired while they were connected."""
    devices = (Device(hash_of(identity.token)),)
    return Profile(identity.person.name, devices, visits=identity.visits)
