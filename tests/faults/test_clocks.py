"""No time-out is applied to a decision that an outage overlapped: it gets a full clock first."""

import asyncio

import pytest

from tests.faults.staging import TURN_SECONDS, stage, until

TABLE = "ONLINE1"
each_moment = pytest.mark.parametrize("seconds_left", [6, 2.5, 1, 0.2])


async def think_until(stage, seconds_left, *, is_watched):
    """The player is on the first node."""
    guest = await stage.guest(stage.first, TABLE)
    if is_watched:
        await stage.guest(stage.second, TABLE)
    await guest.do("sit")
    await stage.deal_until_my_turn(guest, TABLE)
    await wait_until_left(stage, seconds_left)
    return guest


async def wait_until_left(stage, seconds):
    await asyncio.sleep((stage.state(TABLE).clock.expires_at - stage.now()) / 1000 - seconds)


async def expect_a_full_clock(stage, since):
    """And then the time-out, since nobody decides."""
    state = stage.state(TABLE)
    assert state.clock and state.phase in ("playing", "betting"), "It has timed out already"
    decision = state.round, state.phase
    await until(lambda: (stage.state(TABLE).round, stage.state(TABLE).phase) != decision, 0.1)
    assert stage.now() - since >= TURN_SECONDS * 1000


@each_moment
@pytest.mark.parametrize("is_watched", [False, True])
@pytest.mark.parametrize("comes_back", [False, True])
def test_the_players_node_crashes(seconds_left, is_watched, comes_back):
    async def scene(stage):
        guest = await think_until(stage, seconds_left, is_watched=is_watched)
        stage.first.crash()
        crashed_at = stage.now()
        if comes_back:
            await stage.guest(stage.second, TABLE, same_as=guest)
        await expect_a_full_clock(stage, crashed_at)

    stage(scene)


@each_moment
def test_the_node_of_one_of_two_late_bettors_crashes(seconds_left):
    async def scene(stage):
        guests = [await stage.guest(m, TABLE) for m in (stage.first, stage.second, stage.second)]
        for guest in guests:
            await guest.do("sit")
        state = stage.state(TABLE)
        await guests[2].do("bet", round=state.round, amount=state.rules.min_bet)
        await guests[2].do("deal", round=state.round)
        await wait_until_left(stage, seconds_left)
        stage.first.crash()
        await expect_a_full_clock(stage, stage.now())

    stage(scene)


@each_moment
@pytest.mark.parametrize("outage_seconds", [0.5, 2, 7])
@pytest.mark.parametrize("is_for_both_nodes", [False, True])
def test_the_store_is_away(seconds_left, outage_seconds, is_for_both_nodes):
    async def scene(stage):
        await think_until(stage, seconds_left, is_watched=True)
        for machine in (stage.first, stage.second)[: 1 + is_for_both_nodes]:
            machine.store.cut(outage_seconds, calls_too=True)
        await expect_a_full_clock(stage, stage.now() + outage_seconds * 1000)

    stage(scene)


@each_moment
@pytest.mark.parametrize("stall_seconds", [2.6, 4, 8])
def test_the_players_node_is_frozen(seconds_left, stall_seconds):
    async def scene(stage):
        await think_until(stage, seconds_left, is_watched=True)
        stage.first.stall(stall_seconds)
        await expect_a_full_clock(stage, stage.now())

    stage(scene)


def test_a_second_outage_in_one_turn_counts_too():
    async def scene(stage):
        await think_until(stage, 1, is_watched=False)
        stage.first.store.cut(2, calls_too=True)
        await asyncio.sleep(4)
        await wait_until_left(stage, 1)
        stage.first.store.cut(2, calls_too=True)
        await expect_a_full_clock(stage, stage.now() + 2000)

    stage(scene)


def test_without_an_outage_the_clock_runs_out_once():
    async def scene(stage):
        guest = await think_until(stage, 6, is_watched=True)
        await stage.guest(stage.second, TABLE, same_as=guest)
        await wait_until_left(stage, -1.5)
        assert stage.state(TABLE).phase != "playing"

    stage(scene)
