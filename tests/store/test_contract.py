"""What interface.py promises, of every store."""

import asyncio

import pytest

from holecard.store.interface import Append, Commit, Document, StoreUnavailable
from tests.store.observing import Inbox, hear_everything, listen, until, value_of, write

EVERY_BYTE = bytes(range(256))
LARGEST_EXACT = 2**53 - 1


async def is_gone(store, key):
    return await value_of(store, key) is None


async def append(store, *positions, cap=100):
    await store.commit(Commit(appends=[Append("log", p, b"%d" % p, cap) for p in positions]))


@pytest.mark.parametrize("value", [b"", EVERY_BYTE, b'{"hands":[],"n":9007199254740993}'])
async def test_a_value_comes_back_byte_for_byte(store, value):
    assert await store.commit(write("{tablé}:♠", value))
    assert await store.read("{tablé}:♠") == [Document("v1", value)]


async def test_a_large_value_comes_back(store):
    await store.commit(write(value=EVERY_BYTE * 8192))
    assert await value_of(store) == EVERY_BYTE * 8192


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
        ("absent", None, True),
        ("absent", "v1", False),
        ("absent", "", False),
    ],
)
async def test_an_expectation_holds_only_for_the_exact_version(store, key, version, holds):
    await store.commit(write())
    assert await store.commit(Commit(expect=[(key, version)])) is holds


async def test_one_failed_expectation_stops_every_part(store):
    await store.commit(write("kept"))
    inbox = await listen(store)
    everything = write(
        expect=[("kept", "v1"), ("absent", "v1")],
        touches=[("kept", 0)],
        deletes=["kept"],
        appends=[Append("log", 1, b"round", 5)],
        listings=[("table", b"open")],
        dues=[("table", 1)],
        publishes=[("table", b"dealt")],
    )
    assert await store.commit(everything) is False
    await hear_everything(store)
    assert await store.read("table", "kept") == [None, Document("v1", b"state")]
    assert await store.read_log("log", before=None, limit=9) == []
    assert await store.read_listings(after="", limit=9) == []
    assert await store.read_due(until=9, limit=9) == []
    assert inbox.messages == []


async def test_of_many_racing_commits_one_wins(store):
    racers = [write(value=b"%d" % n, expect=[("table", None)]) for n in range(50)]
    outcomes = await asyncio.gather(*map(store.commit, racers))
    assert outcomes.count(True) == 1
    assert await value_of(store) == b"%d" % outcomes.index(True)


async def test_a_read_never_sees_half_a_commit(store):
    async def move_chips():
        for n in range(50):
            await store.commit(
                Commit(puts=[*write("a", b"%d" % n).puts, *write("b", b"%d" % n).puts])
            )

    mover = asyncio.create_task(move_chips())
    while not mover.done():
        a, b = await store.read("a", "b")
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
    assert await store.commit(Commit(expect=[("table", None)]))


@pytest.mark.parametrize(
    "rescue", [write(), Commit(touches=[("table", 365 * 86_400_000)])], ids=["put", "touch"]
)
async def test_a_later_commit_replaces_the_time_to_live(store, rescue):
    commits = [write(ttl_ms=200), rescue, write("clock", ttl_ms=200)]
    await asyncio.gather(*map(store.commit, commits))
    await until(lambda: is_gone(store, "clock"))
    assert await value_of(store) == b"state"


async def test_a_touch_can_shorten_a_life(store):
    await store.commit(write())
    await store.commit(Commit(touches=[("table", 10)]))
    await until(lambda: is_gone(store, "table"))


async def test_a_touch_does_not_revive_a_document(store):
    await store.commit(write(ttl_ms=1))
    await until(lambda: is_gone(store, "table"))
    assert await store.commit(Commit(touches=[("table", 60_000)]))
    assert await is_gone(store, "table")


async def test_a_log_pages_backwards(store):
    await append(store, 3, 1, 10, 2)
    assert await store.read_log("log", before=None, limit=2) == [b"10", b"3"]
    assert await store.read_log("log", before=3, limit=9) == [b"2", b"1"]


