"""What interface.py promises of messages, in every store that serves several nodes."""

import asyncio

import pytest

from holecard.store.interface import Commit, StoreUnavailable
from tests.store.observing import Inbox, change, hear_everything, listen, write


async def test_messages_arrive_in_commit_order_from_their_own_partition(two_nodes):
    store, sender = two_nodes
    inbox, other = await listen(store), await listen(store, "other")
    messages = [b"%d" % n + bytes(range(256)) for n in range(600)]
    await asyncio.gather(*(sender.commit(change(message=m)) for m in messages))
    await hear_everything(store, sender)
    assert (inbox.messages, other.messages, inbox.gaps) == (messages, [], 0)


@pytest.mark.parametrize("value", [b"", b"state", b"dealt: state", b"another state"])
async def test_a_message_that_repeats_a_stored_value_arrives_whole(two_nodes, value):
    store, sender = two_nodes
    inbox = await listen(store)
    await sender.commit(write(value=value, message=b"dealt: state"))
    await hear_everything(store, sender)
    assert inbox.messages == [b"dealt: state"]


async def test_a_commit_that_conflicts_or_has_no_message_sends_none(two_nodes):
    store, sender = two_nodes
    inbox = await listen(store)
    assert not await sender.commit(write(expect=[("table", "v0")], message=b"dealt"))
    assert await sender.commit(write())
    await hear_everything(store, sender)
    assert inbox.messages == []


async def test_a_sender_that_listens_too_is_still_heard(two_nodes):
    store, sender = two_nodes
    inbox, _ = await listen(store), await listen(sender)
    await sender.commit(change(message=b"dealt"))
    await hear_everything(store, sender)
    assert inbox.messages == [b"dealt"]


async def test_a_listener_hears_nothing_after_unsubscribing(two_nodes):
    store, sender = two_nodes
    inbox = await listen(store)
    committing = asyncio.create_task(sender.commit(change(message=b"late")))
    await asyncio.sleep(0)
    store.unsubscribe("table")
    await committing
    await hear_everything(store, sender)
    assert inbox.messages == []


async def test_a_partition_can_be_subscribed_again_at_once(two_nodes):
    store, sender = two_nodes
    first = await listen(store)
    store.unsubscribe("table")
    second = await listen(store)
    await sender.commit(change(message=b"dealt"))
    await hear_everything(store, sender)
    assert (first.messages, second.messages) == ([], [b"dealt"])


async def test_unsubscribing_overtakes_a_subscribe_under_way(two_nodes):
    (store, sender), inbox = two_nodes, Inbox()
    subscribing = asyncio.create_task(store.subscribe("table", inbox))
    await asyncio.sleep(0)
    store.unsubscribe("table")
    await subscribing
    await sender.commit(change(message=b"dealt"))
    await hear_everything(store, sender)
    assert inbox.messages == []


async def test_a_listener_with_a_bug_harms_no_other(two_nodes):
    store, sender = two_nodes
    broken, inbox = await listen(store, "broken"), await listen(store)
    broken.messages = None
    assert await sender.commit(Commit("broken", message=b"boom"))
    assert await sender.commit(change(message=b"dealt"))
    await hear_everything(store, sender)
    assert (inbox.messages, inbox.gaps) == ([b"dealt"], 0)


async def test_a_closed_store_takes_no_listener(two_nodes):
    store, _ = two_nodes
    await store.close()
    with pytest.raises(StoreUnavailable, match="closed"):
        await listen(store)
