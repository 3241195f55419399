"""Races that the simulation found or could find, each staged step by step on two nodes."""

import asyncio
import json
from random import Random

from holecard.node import keys
from holecard.node.live.commits import departed_in
from tests.faults.simulation.loop import VirtualLoop
from tests.faults.simulation.machine import Machine, VirtualClock
from tests.faults.simulation.memory import Memory
from tests.faults.simulation.weather import Weather


class Guest:
    def __init__(self, machine):
        self.heard = []
        self._socket = machine.accept()

    async def send(self, type, id, **fields):
        await self._socket.send(json.dumps({"type": type, "id": id, **fields}))

    async def reply_to(self, id):
        while True:
            self.heard.append(message := json.loads(await self._socket.recv()))
            if message.get("reply_to") == id:
                return message

    async def ask(self, type, id=None, **fields):
        await self.send(type, id or type, **fields)
        return await self.reply_to(id or type)

    async def greet(self, token=None):
        welcome = await self.ask("hello", protocol=1, token=token)
        self.id, self.token = welcome["player"]["id"], welcome["token"]


class Room:
    """A room of one seat, with its host on the second node."""

    async def open(self):
        weather = Weather(Random(1), stormy=False)
        self.memory = Memory(VirtualClock().now)
        self.first, self.second = Machine(self.memory, weather), Machine(self.memory, weather)
        await asyncio.sleep(2)
        self.host = Guest(self.second)
        await self.host.greet()
        self.id = (await self.host.ask("create_table", settings={"seats": 1}))["table"]
        await self.host.ask("join", table=self.id)
        return self

    async def guest(self, machine, token=None):
        guest = Guest(machine)
        await guest.greet(token)
        await guest.ask("join", table=self.id)
        return guest


def in_a_room(test):
    async def play():
        async with asyncio.timeout(600):
            await test(await Room().open())

    return lambda: VirtualLoop().run(play())


@in_a_room
async def test_a_refused_command_stays_refused_when_its_first_copy_wakes_up(room):
    await room.host.ask("sit")
    before = await room.guest(room.first)
    room.first.stall(20)
    await before.send("sit", "mine")
    after = await room.guest(room.second, before.token)
    assert (await after.ask("sit", "mine"))["code"] == "table_full"

    await room.host.ask("leave_seat")
    assert (await before.reply_to("mine"))["code"] == "table_full"
    assert (await after.ask("join", table=room.id))["table"]["seats"] == [None]


@in_a_room
async def test_whoever_has_heard_a_refusal_may_try_again_with_the_same_id(room):
    await room.host.ask("sit")
    guest = await room.guest(room.first)
    assert (await guest.ask("sit", "mine"))["code"] == "table_full"
    await room.host.ask("leave_seat")
    assert (await guest.ask("sit", "mine"))["type"] == "ok"


@in_a_room
async def test_a_resend_that_came_before_the_join_is_not_refused_for_good(room):
    early = Guest(room.first)
    await early.greet()
    assert (await early.ask("sit", "mine"))["code"] == "not_joined"
    assert (await (await room.guest(room.second, early.token)).ask("sit", "mine"))["type"] == "ok"


@in_a_room
async def test_a_resend_that_is_overtaken_by_its_first_copy_is_shown_before_its_ok(room):
    await room.host.ask("sit")
    before = await room.guest(room.second)
    after = await room.guest(room.first, before.token)
    store = room.first.store
    commit = store.commit

    async def after_the_first_copy(change):
        if any("receipt:mine" in put.key for put in change.puts):
            store.cut(5, calls_too=False)
            await room.host.ask("leave_seat")
            await before.ask("sit", "mine")
        return await commit(change)

    store.commit = after_the_first_copy
    assert (await after.ask("sit", "mine"))["type"] == "ok"
    (latest,) = [message for message in after.heard if message.get("reason") == "resync"]
    assert latest["table"]["seats"][0]["player"]["id"] == before.id


@in_a_room
async def test_a_sit_that_is_overtaken_by_a_removal_wins_no_seat(room):
    await expect_no_place_after_a_removal(room, "sit")


@in_a_room
async def test_a_join_queue_that_is_overtaken_by_a_removal_wins_no_place(room):
    await room.host.ask("sit")
    await expect_no_place_after_a_removal(room, "join_queue")


async def expect_no_place_after_a_removal(room, command):
    """A place would let them back in without the password."""
    guest = await room.guest(room.first)
    await asyncio.sleep(1)
    store = room.first.store
    commit = store.commit

    async def after_the_removal(change):
        if any("receipt:mine" in put.key for put in change.puts):
            store.commit = commit
            assert (await room.host.ask("remove_player", player=guest.id))["type"] == "ok"
        return await commit(change)

    store.commit = after_the_removal
    assert (await guest.ask(command, "mine")).get("code") == "not_joined"
    table = (await room.host.ask("join", table=room.id))["table"]
    assert guest.id not in json.dumps([table["seats"], table["queue"]])


@in_a_room
async def test_a_ledger_from_a_commit_that_was_rolled_back_is_not_written_again(room):
    await room.host.ask("change_table", settings={"seats": 2})
    await room.host.ask("sit")
    guest = await room.guest(room.first)
    await guest.ask("sit")
    await asyncio.sleep(1)
    store = room.first.store
    read = store.read

    async def read_what_is_then_lost(*names):
        if names != (keys.departed(room.id),):
            return await read(*names)
        store.read = read
        store.cut(1, calls_too=False)
        await room.host.ask("leave_seat")
        documents = await read(*names)
        room.memory.roll_back(1)
        return documents

    store.read = read_what_is_then_lost
    assert (await guest.ask("leave_seat"))["type"] == "ok"
    (departed,) = await read(keys.departed(room.id))
    assert list(departed_in(departed)) == [guest.id]


@in_a_room
async def test_a_copy_that_a_frozen_node_has_not_read_is_dropped_once_its_id_is_forgotten(room):
    frozen = await room.guest(room.first, room.host.token)
    await frozen.ask("sit")
    room.first.stall(170)
    await expect_one_grant(room, frozen)


@in_a_room
async def test_a_copy_that_a_frozen_node_has_begun_is_dropped_once_its_id_is_forgotten(room):
    frozen = await room.guest(room.first, room.host.token)
    await frozen.ask("sit")
    await asyncio.sleep(1)
    store = room.first.store
    read = store.read

    async def freeze_while_reading(*names):
        if names == (keys.presence(room.id),):
            store.read = read
            room.first.stall(170)
        return await read(*names)

    store.read = freeze_while_reading
    await expect_one_grant(room, frozen)


async def expect_one_grant(room, frozen):
    gift = {"player": room.host.id, "amount": 500}
    await frozen.send("grant_chips", "gift", **gift)
    await asyncio.sleep(10)
    assert (await room.host.ask("grant_chips", "gift", **gift))["type"] == "ok"
    assert (await frozen.reply_to("gift")).get("code") == "unavailable"
    assert (await room.host.ask("get_ledger"))["rows"][0]["granted"] == 500

    await asyncio.sleep(5)
    assert (await frozen.ask("grant_chips", "another", **gift))["type"] == "ok"
