"""What interface.py promises, of every store."""

import asyncio

import pytest

from holecard.store.interface import Append, Commit, Document, LogEdit, Put, Score, StoreUnavailable
from tests.store.observing import (
    change,
    index_of,
    score,
    until,
    value_of,
    write,
)

EVERY_BYTE = bytes(range(256))
LARGEST_EXACT = 2**53 - 1


async def is_gone(store, key):
    return await value_of(store, key) is None


async def append(store, *positions, cap=100):
    await store.commit(change(appends=[Append("table:log", p, b"%d" % p, cap) for p in positions]))


@pytest.mark.parametrize("value", [b"", EVERY_BYTE, b'{"hands":[],"n":9007199254740993}'])
async def test_a_value_comes_back_byte_for_byte(store, value):
    assert await store.commit(write("{tablé}:♠", value))
    assert await store.read("{tablé}:♠") == [Document("v1", value)]


async def test_a_scan_finds_every_document_with_the_prefix_and_nothing_else(store):
    wanted = {f"table:[*]{number}" for number in range(1200)}
    puts = [Put(key, "v1", b"") for key in (*wanted, "table:*1", "table:[*", "table:z")]
    await store.commit(change(puts=puts, appends=[Append("table:[*]log", 1, b"line", 5)]))
    batches = [batch async for batch in store.scan("table:[*]")]
    assert {key for batch in batches for key in batch} == wanted


async def test_a_large_value_comes_back(store):
    await store.commit(write(value=EVERY_BYTE * 8192))
    assert await value_of(store) == EVERY_BYTE * 8192


async def test_an_edit_keeps_an_entry_in_its_place_or_removes_it(store):
    await append(store, 1, 2, LARGEST_EXACT)
    changes = (b"1", EVERY_BYTE), (b"2", b""), (b"%d" % LARGEST_EXACT, b"last"), (b"gone", b"back")
    assert await store.commit(change(edits=[LogEdit("table:log", *each) for each in changes]))
    assert await store.read_log("table:log", before=None, limit=9) == [b"last", EVERY_BYTE]
    assert await store.read_log("table:log", before=LARGEST_EXACT, limit=9) == [EVERY_BYTE]


async def test_reads_answer_in_the_order_asked(store):
    await asyncio.gather(store.commit(write("a", b"A")), store.commit(write("b", b"B")))
    a, b = Document("v1", b"A"), Document("v1", b"B")
    reads = asyncio.gather(store.read("b", "none", "a", "b"), store.read(), store.read("a"))
    assert await reads == [[b, None, a, b], [], [a]]


async def test_a_read_of_nothing_answers(store):
    assert await store.read() == []


@pytest.mark.parametrize(
    ("key", "version", "holds"),
    [
        ("table", "v1", True),
        ("table", "v2", False),
        ("table", "v", False),
        ("table", "v1state", False),
        ("table", "", False),
        ("table", None, False),
        ("table:absent", None, True),
        ("table:absent", "v1", False),
        ("table:absent", "", False),
    ],
)
async def test_an_expectation_holds_only_for_the_exact_version(store, key, version, holds):
    await store.commit(write())
    assert await store.commit(change(expect=[(key, version)])) is holds


async def test_one_failed_expectation_stops_every_part(store):
    await store.commit(write("table:kept"))
    everything = write(
        expect=[("table:kept", "v1"), ("table:absent", "v1")],
        touches=[("table:kept", 0)],
        deletes=["table:kept"],
        appends=[Append("table:log", 1, b"round", 5)],
        scores=[score("table", 1)],
    )
    assert await store.commit(everything) is False
    assert await store.read("table", "table:kept") == [None, Document("v1", b"state")]
    assert await store.read_log("table:log", before=None, limit=9) == []
    assert await index_of(store) == []


async def test_of_many_racing_commits_one_wins(store):
    racers = [write(value=b"%d" % n, expect=[("table", None)]) for n in range(50)]
    outcomes = await asyncio.gather(*map(store.commit, racers))
    assert outcomes.count(True) == 1
    assert await value_of(store) == b"%d" % outcomes.index(True)