async def test_a_capped_log_keeps_its_highest_positions(store):
    await append(store, 5, 6, 7, 8, 1, cap=3)
    assert await store.read_log("log", before=None, limit=9) == [b"8", b"7", b"6"]


async def test_large_positions_and_times_stay_exact(store):
    await append(store, LARGEST_EXACT, LARGEST_EXACT - 1)
    await store.commit(Commit(dues=[("a", LARGEST_EXACT), ("b", LARGEST_EXACT - 1)]))
    below = await store.read_log("log", before=LARGEST_EXACT, limit=9)
    assert below == [b"%d" % (LARGEST_EXACT - 1)]
    assert await store.read_due(until=LARGEST_EXACT - 1, limit=9) == [("b", LARGEST_EXACT - 1)]


async def test_listings_page_in_byte_order(store):
    await store.commit(Commit(listings=[(key, b"") for key in ("é", "b", "Z", "a", "-", "+")]))
    assert await store.read_listings(after="", limit=3) == [("+", b""), ("-", b""), ("Z", b"")]
    assert await store.read_listings(after="Z", limit=9) == [("a", b""), ("b", b""), ("é", b"")]


async def test_due_tables_come_earliest_first(store):
    await store.commit(Commit(dues=[("late", 31), ("c", 30), ("a", 0), ("b", 20)]))
    assert await store.read_due(until=30, limit=9) == [("a", 0), ("b", 20), ("c", 30)]
    assert await store.read_due(until=30, limit=1, skip=1) == [("b", 20)]


async def test_messages_arrive_in_commit_order_on_their_own_channel(store):
    inbox, other = await listen(store), await listen(store, "other")
    messages = [b"%d" % n + EVERY_BYTE for n in range(600)]
    await asyncio.gather(*(store.commit(Commit(publishes=[("table", m)])) for m in messages))
    await hear_everything(store)
    assert (inbox.messages, other.messages, inbox.gaps) == (messages, [], 0)


async def test_a_listener_hears_nothing_after_unsubscribing(store):
    inbox = await listen(store)
    committing = asyncio.create_task(store.commit(Commit(publishes=[("table", b"late")])))
    await asyncio.sleep(0)
    store.unsubscribe("table")
    await committing
    await hear_everything(store)
    assert inbox.messages == []


async def test_a_channel_can_be_subscribed_again_at_once(store):
    first = await listen(store)
    store.unsubscribe("table")
    second = await listen(store)
    await store.commit(Commit(publishes=[("table", b"dealt")]))
    await hear_everything(store)
    assert (first.messages, second.messages) == ([], [b"dealt"])


async def test_unsubscribing_overtakes_a_subscribe_under_way(store):
    inbox = Inbox()
    subscribing = asyncio.create_task(store.subscribe("table", inbox))
    await asyncio.sleep(0)
    store.unsubscribe("table")
    await subscribing
    await store.commit(Commit(publishes=[("table", b"dealt")]))
    await hear_everything(store)
    assert inbox.messages == []


async def test_a_listener_with_a_bug_harms_no_other(store):
    broken, inbox = await listen(store, "broken"), await listen(store)
    broken.messages = None
    assert await store.commit(Commit(publishes=[("broken", b"boom"), ("table", b"dealt")]))
    await hear_everything(store)
    assert (inbox.messages, inbox.gaps) == ([b"dealt"], 0)


async def test_data_outlives_the_store_that_wrote_it(open_any):
    first = await open_any()
    await first.commit(write())
    await first.close()
    assert await value_of(await open_any()) == b"state"


async def test_a_closed_store_refuses_calls_and_leaves_no_task(open_any):
    tasks_before = asyncio.all_tasks()
    store = await open_any()
    await asyncio.gather(store.close(), store.close())
    for call in (store.ping(), store.read("a"), store.commit(write()), listen(store)):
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
