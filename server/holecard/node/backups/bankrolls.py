"""Puts each bankroll in exactly one place, in a copy whose partitions are of different ages.

A player's loans are numbered in order (see players/wallets.py), so the record with the highest
number is the latest, be it the wallet's or a table's. A wallet that is behind is moved up to it.
A seat that is behind was freed long ago, and its result has gone on: it is freed again, and the
wallet ignores what it pays.
"""

import secrets
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from holecard.game.shoe import SEED_BYTES, draw_card
from holecard.node.players.wallets import NEW_BANKROLL
from holecard.node.storage import formats
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.formats import Claim, Wallet
from holecard.node.storage.keys import PlayerKeys, TableKeys
from holecard.node.storage.tables import WALLET_LIFE, write_of
from holecard.store.interface import VERSION_LENGTH, Append, Put, Version
from holecard.store.scratch import scratch_database
from holecard.store.whole import DocumentRow, LogRow, Row
from holecard.table.draft import Context, Draft
from holecard.table.holdings import Holdings
from holecard.table.progress import advance
from holecard.table.seating import vacate
from holecard.table.state import TableState
from holecard_protocol.units import Millis, PlayerId, TableId

_NOTES = """
CREATE TABLE players (player TEXT PRIMARY KEY, wallet BLOB) WITHOUT ROWID;
CREATE TABLE claims (
    player TEXT, at TEXT, number INTEGER, result INTEGER, PRIMARY KEY (player, at)
) WITHOUT ROWID;
"""


class Bankrolls:
    def __init__(self, now: Millis) -> None:
        self.wallets_updated = self.seats_freed = 0
        self._now = now
        self._notes = scratch_database(_NOTES)
        self._house: dict[TableId, TableState] = {}
        """House tables with someone seated. They are few enough to keep in memory."""
        self._outdated: dict[TableId, list[PlayerId]] = {}

    def close(self) -> None:
        self._notes.close()

    def note_profile(self, player: PlayerId) -> None:
        self._notes.execute("INSERT OR IGNORE INTO players VALUES (?, NULL)", [player])

    def note_wallet(self, player: PlayerId, stored: bytes) -> None:
        self._notes.execute("REPLACE INTO players VALUES (?, ?)", [player, stored])

    def note_claim(self, player: PlayerId, table: TableId, claim: Claim) -> None:
        row = player, table, claim.number, claim.result
        self._notes.execute("REPLACE INTO claims VALUES (?, ?, ?, ?)", row)

    def note_table(self, state: TableState) -> None:
        if state.house and state.players:
            self._house[state.id] = state
            for id, player in state.players.items():
                # Format 1 seated a bankroll with no record but the seat.
                self.note_claim(id, state.id, Claim(player.claim))

    def mended_wallets(self) -> Iterator[Row]:
        """Once everything has been noted."""
        found = self._notes.execute(
            "SELECT player, players.player IS NOT NULL, wallet, at, number, result"
            " FROM claims LEFT JOIN players USING (player) ORDER BY player"
        )
        for (player, is_known, stored), records in groupby(found, itemgetter(0, 1, 2)):
            claims = {table: Claim(number, result) for *_, table, number, result in records}
            try:
                before = formats.WALLET.decode(stored) if stored else Wallet(NEW_BANKROLL, None)
            except UnreadableData:
                continue
            # Someone who deleted their data leaves claims behind, and must not get a wallet back.
            wallet = _latest(before, claims) if is_known else before
            for table, claim in claims.items():
                is_current = (table, claim.number) == (wallet.seated_at, wallet.claim)
                if claim.result is None and not is_current:
                    self._outdated.setdefault(table, []).append(player)
            if wallet != before:
                self.wallets_updated += 1
                value = formats.WALLET.encode(wallet)
                yield self._row(Put(PlayerKeys(player).wallet, _new_version(), value, WALLET_LIFE))

    def mended_tables(self) -> Iterator[tuple[TableState, list[Row]]]:
        """After the wallets. A hand in play is played out first, for nothing."""
        context = Context(self._now, lambda: secrets.token_bytes(SEED_BYTES), draw_card, {}, {}, {})
        for table, players in self._outdated.items():
            if table not in self._house:
                continue
            draft = Draft.of(self._house[table], Holdings(), context)
            draft.change(resting=False, seq=draft.state.seq + 1)
            for player in players:
                self.seats_freed += 1
                vacate(draft, draft.state.seats_of(player), "removed")
            advance(draft)
            keys, version = TableKeys(table), _new_version()
            writes = [write_of(entry, keys, version, 0) for entry in draft.entries]
            writes.append(Put(keys.state, version, formats.STATE.encode(draft.state)))
            yield draft.state, [self._row(w) for w in writes if isinstance(w, Put | Append)]

    def _row(self, write: Put | Append) -> Row:
        if isinstance(write, Append):
            return LogRow(write.key, write.position, write.value)
        expires_at = None if write.ttl_ms is None else self._now + write.ttl_ms
        return DocumentRow(write.key, write.version, expires_at, write.value)


def _latest(wallet: Wallet, claims: dict[TableId, Claim]) -> Wallet:
    table = max(claims, key=lambda table: (claims[table].number, table == wallet.seated_at))
    claim = claims[table]
    if claim.number <= wallet.claim and (table, claim.number) != (wallet.seated_at, wallet.claim):
        return wallet
    if claim.result is None:
        return Wallet(wallet.bankroll, table, claim.number)
    return Wallet(claim.result, None, claim.number)


def _new_version() -> Version:
    return secrets.token_hex(VERSION_LENGTH // 2)