async def test_a_read_never_sees_half_a_commit(store):
    async def move_chips():
        for n in range(50):
            await store.commit(
                change(puts=[*write("table:a", b"%d" % n).puts, *write("table:b", b"%d" % n).puts])
            )

    mover = asyncio.create_task(move_chips())
    while not mover.done():
        a, b = await store.read("table:a", "table:b")
        assert a == b
    await mover


async def test_thousands_of_calls_at_once_are_all_answered(store):
    keys = [f"table{n}" for n in range(2000)]
    assert all(await asyncio.gather(*(store.commit(write(key, key.encode())) for key in keys)))
    values = await asyncio.gather(*(value_of(store, key) for key in keys))
    assert values == [key.encode() for key in keys]


async def test_a_cancelled_caller_leaves_its_batch_alone(store):
    calls = [asyncio.create_task(store.commit(write(key))) for key in "abc"]
    calls += [asyncio.create_task(store.read("absent")) for _ in range(2)]
    await asyncio.sleep(0)
    calls[1].cancel()
    calls[3].cancel()
    assert await asyncio.gather(*calls[::2]) == [True, True, [None]]


async def test_a_key_that_is_not_text_fails_only_its_own_call(store):
    calls = [store.commit(write(key)) for key in ("a", "\ud800", "c")]
    calls += [store.read("\ud800"), store.read("absent")]
    a, bad_commit, c, bad_read, read = await asyncio.gather(*calls, return_exceptions=True)
    assert (a, c, read) == (True, True, [None])
    assert isinstance(bad_commit, UnicodeError)
    assert isinstance(bad_read, UnicodeError)


@pytest.mark.parametrize("ttl_ms", [20, 0, -5])
async def test_a_document_expires(store, ttl_ms):
    assert await store.commit(write(ttl_ms=ttl_ms))
    await until(lambda: is_gone(store, "table"))
    assert await store.commit(change(expect=[("table", None)]))


@pytest.mark.parametrize(
    "rescue", [write(), change(touches=[("table", 365 * 86_400_000)])], ids=["put", "touch"]
)
async def test_a_later_commit_replaces_the_time_to_live(store, rescue):
    commits = [write(ttl_ms=200), rescue, write("clock", ttl_ms=200)]
    await asyncio.gather(*map(store.commit, commits))
    await until(lambda: is_gone(store, "clock"))
    assert await value_of(store) == b"state"


async def test_a_touch_can_shorten_a_life(store):
    await store.commit(write())
    await store.commit(change(touches=[("table", 10)]))
    await until(lambda: is_gone(store, "table"))


async def test_a_touch_does_not_revive_a_document(store):
    await store.commit(write(ttl_ms=1))
    await until(lambda: is_gone(store, "table"))
    assert await store.commit(change(touches=[("table", 60_000)]))
    assert await is_gone(store, "table")


async def test_a_log_pages_backwards(store):
    await append(store, 3, 1, 10, 2)
    assert await store.read_log("table:log", before=None, limit=2) == [b"10", b"3"]
    assert await store.read_log("table:log", before=3, limit=9) == [b"2", b"1"]


async def test_a_capped_log_keeps_its_highest_positions(store):
    await append(store, 5, 6, 7, 8, 1, cap=3)
    assert await store.read_log("table:log", before=None, limit=9) == [b"8", b"7", b"6"]


async def test_large_positions_and_times_stay_exact(store):
    await append(store, LARGEST_EXACT, LARGEST_EXACT - 1)
    await store.commit(change(scores=[score("a", LARGEST_EXACT), score("b", LARGEST_EXACT - 1)]))
    below = await store.read_log("table:log", before=LARGEST_EXACT, limit=9)
    assert below == [b"%d" % (LARGEST_EXACT - 1)]
    assert await index_of(store) == [(LARGEST_EXACT - 1, "b"), (LARGEST_EXACT, "a")]
    assert not await store.commit(change(expect_scores=[score("a", LARGEST_EXACT - 1)]))


