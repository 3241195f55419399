"""Random batches must do just what their commits would do one at a time, on plain dicts."""

import asyncio
from collections import Counter, defaultdict
from random import Random

from msgspec.structs import astuple

from holecard.store.interface import Append, Document, Put
from tests.store.observing import change, index_of, score

KEYS = ["table:a", "table:b", "table:c"]
AN_HOUR_MS = 3_600_000


class Model:
    def __init__(self):
        self.documents, self.scores = {}, {}
        self.logs = defaultdict(list)

    def commit(self, commit):
        versions = {key: document.version for key, document in self.documents.items()}
        if any(versions.get(key) != version for key, version in commit.expect):
            return False
        if any(self.scores.get(each.member) != each.score for each in commit.expect_scores):
            return False
        self.documents |= {put.key: Document(put.version, put.value) for put in commit.puts}
        for key in commit.deletes:
            self.documents.pop(key, None)
            self.logs[key] = []
        for log, position, value, cap in map(astuple, commit.appends):
            self.logs[log] = sorted([*self.logs[log], (position, value)], reverse=True)[:cap]
        self.scores |= {each.member: each.score for each in commit.scores}
        return True


def random_commit(random, caps):
    def some(make):
        return [make(random.choice(KEYS)) for _ in range(random.choice([0, 0, 1, 2]))]

    pick, blob = random.choice, random.randbytes
    return change(
        expect=some(lambda key: (key, pick([None, "v1", "v2"]))),
        puts=some(lambda key: Put(key, pick(["v1", "v2"]), blob(4), pick([None, AN_HOUR_MS]))),
        touches=some(lambda key: (key, AN_HOUR_MS)),
        deletes=some(str)[:1],
        appends=some(lambda key: Append(key, pick(range(-1, 3)), blob(8), caps[key])),
        expect_scores=some(lambda key: score(key, pick([None, 0, 1])))[:1],
        scores=some(lambda key: score(key, pick([None, 0, 1]))),
    )


async def test_batches_match_the_model(store):
    random, model, seen = Random(21), Model(), Counter()
    for _ in range(120):
        caps = {key: random.randrange(5) for key in KEYS}
        commits = [random_commit(random, caps) for _ in range(random.randint(1, 12))]
        outcomes = await asyncio.gather(*map(store.commit, commits))
        seen.update(outcomes)

        assert outcomes == [model.commit(commit) for commit in commits]
        assert await store.read(*KEYS) == [model.documents.get(key) for key in KEYS]
        for key in KEYS:
            entries = [value for _, value in model.logs[key]]
            assert await store.read_log(key, before=None, limit=9) == entries
        scores = sorted((at, key) for key, at in model.scores.items() if at is not None)
        assert await index_of(store) == scores
    assert min(seen[True], seen[False]) > 100
