"""All that the site keeps about one player, as items of JSON.

None of it is a secret or another player's: no hash, seed or hole card, nobody else's name, and no
report about the player, whose time alone could tell who made it.
"""

from collections.abc import AsyncIterator, Iterator
from typing import Any, TypeAlias

import msgspec

from holecard.node.operator.log import ACTS_KEPT
from holecard.node.operator.reports import read_reports
from holecard.node.players.wallets import Wallets
from holecard.node.privacy import places
from holecard.node.privacy.places import StoredTable
from holecard.node.storage import formats, keys
from holecard.node.storage.codec import UnreadableData
from holecard.node.storage.formats import Profile
from holecard.store.interface import Store
from holecard.table import nights
from holecard.table.holdings import Holdings
from holecard.table.ledger import ledger_of
from holecard.table.names import names_in
from holecard.table.state import includes
from holecard.tournament.standings import standings_of
from holecard_protocol.units import PlayerId, TableId

Item: TypeAlias = dict[str, Any]
Items: TypeAlias = AsyncIterator[Item | None]
"""None stands for a read that may have found nothing, so that a caller can stop in time."""


class Export:
    def __init__(self, store: Store, wallets: Wallets, player: PlayerId) -> None:
        self._store = store
        self._wallets = wallets
        self._player = player
        self._id = player.encode()
        self._done: set[str] = set()
        """The places where the player was found."""

    async def items(self, profile: Profile | None) -> Items:
        store = self._store
        if profile and not profile.deleted:
            for item in await self._of_profile(profile):
                yield item
            async for code in places.with_repeats(store, profile.tournaments):
                async for each in self._readable(code, self._of_tournament(code)):
                    yield each
            for table, _ in profile.visits:
                async for each in self._readable(table, self._of_table(table)):
                    yield each
        if not (profile and profile.has_all_visits):
            for kind, items_of in ("tournament", self._of_tournament), ("table", self._of_table):
                async for code in places.every(store, kind):
                    async for each in self._readable(code, items_of(code)):
                        yield each
        async for each in self._readable("site", self._of_site()):
            yield each

    async def _readable(self, place: str, items: Items) -> Items:
        try:
            if place not in self._done:
                async for item in items:
                    if item:
                        self._done.add(place)
                    yield item
        except UnreadableData as error:
            # Its code may be that of someone else's private room.
            yield {"kind": "unreadable", "fault": str(error)}
        yield None

    async def _of_profile(self, profile: Profile) -> list[Item]:
        balance = await self._wallets.balance(self._player)
        return [
            {
                "kind": "profile",
                "id": self._player,
                **_fields(profile, "name", "approved", "muted_until", "banned_until"),
                "has_recovery_key": profile.recovery_hash is not None,
                **_fields(balance, "bankroll", "seated_at"),
            },
            *(
                {"kind": "device", **_fields(device, "user_agent", "added_at", "seen_at")}
                for device in profile.devices
            ),
            *({"kind": "visit", "table": table, "at": at} for table, at in profile.visits),
        ]

    async def _of_tournament(self, code: str) -> Items:
        found = await places.read_tournament(self._store, code)
        if not (found and self._id in found[1]):
            return
        state, player = found[0], self._player
        final = standings_of(state, {}) if state.stage == "over" else []
        row = next((row for row in final if row.player.id == player), None)
        yield {
            "kind": "tournament",
            "tournament": code,
            **_fields(state, "name", "stage"),
            "names": sorted(set(names_in(state, player))),
            "organiser": includes(state.organisers, player),
            "entered": player in state.entrants,
            "removed": player in state.removed,
            "result": row and _fields(row, "rank", "stack", "rounds"),
        }
        for table in state.all_tables():
            async for item in self._readable(table, self._of_table(table)):
                yield item

    async def _of_table(self, id: TableId) -> Items:
        if (table := await places.read_table(self._store, id)) is None:
            return
        state, is_known = table.state, table.knows(self._player)
        for item in self._of_the_present(table) if is_known else ():
            yield {"kind": item["kind"], "table": id, **item}
        if state.nights or state.season > 1:
            async for _, page in places.pages_of(self._store, places.nights_of(table.keys)):
                for item in self._of_nights(table, page):
                    yield {"kind": "night", "table": id, **item}
                is_known = is_known or any(self._id in night for night in page)
                yield None
        if is_known or table.may_forget_bettors:
            async for _, page in places.pages_of(self._store, places.rounds_of(table.keys)):
                for record in page:
                    if self._id in record and (own := self._of_round(record)):
                        yield {"kind": "round", "table": id, **own}
                yield None

    def _of_the_present(self, table: StoredTable) -> Iterator[Item]:
        state, room, player = table.state, table.state.room, self._player
        roles = {
            "owner": room.owner == player,
            "host": room.has_as_host(player),
            "seated": player in state.players,
            "queued": includes(state.queue, player),
            "banned": includes(room.banned, player),
            "muted": includes(room.muted, player),
        }
        yield {"kind": "table", "name": state.name, "roles": [r for r in roles if roles[r]]}
        pages = (formats.HOLDINGS.decode(page) for page in table.holdings if self._id in page)
        for row in ledger_of(state, Holdings(pages)).rows:
            if row.player.id == player:
                chips = "handed_out", "granted", "rebuys", "rebought", "stack", "on_felt", "net"
                yield {"kind": "ledger", "name": row.player.name, **_fields(row, *chips, "rounds")}
        for line in (formats.CHAT_LINE.decode(each).line for each in table.chat):
            if line.player.id == player:
                yield {"kind": "chat", "name": line.player.name, **_fields(line, "at", "text")}
        for act in (formats.HOST_ACT.decode(each) for each in table.host_log if self._id in each):
            by_me, to_me = act.host.id == player, bool(act.player and act.player.id == player)
            what = _fields(act, "at", "action", "amount")
            yield {"kind": "host_act", **what, "by_me": by_me, "to_me": to_me}

    def _of_nights(self, table: StoredTable, page: list[bytes]) -> Iterator[Item]:
        given = table.state.room.given_rows
        is_an_heir = any(each.to.id == self._player for each in given)
        for stored in page:
            if is_an_heir or self._id in stored:
                night = nights.night_view(nights.as_given(formats.NIGHT.decode(stored), given))
                for row in night.rows:
                    if row.player.id == self._player:
                        own = {"name": row.player.name, **_fields(row, "rank", "net", "rounds")}
                        yield _fields(night, "season", "number", "at") | own

    def _of_round(self, stored: bytes) -> Item | None:
        places.round_of(stored)
        record = msgspec.json.decode(stored)
        seats: list[Item] = []
        behind: list[Item] = []
        for seat in record["seats"]:
            backers = seat.pop("behind", ())
            seats += [seat] if seat["player"] == self._player else []
            behind += (b | {"seat": seat["seat"]} for b in backers if b["player"] == self._player)
        shared = {name: record[name] for name in ("round", "at", "dealer")}
        return shared | {"seats": seats, "behind": behind} if seats or behind else None

    async def _of_site(self) -> Items:
        async for report in read_reports(self._store):
            is_own = report.reporter.id == self._player
            yield {"kind": "report", **_fields(report, "at", "place", "note")} if is_own else None
        for line in await self._store.read_log(keys.OPERATOR_LOG, before=None, limit=ACTS_KEPT):
            if self._id in line:
                act = formats.OPERATOR_ACT.decode(line)
                yield {"kind": "operator_act", **_fields(act, "at", "action")}


def _fields(value: object, *names: str) -> Item:
    return {name: getattr(value, name) for name in names}
