"""Pages of the lobby, read on request and sent again to their watchers when they change."""

import asyncio
import re
from collections.abc import AsyncIterator
from typing import NamedTuple

from holecard import wire
from holecard.node.services import Services
from holecard.node.session import Session
from holecard.node.storage import indexes
from holecard.node.storage.tables import count_audiences, read_states
from holecard.store.interface import IndexEntry, Store
from holecard.table.state import TableState
from holecard.table.view import features_needed, is_in_lobby, summary_of

PAGE_SIZE = 24

_START = IndexEntry(0, "")
_CURSOR = re.compile(r"([0-9]{1,16})\.(\w+)")
# Cursors come from clients, so many different pages must not take all of the node's time.
_BETWEEN_PAGES_SECONDS = 0.01


class Query(NamedTuple):
    cursor: str
    features: frozenset[str]


async def listed_tables(
    store: Store, after: IndexEntry = _START, highest: int = 2**53
) -> AsyncIterator[tuple[IndexEntry, TableState]]:
    while entries := await indexes.read_lobby(store, after, highest, PAGE_SIZE + 1):
        states = await read_states(store, [entry.member for entry in entries])
        for after, state in zip(entries, states, strict=True):
            if isinstance(state, TableState) and is_in_lobby(state):
                yield after, state
        if len(entries) <= PAGE_SIZE:
            return


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._watching: dict[Session, tuple[Query, int]] = {}
        """What each watcher asked for, and a hash of the page as they have it."""

    async def page(self, query: Query) -> tuple[list[wire.TableSummary], str | None]:
        """The rows, and the cursor for the next page."""
        services, typed = self._services, _CURSOR.fullmatch(query.cursor)
        after = IndexEntry(int(typed[1]), typed[2]) if typed else _START
        states: list[TableState] = []
        cursor = None
        async for entry, state in listed_tables(services.store, after):
            if features_needed(state) <= query.features:
                if len(states) == PAGE_SIZE:
                    cursor = f"{after.score}.{after.member}"
                    break
                states.append(state)
                after = entry
        audiences = await count_audiences(
            services.store, [s.id for s in states], services.clock.now()
        )
        edges = (services.advisor.known_edge(state.rules) for state in states)
        return [*map(summary_of, states, audiences, edges)], cursor

    def watch(
        self, watcher: Session, query: Query, rows: list[wire.TableSummary], cursor: str | None
    ) -> None:
        self._watching[watcher] = query, hash(_page_frame(rows, cursor))

    def unwatch(self, watcher: Session) -> None:
        self._watching.pop(watcher, None)

    async def send_changes(self) -> None:
        for query in dict.fromkeys(query for query, _ in self._watching.values()):
            frame = _page_frame(*await self.page(query))
            fresh = query, hash(frame)
            for watcher, known in self._watching.items():
                if known[0] == query and known != fresh:
                    self._watching[watcher] = fresh
                    watcher.send(frame)
            await asyncio.sleep(_BETWEEN_PAGES_SECONDS)


def _page_frame(rows: list[wire.TableSummary], cursor: str | None) -> bytes:
    return wire.to_json(wire.Tables(reply_to=None, tables=rows, cursor=cursor))
