"""Resends and races between copies of a command, each staged step by step on two nodes."""

import asyncio
import json

import pytest

from holecard.node.storage.keys import TableKeys
from holecard_protocol import commands as cmd
from tests.faults.backers import read_table
from tests.faults.evidence import Attempt
from tests.faults.simulation.machine import Machine
from tests.faults.staging import at_every_step, hold_back, stage, staged, writing


@staged
async def test_a_refused_command_stays_refused_when_its_first_copy_wakes_up(stage):
    host, room = await stage.room(stage.second, seats=1)
    await host.do("sit")
    before = await stage.guest(stage.first, room)
    stage.first.stall(20)
    await before.send("sit", "mine")
    after = await stage.guest(stage.second, room, same_as=before)
    assert (await after.ask("sit", "mine"))["code"] == "table_full"

    await host.do("leave_seat")
    assert (await before.reply_to("mine"))["code"] == "table_full"
    assert stage.state(room).seats == (None,)


@staged
async def test_whoever_has_heard_a_refusal_may_try_again_with_the_same_id(stage):
    host, room = await stage.room(stage.second, seats=1)
    await host.do("sit")
    guest = await stage.guest(stage.first, room)
    assert (await guest.ask("sit", "mine"))["code"] == "table_full"
    await host.do("leave_seat")
    assert (await guest.ask("sit", "mine"))["type"] == "ok"


@staged
async def test_a_resend_that_came_before_the_join_is_not_refused_for_good(stage):
    early = await stage.guest(stage.first)
    assert (await early.ask("sit", "mine"))["code"] == "not_joined"
    joined = await stage.guest(stage.second, "ONLINE1", same_as=early)
    assert (await joined.ask("sit", "mine"))["type"] == "ok"


@pytest.mark.parametrize("next_table", ["CASINO1", None])
@pytest.mark.parametrize("is_same_connection", [True, False])
@pytest.mark.parametrize(("command", "fields"), [("say", {"text": "Hi"}), ("sit", {})])
def test_a_resend_without_its_table_finds_its_reply_after_the_player_has_moved_on(
    command, fields, is_same_connection, next_table
):
    async def scene(stage):
        guest = await stage.guest(stage.first, "ONLINE1")
        reply = await guest.do(command, "mine", **fields)
        await guest.ask("leave_seat")
        await guest.do("leave")
        if not is_same_connection:
            guest = await stage.guest(stage.second, same_as=guest)
        if next_table:
            await guest.do("join", table=next_table)
        assert await guest.ask(command, "mine", **fields) == reply
        assert await stage.effects_of("mine") == ["ONLINE1"]

    stage(scene)


@staged
async def test_a_resend_that_is_overtaken_by_its_first_copy_is_shown_before_its_ok(stage):
    host, room = await stage.room(stage.second, seats=1)
    await host.do("sit")
    before = await stage.guest(stage.second, room)
    after = await stage.guest(stage.first, room, same_as=before)

    async def the_first_copy():
        stage.first.store.cut(5, calls_too=False)
        await host.do("leave_seat")
        await before.do("sit", "mine")

    hold_back(stage.first, writing(":mine"), the_first_copy)
    await after.do("sit", "mine")
    (latest,) = [message for message in after.heard if message.get("reason") == "resync"]
    assert latest["table"]["seats"][0]["player"]["id"] == before.id


@staged
async def test_a_conflict_waits_for_the_late_update_and_sends_no_snapshot(stage):
    ahead, behind = [await stage.guest(each, "ONLINE1") for each in (stage.second, stage.first)]
    store, carry = stage.first.store, stage.first.store.carry
    store.carry = lambda *message: asyncio.get_running_loop().call_later(1, carry, *message)
    await ahead.do("sit")
    await behind.do("sit")
    assert [each["type"] for each in behind.heard if each["type"] != "audience"][-3:] == [
        "update",
        "update",
        "ok",
    ]