async def test_an_index_is_read_by_score_and_then_by_bytes_within_both_bounds(store):
    scores = {"late": 31, "é": 30, "b": 30, "Z": 30, "zero": 0, "first": -5, "early": -6}
    await store.commit(change(scores=[score(*entry) for entry in scores.items()]))
    wanted = [(-5, "first"), (0, "zero"), (30, "Z"), (30, "b"), (30, "é")]
    assert await store.read_index("table:index", -5, 30, 9) == wanted
    assert await store.read_index("table:index", -5, 30, 3) == wanted[:3]
    assert await store.read_index("table:other", -5, 30, 9) == []


async def test_a_member_has_one_score_until_it_is_taken_out(store):
    for value, wanted in ((7, [(7, "a")]), (3, [(3, "a")]), (None, []), (None, [])):
        assert await store.commit(change(scores=[score("a", value)]))
        assert await index_of(store) == wanted


@pytest.mark.parametrize(
    ("member", "value", "holds"),
    [("a", 0, True), ("a", 1, False), ("a", None, False), ("b", None, True), ("b", 0, False)],
)
async def test_an_expected_score_guards_the_whole_commit(store, member, value, holds):
    await store.commit(change(scores=[score("a", 0)]))
    guarded = write(expect_scores=[score(member, value)], scores=[score("a", 9)])
    assert await store.commit(guarded) is holds
    assert await value_of(store) == (b"state" if holds else None)
    assert await index_of(store) == [(9 if holds else 0, "a")]


@pytest.mark.parametrize(
    "part",
    [
        {"expect": [("player:wallet", None)]},
        {"puts": [Put("player:wallet", "v1", b"")]},
        {"appends": [Append("player:log", 1, b"", 1)]},
        {"edits": [LogEdit("player:log", b"1", b"")]},
        {"touches": [("player:wallet", 1)]},
        {"deletes": ["player:wallet"]},
        {"expect_scores": [Score("player:index", "a", 1)]},
        {"scores": [Score("player:index", "a", 1)]},
    ],
    ids=lambda part: next(iter(part)),
)
def test_a_commit_cannot_reach_outside_its_partition(part):
    assert Commit("player", **part)
    with pytest.raises(ValueError, match="outside the partition table"):
        Commit("table", **part)


async def test_submit_calls_back_once_for_each_commit_and_never_before_it_returns(store):
    results = []
    for _ in range(2):
        store.submit(write(expect=[("table", None)]), results.append)
    assert results == []
    await until(lambda: len(results) == 2)
    await store.close()
    store.submit(write(), results.append)
    assert results == [True, False]
    await until(lambda: len(results) > 2)
    assert [type(result) for result in results[2:]] == [StoreUnavailable]


async def test_a_callback_may_submit_the_next_commit(store):
    results = []
    following = write(version="v2", expect=[("table", "v1")])
    store.submit(write(), lambda _: store.submit(following, results.append))
    await until(lambda: results == [True])


async def test_a_callback_with_a_bug_harms_no_other(store, caplog):
    # All in one partition, since a cluster's primaries answer in any order.
    store.submit(write("table:a"), lambda _: 1 / 0)
    assert await store.commit(write("table:b"))
    assert await store.commit(write("table:c"))
    assert "ZeroDivisionError" in caplog.text


async def test_data_outlives_the_store_that_wrote_it(open_any):
    first = await open_any()
    await first.commit(write())
    await first.close()
    assert await value_of(await open_any()) == b"state"


async def test_a_closed_store_refuses_calls_and_leaves_no_task(open_any):
    tasks_before = asyncio.all_tasks()
    store = await open_any()
    await asyncio.gather(store.close(), store.close())
    for call in (store.ping(), store.read("a"), store.commit(write())):
        with pytest.raises(StoreUnavailable, match="closed"):
            await call
    store.unsubscribe("table")
    assert asyncio.all_tasks() == tasks_before


@pytest.mark.parametrize("ticks", [1, 2, 3])
async def test_closing_answers_the_calls_under_way(store, ticks):
    calls = [asyncio.create_task(store.commit(write(str(n)))) for n in range(600)]
    for _ in range(ticks):
        await asyncio.sleep(0)
    await store.close()
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        assert outcome is True or isinstance(outcome, StoreUnavailable)
