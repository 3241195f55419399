"""Guests, their tokens and their devices. A token is `PLAYER.SECRET`; only its hash is stored."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from holecard.node.players.guest_names import guest_name
from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import version_of
from holecard.node.storage.formats import Profile, Transfer
from holecard.node.storage.receipts import RECEIPT_LIFE
from holecard.node.storage.tables import WALLET_LIFE
from holecard.store.interface import Commit, Put
from holecard.table.clocks import MINUTE
from holecard.table.state import Person
from holecard.table.timeouts import DAY
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Millis, PlayerId, TableId

TRANSFER_LIFE = 10 * MINUTE
MAX_DEVICES = 100
VISITS_KEPT = 50
TOURNAMENTS_KEPT = 20

_NEW_GUEST_LIFE = DAY
_REGULAR_LIFE = 365 * DAY


class Identity(NamedTuple):
    """A player as one connection knows them."""

    person: Person
    token: str
    visits: tuple[tuple[TableId, Millis], ...]

    def __repr__(self) -> str:
        return f"Identity({self.person!r})"

    def with_profile(self, profile: Profile) -> "Identity":
        return Identity(Person(self.person.id, profile.name), self.token, profile.visits)


Edit = Callable[[Profile], Profile]


class Profiles:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    async def create(self, name: str | None) -> Identity:
        random_bytes = self._services.random_bytes
        person = Person(random_bytes(10).hex(), name or guest_name(random_bytes(1)[0]))
        identity = Identity(person, self._new_token(person.id), ())
        await self._store.commit(self._saving(person.id, _new_profile(identity), None))
        return identity

    async def resume(self, token: str, name: str | None) -> Identity:
        player = token.partition(".")[0]
        # The id becomes part of a store key, so it must hold no separator.
        profile = await self.read(player) if player.isalnum() else None
        if profile is None or _hash(token) not in profile.token_hashes:
            raise Reason.UNKNOWN_TOKEN()
        identity = Identity(Person(player, profile.name), token, ())
        return await self.change(identity, lambda now: replace(now, name=name or now.name))

    async def offer_transfer(self, player: PlayerId, code: str, life: Millis) -> None:
        await self._save_transfer(code, Transfer(player), None, life)

    async def redeem(self, code: str, command_id: str) -> Identity:
        (document,) = await self._store.read(keys.transfer(_hash(code)))
        transfer, used_by = formats.TRANSFER.read(document), _hash(command_id)
        profile = transfer and await self.read(transfer.player)
        if not (transfer and profile and transfer.used_by in (None, used_by)):
            raise Reason.UNKNOWN_TRANSFER_CODE()
        check_room_for_a_device(profile)
        used = replace(transfer, used_by=used_by)
        if transfer != used and not await self._save_transfer(
            code, used, version_of(document), RECEIPT_LIFE
        ):
            return await self.redeem(code, command_id)
        token = self._new_token(transfer.player)
        return await self.change(
            Identity(Person(transfer.player, profile.name), token, ()),
            lambda now: replace(now, token_hashes=(*now.token_hashes, _hash(token)), regular=True),
        )

    async def read(self, player: PlayerId) -> Profile | None:
        return formats.PROFILE.read(*await self._store.read(keys.PlayerKeys(player).profile))

    async def current(self, identity: Identity) -> Identity:
        """Another device may have changed the profile."""
        return identity.with_profile(await self.read(identity.person.id) or _new_profile(identity))

    async def change(self, identity: Identity, edit: Edit) -> Identity:
        while True:
            commit, profile = await self.draft(identity, edit)
            if await self._store.commit(commit):
                return identity.with_profile(profile)

    async def keep(self, player: PlayerId) -> None:
        """Makes another player a regular, if they still have a profile."""
        if profile := await self.read(player):
            await self.change(Identity(Person(player, profile.name), "", ()), as_regular)

    async def draft(self, identity: Identity, edit: Edit) -> tuple[Commit, Profile]:
        player = identity.person.id
        (document,) = await self._store.read(keys.PlayerKeys(player).profile)
        profile = edit(formats.PROFILE.read(document) or _new_profile(identity))
        return self._saving(player, profile, version_of(document)), profile

    def _saving(self, player: PlayerId, profile: Profile, replaces: str | None) -> Commit:
        own, life = keys.PlayerKeys(player), _REGULAR_LIFE if profile.regular else _NEW_GUEST_LIFE
        put = Put(own.profile, self._services.new_version(), formats.PROFILE.encode(profile), life)
        touches = [(own.wallet, WALLET_LIFE)]
        return Commit(own.partition, [(own.profile, replaces)], [put], touches=touches)

    async def _save_transfer(
        self, code: str, transfer: Transfer, replaces: str | None, life: Millis
    ) -> bool:
        key = keys.transfer(_hash(code))
        put = Put(key, self._services.new_version(), formats.TRANSFER.encode(transfer), life)
        return await self._store.commit(Commit(key, [(key, replaces)], [put]))

    def _new_token(self, player: PlayerId) -> str:
        return f"{player}.{self._services.random_bytes(32).hex()}"


def as_regular(profile: Profile) -> Profile:
    """From now on the player is remembered for a year after each visit."""
    return replace(profile, regular=True)


def with_visit(profile: Profile, table: TableId, now: Millis) -> Profile:
    visits = [*(visit for visit in profile.visits if visit[0] != table), (table, now)]
    # Resends are looked for at these tables, so one stays until its receipts have expired.
    while len(visits) > VISITS_KEPT and visits[1][1] < now - RECEIPT_LIFE:
        del visits[0]
    return replace(profile, visits=tuple(visits))


def with_tournament(profile: Profile, code: str) -> Profile:
    codes = (*(other for other in profile.tournaments if other != code), code)
    return replace(profile, regular=True, tournaments=codes[-TOURNAMENTS_KEPT:])


def check_room_for_a_device(profile: Profile) -> None:
    if len(profile.token_hashes) >= MAX_DEVICES:
        raise Reason.TOO_MANY_DEVICES(most=MAX_DEVICES)


def _new_profile(identity: Identity) -> Profile:
    """For a new guest, and for one whose profile expired while they were connected."""
    return Profile(identity.person.name, (_hash(identity.token),), visits=identity.visits)


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