@staged
async def test_two_copies_that_wait_for_one_commit_take_effect_once(stage):
    other = await stage.guest(stage.first, "ONLINE1")
    one = await stage.guest(stage.first, "ONLINE1")
    two = await stage.guest(stage.first, "ONLINE1", same_as=one)
    third = await stage.guest(stage.first, "ONLINE1")

    async def all_arrive():
        for guest, id in ((third, "theirs"), (one, "mine"), (two, "mine")):
            await guest.send("say", id, text="Hi", table="ONLINE1")
            await asyncio.sleep(0.2)

    hold_back(stage.first, writing(":ahead"), all_arrive)
    await other.do("say", "ahead", text="Hi")
    assert [(await guest.reply_to("mine"))["type"] for guest in (one, two)] == ["ok", "ok"]
    assert await stage.effects_of("mine") == ["ONLINE1"]
    await stage.check()
    assert stage.evidence.counts["shared commits"] == 1


@pytest.mark.parametrize("command", ["sit", "join_queue"])
def test_a_command_that_is_overtaken_by_a_removal_wins_no_place(command):
    """A place would let them back in without the password."""

    async def scene(stage):
        host, room = await stage.room(stage.second, seats=1)
        if command == "join_queue":
            await host.do("sit")
        guest = await stage.guest(stage.first, room)
        await asyncio.sleep(1)
        hold_back(stage.first, writing(":mine"), lambda: host.do("remove_player", player=guest.id))
        assert (await guest.ask(command, "mine")).get("code") == "not_joined"
        table = (await host.do("join", table=room))["table"]
        assert guest.id not in json.dumps([table["seats"], table["queue"]])

    stage(scene)


@staged
async def test_a_ledger_from_a_commit_that_was_rolled_back_is_not_written_again(stage):
    host, room = await stage.room(stage.second, seats=2)
    await host.do("sit")
    guest = await stage.guest(stage.first, room)
    await guest.do("sit")
    await asyncio.sleep(1)
    stage.memory.make_lasting()
    await host.do("leave_seat")

    async def a_failover():
        stage.roll_back(12)

    await asyncio.sleep(0.2)
    hold_back(stage.first, writing(":departed"), a_failover)
    await guest.do("leave_seat")
    _, holdings = await read_table(stage.store, room)
    assert list(holdings) == [guest.id]


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_copy_on_a_frozen_node_is_dropped_once_its_id_is_forgotten(has_begun):
    async def scene(stage):
        host, room = await stage.room(stage.second)
        frozen = await stage.guest(stage.first, room, same_as=host)
        await frozen.do("sit")
        await asyncio.sleep(1)
        store, read = stage.first.store, stage.first.store.read

        async def freeze_while_reading(*keys):
            if keys == (TableKeys(room).attendance,):
                store.read = read
                stage.first.stall(170)
            return await read(*keys)

        if has_begun:
            store.read = freeze_while_reading
        else:
            stage.first.stall(170)
        gift = {"player": host.id, "amount": 500}
        for id in ("gift", "another"):
            stage.evidence.attempts[id] = Attempt(cmd.GrantChips(id=id, **gift), room, "ok")
        await frozen.send("grant_chips", "gift", **gift)
        await asyncio.sleep(10)
        await host.do("grant_chips", "gift", **gift)
        assert (await frozen.reply_to("gift")).get("code") == "unavailable"

        await asyncio.sleep(5)
        await frozen.do("grant_chips", "another", **gift)

    stage(scene)


@pytest.mark.parametrize("blow", [Machine.crash, lambda m: m.stall(3)], ids=["crash", "stall"])
def test_create_table_opens_one_room_wherever_it_is_interrupted(blow):
    async def scene(stage, trap):
        before, settings = await stage.guest(stage.first), {"listed": True}
        known = set(stage.evidence.tables)
        await before.send("create_table", "mine", settings=settings)
        await trap.around(stage.first, blow, lambda: set(stage.evidence.tables) - known)
        after = await stage.guest(stage.second, same_as=before)
        reply = await after.do("create_table", "mine", settings=settings)
        if blow is not Machine.crash:
            assert await before.reply_to("mine") == reply
        assert await stage.effects_of("mine") == [reply["table"]]
        assert [room["id"] for room in (await after.do("get_rooms"))["rooms"]] == [reply["table"]]

    at_every_step(scene)
