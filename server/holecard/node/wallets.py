"""A player's bankroll: in their wallet, or on one seat at a house table.

While a seat holds it, only that table's commits write the wallet. So sitting down checks the
wallet's version, and getting up does not have to.
"""

from msgspec import Struct

from holecard.node import keys
from holecard.node.codec import Reader, encode
from holecard.store.interface import Document, Put, Version
from holecard.table.draft import Bankroll
from holecard.table.timeouts import DAY
from holecard_protocol.units import DOLLAR, Cents, PlayerId, TableId

NEW_BANKROLL: Cents = 1000 * DOLLAR
# A little longer than a profile's year, so that a wallet never expires under a living player.
WALLET_LIFE = 400 * DAY


class _Wallet(Struct, frozen=True):
    bankroll: Cents
    seated_at: TableId | None


_read_wallet: Reader[_Wallet] = Reader(_Wallet, "A player's wallet")


def bankroll_in(document: Document | None) -> Bankroll:
    """A player who never sat at a house table has no wallet yet."""
    if document is None:
        return Bankroll(NEW_BANKROLL, None)
    wallet = _read_wallet(document.value)
    return Bankroll(wallet.bankroll, wallet.seated_at)


def wallet_put(player: PlayerId, bankroll: Bankroll, version: Version) -> Put:
    return Put(keys.wallet(player), version, encode(_Wallet(*bankroll)), WALLET_LIFE)
