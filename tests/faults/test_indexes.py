"""The deadline index and the lobby lose no table, whatever races with them or interrupts them.

Every stage also checks both after each commit.
"""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from holecard.node.storage import formats, indexes
from holecard.node.storage.keys import TableKeys
from holecard.store.interface import FORMAT_1_DEADLINES, Commit, Put, Score
from holecard.table.house import USUAL_KINDS
from holecard.table.opening import open_house_table
from holecard.table.signals import Rest
from holecard.table.timeouts import NEVER, next_due
from tests.faults.simulation.machine import Machine, services_on
from tests.faults.staging import at_every_step, hold_back, staged, until, writing

TABLE = "ONLINE1"


def raising(commit):
    return any(each.member == TABLE and (each.score or 0) > NEVER / 2 for each in commit.scores)


def is_put_off(stage):
    return stage.memory.score_of(TABLE, "deadlines") > stage.now()


@staged
async def test_a_commit_between_the_rest_and_the_raise_keeps_its_deadline(stage):
    stage.second.crash()
    guest = await stage.guest(stage.first, TABLE)
    await hold_back(stage.first, raising, lambda: guest.do("sit"))
    await asyncio.sleep(0.2)
    assert not is_put_off(stage)


@staged
async def test_a_commit_that_was_decided_before_the_raise_lowers_the_entry_again(stage):
    guest = await stage.guest(stage.first, TABLE)

    async def the_raise():
        await until(lambda: is_put_off(stage), 0.1)

    hold_back(stage.first, writing(":mine"), the_raise)
    await guest.do("sit", "mine")
    assert not is_put_off(stage)


@staged
async def test_a_commit_that_woke_the_table_and_then_stalled_lowers_the_entry_again(stage):
    guest = await stage.guest(stage.first, TABLE)
    await until(lambda: is_put_off(stage), 0.1)
    hold_back(stage.first, writing(":mine"), lambda: until(lambda: is_put_off(stage), 0.1))
    await guest.do("sit", "mine")
    assert not is_put_off(stage)


@staged
async def test_a_late_rest_does_not_hide_that_a_command_woke_the_table(stage):
    """Two sweepers came for the table, and the other has raised its entry already."""
    guest = await stage.guest(stage.first, TABLE)
    await until(lambda: is_put_off(stage), 0.1)
    async with asyncio.timeout(5), stage.first.node.tables.hold(TABLE) as live:

        async def both_wait():
            await guest.send("say", "mine", text="Hi")
            await asyncio.sleep(0.2)
            live.tasks.start(live.writer.run(Rest()))
            await asyncio.sleep(0.1)

        hold_back(stage.first, writing(":state"), both_wait)
        await live.writer.run(Rest())
        await guest.reply_to("mine")
    assert not is_put_off(stage)


@staged
async def test_a_table_that_rests_with_a_running_clock_is_put_to_rest_again_before_a_raise(stage):
    """As an upgrade leaves one. A node wakes it, and is cut off before its commit arrives."""
    host, room = await stage.room(stage.first, turn_seconds=0, pause_seconds=1)
    await host.do("sit")
    await stage.deal_until_my_turn(host, room)
    async with stage.first.node.tables.hold(room) as live:
        await live.writer.run(Rest())
    stores = stage.first.store, stage.second.store

    async def a_sweep_and_no_renewal():
        for store in stores:
            store.fails = lambda commit: commit.scores and not commit.expect_scores
        await asyncio.sleep(indexes.ABANDONED_AFTER / 1000 + 3)
        for store in stores:
            store.fails = lambda commit: False

    hold_back(stage.first, writing(":mine"), a_sweep_and_no_renewal)
    await host.do("act", "mine", turn=stage.state(room).turn, action="stand")
    assert stage.memory.score_of(room, "deadlines") <= stage.now()


@pytest.mark.parametrize("blow", [Machine.crash, lambda m: m.stall(3)], ids=["crash", "stall"])
@pytest.mark.parametrize("has_a_rival", [False, True])
def test_the_migration_may_be_interrupted_at_any_step(blow, has_a_rival, monkeypatch):
    monkeypatch.setattr(indexes, "_MOVED_AT_ONCE", 2)

    async def scene(stage, trap):
        services, look = services_on(stage.store, Random(3)), stage.memory.on_commit
        stage.memory.on_commit = lambda commit: None
        tables = [
            open_house_table(USUAL_KINDS["online"], number, services.context())
            for number in (1, 2, 3)
        ]
        for state in tables:
            keys, stored = TableKeys(state.id), formats.STATE.encode(replace(state, resting=True))
            put = Put(keys.state, services.new_version(), stored)
            await services.store.commit(Commit(keys.partition, puts=[put]))
        dues = {"ERASED": 5, **{state.id: next_due(state) for state in tables}}
        scores = [Score(FORMAT_1_DEADLINES, *entry) for entry in dues.items()]
        await services.store.commit(Commit(FORMAT_1_DEADLINES, scores=scores))

        def is_done():
            return not stage.memory.read_index(FORMAT_1_DEADLINES, 0, NEVER, 1)

        first, second = stage.machine(), has_a_rival and stage.machine()
        await trap.around(first, blow, is_done)
        second = second or stage.machine()
        await until(lambda: second.is_listening)
        assert is_done()
        stage.memory.on_commit = look
        # A stalled migration must not put off a table that has been woken since.
        guest = await stage.guest(second, TABLE)
        listed = {row["id"] for row in (await guest.do("list_tables"))["tables"]}
        assert listed >= {state.id for state in tables}
        await guest.do("sit")
        await asyncio.sleep(4)

    at_every_step(scene, opened=False)
