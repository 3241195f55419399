"""A node crashes, or stalls and wakes later, at every step of a small tournament."""

import asyncio
import os

import pytest

from tests.faults.simulation.machine import Machine
from tests.faults.staging import at_every_step, hold_back, staged, until, writing

QUICK = {"seats": 2, "bet_seconds": 1, "turn_seconds": 1, "pause_seconds": 0}
STALL_SECONDS = 12
"""Long enough for the other node to take the tournament up."""


def stall(machine):
    machine.stall(STALL_SECONDS)


each_blow = pytest.mark.parametrize("blow", [Machine.crash, stall])


def at_every_step_of_a_long(scene):
    """Most of its store calls only poll. The short form stops at the commits."""
    is_thorough = bool(os.environ.get("HOLECARD_EVERY_CALL"))
    at_every_step(scene, counting=lambda commit: is_thorough or commit is not None)


async def entered(stage, people=2, **fields):
    """Returns the organiser, who is on the first node, the code, and the entrants."""
    organiser = await stage.guest(stage.first)
    fields = {"rounds": 1, "final_rounds": 1, "settings": QUICK} | fields
    code = (await organiser.do("create_tournament", **fields))["tournament"]
    guests = [await stage.guest(stage.first) for _ in range(people)]
    for guest in guests:
        await guest.do("enter_tournament", tournament=code)
    return organiser, code, guests


async def is_over(stage, code):
    await until(lambda: stage.tournament(code).stage == "over", 0.2)


async def through_a_blow(stage, trap, blow, guest, type, is_done, **fields):
    """Sends it to the first node, and again to the second. Returns that connection and reply."""
    await guest.send(type, "mine", **fields)
    await trap.around(stage.first, blow, is_done)
    again = await stage.guest(stage.second, same_as=guest)
    reply = await again.do(type, "mine", **fields)
    if blow is not Machine.crash:
        assert await guest.reply_to("mine") == reply
    return again, reply


async def times_done(stage, command="mine"):
    return len(await stage.effects_of(command))


@each_blow
def test_a_whole_tournament_that_everyone_has_left(blow):
    """Nobody asks the second node, so only the index can tell it of the tournament."""

    async def scene(stage, trap):
        organiser, code, _ = await entered(stage)
        await organiser.do("enter_bots", tournament=code)
        await organiser.send("start_tournament", "mine", tournament=code)
        await trap.around(stage.first, blow, lambda: stage.tournament(code).stage == "over")
        await asyncio.sleep(STALL_SECONDS + 1 if blow is stall else 0.1)
        if stage.tournament(code).stage != "open":
            await is_over(stage, code)
            assert len(stage.tournament(code).results) == 3

    at_every_step_of_a_long(scene)


@each_blow
def test_creating(blow):
    async def scene(stage, trap):
        organiser, known = await stage.guest(stage.first), stage.evidence.tournaments
        again, reply = await through_a_blow(
            stage, trap, blow, organiser, "create_tournament", lambda: known
        )
        listed = (await again.do("get_rooms"))["tournaments"]
        assert [each["id"] for each in listed] == list(known) == [reply["tournament"]]

    at_every_step(scene)


@each_blow
def test_starting(blow):
    async def scene(stage, trap):
        organiser, code, _ = await entered(stage, 3, final_rounds=0)

        def is_open():
            return stage.state(f"{code}T1") and stage.state(f"{code}T2")

        await through_a_blow(
            stage, trap, blow, organiser, "start_tournament", is_open, tournament=code
        )
        await is_over(stage, code)
        assert await times_done(stage) == 1

    at_every_step(scene)


@each_blow
def test_coming_late(blow):
    async def scene(stage, trap):
        slow = QUICK | {"bet_seconds": 5}
        organiser, code, _ = await entered(stage, 1, final_rounds=0, settings=slow)
        late = await stage.guest(stage.first)
        await organiser.do("start_tournament", tournament=code)

        def is_seated():
            return stage.state(f"{code}T2")

        await through_a_blow(
            stage, trap, blow, late, "enter_tournament", is_seated, tournament=code
        )
        await is_over(stage, code)
        assert list(stage.state(f"{code}T2").players) == [late.id]

    at_every_step_of_a_long(scene)


ORDERS = {
    "pause_tournament": lambda table, _: table.paused,
    "rename_entrant": lambda table, id: table.players[id].person.name == "Annie",
    "remove_entrant": lambda table, id: id not in table.players,
    "end_tournament": lambda table, _: table.tournament.over,
}


@each_blow
@pytest.mark.parametrize("order", ORDERS)
def test_an_order_that_is_stored_reaches_the_table_without_a_resend(order, blow):
    async def scene(stage, trap):
        organiser, code, (ann,) = await entered(stage, 1, settings={"bet_seconds": 60})
        await organiser.do("start_tournament", tournament=code)
        fields = {"player": ann.id} if order.endswith("entrant") else {}
        fields |= {"name": "Annie"} if order == "rename_entrant" else {}

        def is_followed():
            return ORDERS[order](stage.state(f"{code}T1"), ann.id)

        await organiser.send(order, "mine", tournament=code, **fields)
        await trap.around(stage.first, blow, is_followed)
        await asyncio.sleep(STALL_SECONDS + 2)
        assert is_followed() == bool(await times_done(stage))

    at_every_step(scene)


@each_blow
def test_repeating(blow):
    async def scene(stage, trap):
        organiser, code, guests = await entered(stage)
        await organiser.do("end_tournament", tournament=code)
        again, reply = await through_a_blow(
            stage,
            trap,
            blow,
            organiser,
            "repeat_tournament",
            lambda: stage.tournament(code).next,
            tournament=code,
        )
        repeat = stage.tournament(stage.tournament(code).next)
        assert (repeat.id, list(repeat.entrants)) == (reply["tournament"], [g.id for g in guests])
        assert repeat.id in [each["id"] for each in (await again.do("get_rooms"))["tournaments"]]

    at_every_step(scene)


@staged
async def test_a_repeat_that_was_refused_is_not_carried_out_by_a_late_copy(stage):
    organiser, code, _ = await entered(stage)
    again = await stage.guest(stage.second, same_as=organiser)
    stage.first.stall(STALL_SECONDS)
    await organiser.send("repeat_tournament", "mine", tournament=code)
    refusal = await again.ask("repeat_tournament", "mine", tournament=code)
    await again.do("end_tournament", tournament=code)
    assert await organiser.reply_to("mine") == refusal
    assert stage.tournament(code).next is None


@staged
async def test_a_table_does_not_stay_in_a_pause_that_a_rollback_took_from_its_tournament(stage):
    organiser, code, _ = await entered(stage)
    await organiser.do("start_tournament", tournament=code)

    async def a_failover():
        while stage.tournament(code).paused_at:
            stage.roll_back(1)

    hold_back(stage.first, writing(":report"), a_failover)
    await organiser.do("pause_tournament", tournament=code)
    assert stage.state(f"{code}T1").paused
    await is_over(stage, code)


@staged
async def test_a_watcher_hears_of_the_end_though_another_node_brought_it_about(stage):
    organiser, code, _ = await entered(stage)
    screen = await stage.guest(stage.second)
    await screen.do("get_tournament", tournament=code, watch=True)
    await organiser.do("end_tournament", tournament=code)
    assert (await screen.reply_to(None))["stage"] == "over"
