"""All that a copy needs to know of the keys. Any other kind of key is copied as it is."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from holecard.node.backups.bankrolls import Bankrolls
from holecard.node.storage import formats, indexes, keys
from holecard.node.storage.codec import Format, T, UnreadableData
from holecard.node.storage.receipts import RECEIPT_LIFE
from holecard.store.interface import Score
from holecard.store.whole import DocumentRow, IndexRow, LiveReading, Row
from holecard.tournament.state import is_tournament_code
from holecard_protocol.units import Millis

_DOCUMENT = re.compile(r"(\w+):\{([^}]+)\}:(state|profile|wallet|claim)(?::(\w+))?")
_OF_A_TOURNAMENT = re.compile(r"table:\{(\w+?)(?:T[0-9]+|FINAL)\}")
_WALLETS_AT_ONCE = 200


def _leader_of(partition: str) -> str:
    """A tournament's tables may be read at different times, if its own state stays the same."""
    match = _OF_A_TOURNAMENT.fullmatch(partition)
    if match and is_tournament_code(match[1]):
        return keys.TournamentKeys(match[1]).partition
    return partition


# A receipt that is missed was written in the last few milliseconds, and its reply went out then.
LIVE = LiveReading(_leader_of, may_be_missed=lambda key: "}:receipt:" in key)


class Counts(Struct):
    tables: int = 0
    players: int = 0
    tournaments: int = 0
    rows: int = 0
    """Documents, and entries of logs and indexes."""

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self.rows += 1
            if isinstance(row, DocumentRow) and (match := _DOCUMENT.fullmatch(row.key)):
                kind = match[1], match[3]
                self.tables += kind == ("table", "state")
                self.players += kind == ("player", "profile")
                self.tournaments += kind == ("tournament", "state")


def worth_copying(rows: Iterable[Row], now: Millis) -> list[Row]:
    """Neither expired nor derived."""
    return [row for row in rows if _is_worth_copying(row, now)]


def _is_worth_copying(row: Row, now: Millis) -> bool:
    if isinstance(row, DocumentRow):
        return row.expires_at is None or row.expires_at > now
    return not (isinstance(row, IndexRow) and indexes.is_derived(row.key))


class Mender:
    """Sees every row on its way into a store, and gives those that make a whole site of them."""

    def __init__(self, now: Millis) -> None:
        self.bankrolls = Bankrolls(now)
        self.unreadable = 0
        self._now = now

    def close(self) -> None:
        self.bankrolls.close()

    def note(self, rows: Iterable[Row]) -> list[Row]:
        """Returns their entries in the indexes."""
        scores: list[Score] = []
        for row in rows:
            if isinstance(row, DocumentRow) and (match := _DOCUMENT.fullmatch(row.key)):
                scores += self._note(row.value, *match.groups())
        return _as_rows(scores)

    def corrections(self, store_format: int) -> Iterator[list[Row]]:
        """Once every row has been noted."""
        wallets = self.bankrolls.mended_wallets()
        while some := [*islice(wallets, _WALLETS_AT_ONCE)]:
            yield some
        for state, rows in self.bankrolls.mended_tables():
            yield [*rows, *_as_rows(indexes.entries_of_table(state.id, state))]
        if store_format == 1:
            yield [DocumentRow(keys.JUST_UPGRADED, "0", self._now + RECEIPT_LIFE, b"")]

    def _note(self, value: bytes, kind: str, name: str, part: str, player: str) -> list[Score]:
        match kind, part:
            case "table", "state":
                state = self._decoded(formats.STATE, value)
                if state:
                    self.bankrolls.note_table(state)
                return indexes.entries_of_table(name, state)
            case "tournament", "state":
                tournament = self._decoded(formats.TOURNAMENT, value)
                if tournament is None or tournament.is_running:
                    return [indexes.entry_of_tournament(name)]
            case "table", "claim":
                if claim := self._decoded(formats.CLAIM, value):
                    self.bankrolls.note_claim(player, name, claim)
            case "player", "wallet":
                self._decoded(formats.WALLET, value)
                self.bankrolls.note_wallet(name, value)
            case "player", "profile":
                if not _is_deleted(value):
                    self.bankrolls.note_profile(name)
        return []

    def _decoded(self, format: Format[T], value: bytes) -> T | None:
        try:
            return format.decode(value)
        except UnreadableData:
            self.unreadable += 1
            return None


def _is_deleted(profile: bytes) -> bool:
    try:
        return formats.PROFILE.decode(profile).deleted
    except UnreadableData:
        return False


def _as_rows(scores: Iterable[Score]) -> list[Row]:
    return [IndexRow(each.key, each.member, each.score or 0) for each in scores]
