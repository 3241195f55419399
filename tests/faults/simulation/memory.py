"""A store's data in memory. It can undo its latest commits, as a failover may."""

from collections import deque

from holecard.store.interface import Document

_UNDOABLE = 12


class Memory:
    def __init__(self, now_ms):
        self.links = []
        """Those that hear what is published."""
        self._now_ms = now_ms
        self._documents, self._logs, self._listings, self._dues = {}, {}, {}, {}
        self._latest = deque(maxlen=_UNDOABLE)

    def read(self, keys):
        return [self._document(key) for key in keys]

    def read_log(self, log, before, limit):
        entries = sorted(self._logs.get(log, ()), reverse=True)
        return [value for at, value in entries if before is None or at < before][:limit]

    def read_listings(self, after, limit):
        return sorted(item for item in self._listings.items() if item[0] > after)[:limit]

    def read_due(self, until, limit, skip):
        due = sorted((at, table) for table, at in self._dues.items() if at <= until)
        return [(table, at) for at, table in due[skip : skip + limit]]

    def commit(self, commit, left_out=None):
        for key, version in commit.expect:
            document = self._document(key)
            if (document.version if document else None) != version:
                return False
        undo = []
        self._latest.append((commit, undo))
        for place, key, value in self._writes(commit):
            undo.append((place, key, place.get(key)))
            _set(place, key, value)
        for channel, message in commit.publishes:
            for link in self.links:
                if link is not left_out:
                    link.carry(channel, message)
        return True

    def roll_back(self, count):
        """Undoes up to so many commits, each one whole, and returns them."""
        undone = [self._latest.pop() for _ in range(min(count, len(self._latest)))]
        for _, undo in undone:
            for place, key, value in reversed(undo):
                _set(place, key, value)
        return [commit for commit, _ in undone]

    def _writes(self, commit):
        now = self._now_ms()
        for key, version, value, ttl_ms in commit.puts:
            expiry = None if ttl_ms is None else now + ttl_ms
            yield self._documents, key, (Document(version, value), expiry)
        for key, ttl_ms in commit.touches:
            if document := self._document(key):
                yield self._documents, key, (document, now + ttl_ms)
        for key in commit.deletes:
            yield self._documents, key, None
            yield self._logs, key, None
        for log, position, value, cap in commit.appends:
            entries = [*self._logs.get(log, ()), (position, value)]
            yield self._logs, log, sorted(entries)[-cap:] if len(entries) > cap else entries
        for key, listing in commit.listings:
            yield self._listings, key, listing
        for table, due in commit.dues:
            yield self._dues, table, due

    def _document(self, key):
        document, expiry = self._documents.get(key, (None, None))
        return document if expiry is None or expiry > self._now_ms() else None


def _set(place, key, value):
    if value is None:
        place.pop(key, None)
    else:
        place[key] = value
