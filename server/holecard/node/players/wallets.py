"""A player's bankroll: in their wallet, or lent to one house table under a numbered claim.

1. The wallet notes the table and the next number. It keeps its amount.
2. The table seats the player, and records that number in the same commit.
3. When the seat is freed, the table records the result, and puts a `Payout` in its outbox.
4. Any node delivers that. The wallet takes it only for its open claim, and so only once.

After a crash at any step, the two records say where the bankroll is. A claim that the table never
took is called off in the table's record, so that a stalled node cannot take it later.
"""

from typing import NamedTuple

from holecard.node.services import Services
from holecard.node.storage import formats
from holecard.node.storage.codec import version_of
from holecard.node.storage.formats import Claim, Wallet
from holecard.node.storage.keys import PlayerKeys, TableKeys
from holecard.node.storage.tables import WALLET_LIFE
from holecard.store.interface import Commit, Put, Version
from holecard.table.draft import Bankroll
from holecard.table.state import Payout
from holecard_protocol.units import DOLLAR, Cents, PlayerId, TableId

NEW_BANKROLL: Cents = 1000 * DOLLAR


class Loan(NamedTuple):
    """The bankroll that a seat would get, as long as the claim at `key` has this version."""

    bankroll: Bankroll | None
    key: str
    version: Version | None


class Balance(NamedTuple):
    """A wallet, and the record of the table that it names."""

    wallet: Wallet
    wallet_version: Version | None
    claim: Claim | None
    claim_version: Version | None

    @property
    def is_untaken(self) -> bool:
        return self.claim is not None and self.claim.number < self.wallet.claim

    @property
    def seated_at(self) -> TableId | None:
        is_seated = self.claim and not self.is_untaken and self.claim.result is None
        return self.wallet.seated_at if is_seated else None

    @property
    def bankroll(self) -> Cents:
        """0 while a seat holds it."""
        if self.claim is None or self.is_untaken:
            return self.wallet.bankroll
        return self.claim.result or 0


class Wallets:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    async def balance(self, player: PlayerId) -> Balance:
        wallet, version = await self._read(player)
        if wallet.seated_at is None:
            return Balance(wallet, version, None, None)
        (document,) = await self._store.read(TableKeys(wallet.seated_at).claim(player))
        # Format 1 seated a bankroll under the number 0, and kept no record at the table.
        claim = formats.CLAIM.read(document) or Claim(0)
        return Balance(wallet, version, claim, version_of(document))

    async def lend(self, player: PlayerId, table: TableId) -> Loan:
        """The loan has no bankroll while a seat holds it."""
        key = TableKeys(table).claim(player)
        while True:
            balance = await self.balance(player)
            wallet, is_here = balance.wallet, balance.wallet.seated_at == table
            if balance.seated_at:
                if is_here:
                    return Loan(None, key, balance.claim_version)
                return Loan(None, key, version_of(*await self._store.read(key)))
            if balance.is_untaken and is_here:
                return Loan(Bankroll(wallet.bankroll, wallet.claim), key, balance.claim_version)
            if balance.is_untaken:
                await self._call_off(player, balance)
            else:
                number = max(wallet.claim, balance.claim.number if balance.claim else 0) + 1
                lent = Wallet(balance.bankroll, table, number)
                await self._save(player, lent, balance.wallet_version)

    async def receive(self, table: TableId, payout: Payout) -> None:
        while True:
            wallet, version = await self._read(payout.player)
            # A store that rolled back may have lost the loan, and kept the seat.
            has_forgotten = wallet.seated_at is None and wallet.claim < payout.claim
            if (wallet.seated_at, wallet.claim) != (table, payout.claim) and not has_forgotten:
                return
            if await self._save(payout.player, Wallet(payout.amount, None, payout.claim), version):
                return

    async def _call_off(self, player: PlayerId, balance: Balance) -> None:
        wallet = balance.wallet
        table = TableKeys(wallet.seated_at or "")
        key, claim = table.claim(player), formats.CLAIM.encode(Claim(wallet.claim, wallet.bankroll))
        put = Put(key, self._services.new_version(), claim, WALLET_LIFE)
        await self._store.commit(Commit(table.partition, [(key, balance.claim_version)], [put]))

    async def _read(self, player: PlayerId) -> tuple[Wallet, Version | None]:
        (document,) = await self._store.read(PlayerKeys(player).wallet)
        return formats.WALLET.read(document) or Wallet(NEW_BANKROLL, None), version_of(document)

    async def _save(self, player: PlayerId, wallet: Wallet, replaces: Version | None) -> bool:
        own = PlayerKeys(player)
        put = Put(
            own.wallet, self._services.new_version(), formats.WALLET.encode(wallet), WALLET_LIFE
        )
        return await self._store.commit(Commit(own.partition, [(own.wallet, replaces)], [put]))
