"""The four ways to a player: as a new guest, by a token, by a transfer code, by a recovery key."""

import re

from msgspec.structs import replace

from holecard.node.players.guest_names import guest_name
from holecard.node.players.profiles import Edit, Identity, Profiles, device_of, hash_of
from holecard.node.services import Services
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import version_of
from holecard.node.storage.formats import Device, Profile, Transfer
from holecard.node.storage.receipts import RECEIPT_LIFE
from holecard.store.interface import Commit, Put
from holecard.table.clocks import MINUTE
from holecard.table.state import Person
from holecard_protocol.refusals import Reason
from holecard_protocol.units import Millis, PlayerId

TRANSFER_LIFE = 10 * MINUTE
MAX_DEVICES = 100

_ID_BYTES = 10
_KEY_SECRET_BYTES = 10
_LOOKALIKES = str.maketrans("OIL", "011")


class SignIn:
    """For one `hello`."""

    def __init__(
        self, services: Services, profiles: Profiles, user_agent: str, address_hash: str
    ) -> None:
        self._services = services
        self._profiles = profiles
        self._user_agent = user_agent
        self._address_hash = address_hash

    async def as_new_guest(self, name: str | None) -> Identity:
        if any(await self._services.store.read(keys.address_ban(self._address_hash))):
            raise Reason.ADDRESS_BANNED()
        random_bytes = self._services.random_bytes
        person = Person(random_bytes(_ID_BYTES).hex(), name or guest_name(random_bytes(1)[0]))
        token, device = self._new_device(person.id)
        await self._profiles.create(person.id, Profile(person.name, (device,), has_all_visits=True))
        return Identity(person, token)

    async def with_token(self, token: str, name: str | None) -> Identity:
        player = token.partition(".")[0]
        profile = await self._profiles.read(player)
        if profile is None or (own := device_of(profile, token)) is None:
            raise Reason.UNKNOWN_TOKEN()

        def seen(old: Profile) -> Profile:
            devices = (self._seen(d) if d.token_hash == own.token_hash else d for d in old.devices)
            if name and old.muted_until <= self._services.clock.now():
                old = replace(old, name=name)
            return replace(old, devices=tuple(devices))

        return await self._profiles.change(Identity(Person(player, profile.name), token), seen)

    async def with_transfer_code(self, code: str, command_id: str) -> Identity:
        (document,) = await self._services.store.read(keys.transfer(hash_of(code)))
        transfer, used_by = formats.TRANSFER.read(document), hash_of(command_id)
        profile = transfer and await self._profiles.read(transfer.player)
        if not (transfer and profile and profile.devices and transfer.used_by in (None, used_by)):
            raise Reason.UNKNOWN_TRANSFER_CODE()

        def unless_void(latest: Profile) -> Profile:
            if latest.sign_outs != transfer.sign_outs:
                raise Reason.UNKNOWN_TRANSFER_CODE()
            return latest

        check_room_for_a_device(profile)
        used = replace(transfer, used_by=used_by)
        if transfer != used and not await save_transfer(
            self._services, code, used, version_of(document), RECEIPT_LIFE
        ):
            return await self.with_transfer_code(code, command_id)
        return await self._add_device(Person(transfer.player, profile.name), unless_void)

    async def with_recovery_key(self, typed: str) -> Identity:
        key = typed.translate(_LOOKALIKES).lower()
        player = key[: 2 * _ID_BYTES]

        def with_room(profile: Profile) -> Profile:
            if profile.recovery_hash != hash_of(key):
                raise Reason.UNKNOWN_RECOVERY_KEY()
            # The key is for those who have no device left, so a full list must not refuse it.
            latest = sorted(profile.devices, key=lambda device: device.seen_at or 0)
            return replace(profile, devices=tuple(latest[1 - MAX_DEVICES :]))

        if (profile := await self._profiles.read(player)) is None:
            raise Reason.UNKNOWN_RECOVERY_KEY()
        return await self._add_device(Person(player, profile.name), with_room)

    async def _add_device(self, person: Person, prepare: Edit) -> Identity:
        token, device = self._new_device(person.id)

        def added(profile: Profile) -> Profile:
            profile = prepare(profile)
            if profile.deleted:
                raise Reason.UNKNOWN_TOKEN()
            others = (each for each in profile.devices if each.token_hash != device.token_hash)
            return replace(profile, devices=(*others, device), regular=True)

        return await self._profiles.change(Identity(person, token), added)

    def _new_device(self, player: PlayerId) -> tuple[str, Device]:
        token = f"{player}.{self._services.random_bytes(32).hex()}"
        return token, self._seen(Device(hash_of(token), added_at=self._services.clock.now()))

    def _seen(self, device: Device) -> Device:
        now, agent = self._services.clock.now(), self._user_agent
        return replace(device, seen_at=now, user_agent=agent, address_hash=self._address_hash)


def recovery_key_of(player: PlayerId, secret: bytes) -> tuple[str, str]:
    """As people see it, and its hash. It starts with the id, so it needs no index."""
    key = player + secret[:_KEY_SECRET_BYTES].hex()
    return "-".join(re.findall(".{1,5}", key.upper())), hash_of(key)


def check_room_for_a_device(profile: Profile) -> None:
    if len(profile.devices) >= MAX_DEVICES:
        raise Reason.TOO_MANY_DEVICES(most=MAX_DEVICES)


async def save_transfer(
    services: Services, code: str, transfer: Transfer, replaces: str | None, life: Millis
) -> bool:
    key = keys.transfer(hash_of(code))
    put = Put(key, services.new_version(), formats.TRANSFER.encode(transfer), life)
    return await services.store.commit(Commit(key, [(key, replaces)], [put]))
