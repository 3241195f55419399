"""Pages of the lobby, read on request and sent again to their watchers when they change."""

from collections import Counter

from holecard.node import keys
from holecard.node.codec import to_frame
from holecard.node.listings import summaries_in
from holecard.node.live.presence import attendance_in, audience_size
from holecard.node.services import Services
from holecard.node.visitor import Visitor
from holecard_protocol.messages import Tables

PAGE_SIZE = 24
# Cursors come from clients, so the pages that are read again and again need a bound.
_MAX_WATCHED_PAGES = 50


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._watching: dict[Visitor, tuple[str, int]] = {}
        """Each watcher's cursor, and a hash of the page as they have it."""

    async def page(self, cursor: str) -> Tables:
        services = self._services
        listings = await services.store.read_listings(after=cursor, limit=PAGE_SIZE + 1)
        summaries = summaries_in(listings[:PAGE_SIZE])
        present = [keys.presence(summary.id) for summary in summaries]
        documents = await services.store.read(*present) if present else []
        now = services.clock.now()
        tables = [
            summary.model_copy(
                update={
                    "audience": audience_size(attendance_in(document, now)),
                    "house_edge_percent": services.advisor.known_edge(summary.rules),
                }
            )
            for summary, document in zip(summaries, documents, strict=True)
        ]
        more = len(listings) > PAGE_SIZE
        return Tables(
            reply_to=None, tables=tables, cursor=listings[PAGE_SIZE - 1][0] if more else None
        )

    def watch(self, watcher: Visitor, cursor: str, page: Tables) -> None:
        self._watching[watcher] = cursor, hash(to_frame(page))

    def unwatch(self, watcher: Visitor) -> None:
        self._watching.pop(watcher, None)

    async def send_changes(self) -> None:
        cursors = Counter(cursor for cursor, _ in self._watching.values())
        for cursor, _ in cursors.most_common(_MAX_WATCHED_PAGES):
            frame = to_frame(await self.page(cursor))
            fresh = cursor, hash(frame)
            for watcher, known in self._watching.items():
                if known[0] == cursor and known != fresh:
                    self._watching[watcher] = fresh
                    watcher.send(frame)
