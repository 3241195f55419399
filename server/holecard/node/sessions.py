"""Guests and their tokens. A token is `PLAYER.SECRET`, and only its hash is stored."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from holecard.node import keys
from holecard.node.codec import Reader, encode
from holecard.node.guest_names import guest_name
from holecard.node.receipts import Receipt, commit_once
from holecard.node.services import Services
from holecard.node.wallets import WALLET_LIFE
from holecard.store.interface import Commit, Put
from holecard.table.clocks import MINUTE
from holecard.table.state import Person
from holecard.table.timeouts import DAY
from holecard_protocol.errors import ErrorCode, Refusal
from holecard_protocol.units import PlayerId

TRANSFER_LIFE = 10 * MINUTE
MAX_DEVICES = 10

_PASSER_BY_LIFE = DAY
_REGULAR_LIFE = 365 * DAY


class Session(NamedTuple):
    person: Person
    token: str

    def __repr__(self) -> str:
        return f"Session({self.person!r})"


class _Profile(Struct, frozen=True):
    name: str
    token_hashes: tuple[str, ...]
    regular: bool = False
    """Has sat down, hosted or moved to another device, and so has something to lose."""


_read_profile: Reader[_Profile] = Reader(_Profile, "A player's profile")
_read_transfer: Reader[PlayerId] = Reader(str, "A transfer code")


class Sessions:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    async def create(self, name: str | None) -> Session:
        random_bytes = self._services.random_bytes
        person = Person(random_bytes(10).hex(), name or guest_name(random_bytes(1)[0]))
        token = self._new_token(person.id)
        await self._store.commit(self._saving(person.id, _Profile(person.name, (_hash(token),))))
        return Session(person, token)

    async def resume(self, token: str, name: str | None) -> Session:
        def renew(profile: _Profile | None) -> _Profile:
            if profile is None or _hash(token) not in profile.token_hashes:
                raise Refusal(
                    ErrorCode.UNKNOWN_TOKEN,
                    "This token is unknown or has expired. Say hello without it to be a new guest.",
                )
            return replace(profile, name=name or profile.name)

        player = token.partition(".")[0]
        # It becomes part of a key, and must not spell the key of something else.
        return Session(await self._change(player if player.isalnum() else "", renew), token)

    async def redeem(self, transfer_code: str) -> Session:
        key = keys.transfer(_hash(transfer_code))
        unknown = Refusal(
            ErrorCode.UNKNOWN_TOKEN,
            "This code is wrong, used or over ten minutes old. Get a new one on the other device.",
        )
        (transfer,) = await self._store.read(key)
        if transfer is None:
            raise unknown
        if not await self._store.commit(Commit(expect=[(key, transfer.version)], deletes=[key])):
            raise unknown
        player = _read_transfer(transfer.value)
        token = self._new_token(player)

        def add_device(profile: _Profile | None) -> _Profile:
            if profile is None:
                raise unknown
            hashes = (*profile.token_hashes, _hash(token))[-MAX_DEVICES:]
            return replace(profile, token_hashes=hashes, regular=True)

        return Session(await self._change(player, add_device), token)

    async def offer_transfer(self, player: PlayerId, code: str, receipt: Receipt) -> None:
        version = self._services.new_version()
        put = Put(keys.transfer(_hash(code)), version, encode(player), TRANSFER_LIFE)
        await commit_once(self._store, Commit(puts=[put]), receipt)

    async def current(self, session: Session) -> Person:
        """With the name as it is now: another device may have changed it."""
        (document,) = await self._store.read(keys.profile(session.person.id))
        name = _read_profile(document.value).name if document else session.person.name
        return Person(session.person.id, name)

    async def keep(self, session: Session) -> Person:
        """From now on the player is remembered for a year after each visit."""
        return await self._change(
            session.person.id, lambda profile: replace(profile or _recall(session), regular=True)
        )

    async def rename(self, session: Session, name: str, receipt: Receipt) -> Person:
        return await self._change(
            session.person.id,
            lambda profile: replace(profile or _recall(session), name=name),
            receipt,
        )

    async def _change(
        self,
        player: PlayerId,
        change: Callable[[_Profile | None], _Profile],
        receipt: Receipt | None = None,
    ) -> Person:
        key = keys.profile(player)
        while True:
            (document,) = await self._store.read(key)
            profile = change(_read_profile(document.value) if document else None)
            expect = [(key, document.version if document else None)]
            commit = replace(self._saving(player, profile), expect=expect)
            if await commit_once(self._store, commit, receipt):
                return Person(player, profile.name)

    def _saving(self, player: PlayerId, profile: _Profile) -> Commit:
        life = _REGULAR_LIFE if profile.regular else _PASSER_BY_LIFE
        return Commit(
            puts=[Put(keys.profile(player), self._services.new_version(), encode(profile), life)],
            touches=[(keys.wallet(player), WALLET_LIFE)],
        )

    def _new_token(self, player: PlayerId) -> str:
        return f"{player}.{self._services.random_bytes(32).hex()}"


def _recall(session: Session) -> _Profile:
    """For a passer-by whose connection has outlived their profile."""
    return _Profile(session.person.name, (_hash(session.token),))


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
