"""Backers, several seats and decisions at once, with a fault at each step."""

import asyncio

import pytest

from tests.faults.backers import read_table
from tests.faults.simulation.machine import Machine
from tests.faults.staging import TURN_SECONDS, at_every_step, stage, until

BEHIND = 700


async def backed_seat(stage):
    """The backer is on another node than the player, in the crowd behind a shared screen."""
    player, room = await stage.room(stage.second, {"bet_behind": True}, pause_seconds=5)
    await player.do("sit")
    await (await stage.guest(stage.first)).do("join", table=room, display=True)
    return player, await stage.guest(stage.first, room), room


def backings_heard_by(guest):
    return [message for message in guest.heard if message["type"] == "backing"]


def test_a_backer_in_the_crowd_hears_of_their_bet_before_its_ok():
    async def scene(stage):
        _, backer, _ = await backed_seat(stage)
        await backer.do("bet_behind", round=1, seat=0, amount=BEHIND)
        assert [backing["amount"] for backing in backings_heard_by(backer)] == [BEHIND]

    stage(scene)


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_bet_behind_that_is_resent_after_a_crash_is_placed_once(is_stored):
    async def scene(stage):
        _, backer, room = await backed_seat(stage)
        bet = {"round": 1, "seat": 0, "amount": BEHIND}
        await backer.send("bet_behind", "mine", **bet)
        await until(lambda: not is_stored or stage.state(room).backers)
        stage.first.crash()
        again = await stage.guest(stage.second, room, same_as=backer)
        await again.do("bet_behind", "mine", **bet)
        backing = (await again.do("join", table=room))["backing"]
        assert backing["stack"] == stage.state(room).settings.starting_stack - BEHIND
        assert await stage.effects_of("mine") == [room]

    stage(scene)


@pytest.mark.parametrize("fault", ["crash", "store away", "subscription cut"])
def test_a_backer_whose_node_missed_the_end_of_the_round_is_told_the_result(fault):
    async def scene(stage):
        player, backer, room = await backed_seat(stage)
        await backer.do("bet_behind", round=1, seat=0, amount=BEHIND)
        if fault == "crash":
            stage.first.crash()
        else:
            stage.first.store.cut(3, calls_too=fault == "store away")
        await player.do("bet", round=1, amount=1000)
        await player.do("deal", round=1)
        await until(lambda: stage.state(room).round == 2, 0.1)

        if fault == "crash":
            again = await stage.guest(stage.second, same_as=backer)
            told = (await again.do("join", table=room))["backing"]
        else:
            await backer.do("ping")
            told = backings_heard_by(backer)[-1]
        state, holdings = await read_table(stage.store, room)
        net = state.players[player.id].account.net * BEHIND // 1000
        assert (told["round"], told["net"], told["stack"]) == (1, net, holdings[backer.id].stack)

    stage(scene)


@pytest.mark.parametrize("seconds_left", [6, 1, 0.2])
def test_a_crash_gives_every_open_decision_a_full_clock(seconds_left):
    async def scene(stage):
        clocks = {"turn_seconds": TURN_SECONDS, "pause_seconds": 0}
        host, room = await stage.room(stage.second, {"turns": "at_once"}, **clocks)
        guests = [host, await stage.guest(stage.first, room)]
        for guest in guests:
            await guest.do("sit")
        await deal_until_both_decide(stage, guests, room)
        before = stage.state(room)
        await asyncio.sleep((before.clock.expires_at - stage.now()) / 1000 - seconds_left)
        stage.first.crash()
        crashed_at = stage.now()
        await until(lambda: stage.state(room).play != before.play, 0.1)
        assert stage.now() - crashed_at >= TURN_SECONDS * 1000

    stage(scene)


async def deal_until_both_decide(stage, guests, room):
    while len((state := stage.state(room)).turns) < 2:
        for guest in guests:
            if state.phase == "betting":
                await guest.do("bet", round=state.round, amount=state.rules.min_bet)
                await guest.do("deal", round=state.round)
            elif state.phase == "offers":
                await guest.ask("answer_offer", round=state.round)
            else:
                await guest.ask("act", turn=state.turn, action="stand")


def test_a_bankroll_on_several_seats_goes_home_once_and_with_the_last():
    async def scene(stage, trap):
        guest = await stage.guest(stage.first, "PARTY1")
        for _ in range(3):
            await guest.do("sit")
        await guest.do("bet", round=1, seat=2, amount=500, side_bets={"21+3": 100})
        await guest.do("leave_seat", seat=0)
        assert stage.wallet(guest).seated_at == "PARTY1"

        def is_home():
            return stage.wallet(guest).seated_at is None and not stage.state("PARTY1").outbox

        await guest.send("leave_seat", "mine")
        await trap.around(stage.first, Machine.crash, is_home)
        again = await stage.guest(stage.second, "PARTY1", same_as=guest)
        await again.do("leave_seat", "mine")
        await until(is_home, 0.1)

    at_every_step(scene)
