"""A store's data in memory. It can undo its latest commits, as a failover may."""

from collections import deque

from msgspec.structs import astuple

from holecard.store.interface import Document, IndexEntry

_UNDOABLE = 12


class Memory:
    def __init__(self, now_ms):
        self.links = []
        """Those that hear what is published."""
        self.on_commit = lambda commit: None
        self._now_ms = now_ms
        self._documents, self._logs, self._indexes = {}, {}, {}
        self._latest = deque(maxlen=_UNDOABLE)

    def read(self, keys):
        return [self._document(key) for key in keys]

    def read_log(self, log, before, limit):
        entries = sorted(self._logs.get(log, ()), reverse=True)
        return [value for at, value in entries if before is None or at < before][:limit]

    def read_index(self, key, lowest, highest, limit):
        scores = self._indexes.get(key, {}).items()
        return sorted(IndexEntry(s, member) for member, s in scores if lowest <= s <= highest)[
            :limit
        ]

    def keys(self, prefix):
        return [key for key in self._documents if key.startswith(prefix) and self._document(key)]

    def score_of(self, member, index):
        """In whichever shard of that index has it."""
        shards = (shard for key, shard in self._indexes.items() if key.endswith(index))
        return next((shard[member] for shard in shards if member in shard), None)

    def commit(self, commit, left_out=None):
        for key, version in commit.expect:
            document = self._document(key)
            if (document.version if document else None) != version:
                return False
        if any(self._index(s.key).get(s.member) != s.score for s in commit.expect_scores):
            return False
        undo = []
        for place, key, value in self._writes(commit):
            undo.append((place, key, place.get(key)))
            _set(place, key, value)
        if undo:
            self._latest.append((commit, undo))
            self.on_commit(commit)
        for link in self.links if commit.message else ():
            if link is not left_out:
                link.carry(commit.partition, commit.message)
        return True

    def make_lasting(self):
        """No rollback undoes what is stored so far."""
        self._latest.clear()

    def roll_back(self, count):
        """Undoes up to so many commits, each one whole, and returns them."""
        undone = [self._latest.pop() for _ in range(min(count, len(self._latest)))]
        for _, undo in undone:
            for place, key, value in reversed(undo):
                _set(place, key, value)
        return [commit for commit, _ in undone]

    def _writes(self, commit):
        now = self._now_ms()
        for key, version, value, ttl_ms in map(astuple, commit.puts):
            expiry = None if ttl_ms is None else now + ttl_ms
            yield self._documents, key, (Document(version, value), expiry)
        for key, ttl_ms in commit.touches:
            if document := self._document(key):
                yield self._documents, key, (document, now + ttl_ms)
        for key in commit.deletes:
            yield self._documents, key, None
            yield self._logs, key, None
        for log, position, value, cap in map(astuple, commit.appends):
            entries = [*self._logs.get(log, ()), (position, value)]
            yield self._logs, log, sorted(entries)[-cap:] if len(entries) > cap else entries
        for log, old, new in map(astuple, commit.edits):
            edited = ((at, new if value == old else value) for at, value in self._logs.get(log, ()))
            yield self._logs, log, [entry for entry in edited if entry[1]] or None
        for score in commit.scores:
            yield self._index(score.key), score.member, score.score

    def _index(self, key):
        return self._indexes.setdefault(key, {})

    def _document(self, key):
        document, expiry = self._documents.get(key, (None, None))
        return document if expiry is None or expiry > self._now_ms() else None


def _set(place, key, value):
    if value is None:
        place.pop(key, None)
    else:
        place[key] = value
