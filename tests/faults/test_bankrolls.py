"""A node crashes, or stalls and wakes later, at every step of each way that a bankroll moves."""

import asyncio

import pytest

from holecard.node.players.wallets import NEW_BANKROLL
from holecard.node.storage.formats import Wallet
from tests.faults.simulation.machine import Machine
from tests.faults.staging import at_every_step, hold_back, staged, until, writing

HERE, THERE = "ONLINE1", "CASINO1"
STALL_SECONDS = 8


def stall(machine):
    machine.stall(STALL_SECONDS)


each_blow = pytest.mark.parametrize("blow", [Machine.crash, stall])


async def seated_after_a_round(stage, table):
    """Returns a guest on the first node, and their stack."""
    guest = await stage.guest(stage.first, table)
    await guest.do("sit")
    return guest, await stage.win_or_lose(guest, table)


async def about_to_sit(stage):
    guest, chips = await seated_after_a_round(stage, THERE)
    await guest.do("leave_seat")
    await guest.do("join", table=HERE)
    return guest, chips


def seats_of(stage, guest):
    states = filter(None, map(stage.state, (HERE, THERE)))
    return [state.id for state in states if guest.id in state.players]


def is_home(stage, guest):
    return stage.wallet(guest).seated_at is None and not stage.state(HERE).outbox


async def play_there_meanwhile(stage, guest, chips):
    """Through the other node, and until a stalled one has woken. The bankroll comes home whole."""
    again = await stage.guest(stage.second, THERE, same_as=guest)
    if (await again.ask("sit"))["type"] == "ok":
        assert stage.stack(guest, THERE) == chips
        await stage.deal_until_my_turn(again, THERE)
        await again.do("act", turn=stage.state(THERE).turn, action="stand")
        chips = stage.stack(guest, THERE)
    await asyncio.sleep(STALL_SECONDS + 2)
    await bring_home(stage, again, chips)


async def bring_home(stage, guest, chips):
    assert len(seats_of(stage, guest)) == 1
    (table,) = seats_of(stage, guest)
    await guest.do("join", table=table)
    await guest.do("leave_seat")
    assert stage.wallet(guest) == Wallet(chips, None, stage.wallet(guest).claim)
    await until(lambda: not any(stage.state(each).outbox for each in (HERE, THERE)), 0.5)


@each_blow
def test_sitting_down_and_sending_it_again(blow):
    async def scene(stage, trap):
        guest, chips = await about_to_sit(stage)
        await guest.send("sit", "mine")
        await trap.around(stage.first, blow, lambda: seats_of(stage, guest))
        again = await stage.guest(stage.second, HERE, same_as=guest)
        await again.do("sit", "mine")
        await bring_home(stage, again, chips)
        if blow is stall:
            assert (await guest.reply_to("mine"))["type"] == "ok"
        assert seats_of(stage, guest) == []
        assert (await again.do("get_profile"))["bankroll"] == chips

    at_every_step(scene)


@each_blow
def test_sitting_down_and_then_sitting_elsewhere(blow):
    async def scene(stage, trap):
        guest, chips = await about_to_sit(stage)
        await guest.send("sit", "mine")
        await trap.around(stage.first, blow, lambda: seats_of(stage, guest))
        await play_there_meanwhile(stage, guest, chips)

    at_every_step(scene)


@each_blow
def test_calling_off_a_claim_that_a_stalled_node_still_holds(blow):
    async def scene(stage, trap):
        guest, chips = await about_to_sit(stage)
        third = stage.machine()
        await asyncio.sleep(1)
        mover = await stage.guest(third, THERE, same_as=guest)

        async def sit_there():
            await mover.send("sit", "there")
            await trap.around(third, blow, lambda: seats_of(stage, guest))

        await guest.send("sit", "mine")
        await hold_back(stage.first, writing(":mine"), sit_there)
        await guest.reply_to("mine")
        await play_there_meanwhile(stage, guest, chips)

    at_every_step(scene)


@each_blow
def test_leaving(blow):
    async def scene(stage, trap):
        guest, chips = await seated_after_a_round(stage, HERE)
        await guest.send("leave_seat", "mine")
        await trap.around(stage.first, blow, lambda: is_home(stage, guest))
        again = await stage.guest(stage.second, HERE, same_as=guest)
        await again.do("leave_seat", "mine")
        assert (await again.do("get_profile"))["bankroll"] == chips
        await play_there_meanwhile(stage, guest, chips)

    at_every_step(scene)


@each_blow
def test_leaving_and_never_coming_back(blow):
    async def scene(stage, trap):
        guest, chips = await seated_after_a_round(stage, HERE)
        await guest.send("leave_seat", "mine")
        await trap.around(stage.first, blow, lambda: is_home(stage, guest))
        await asyncio.sleep(0.2)
        if not seats_of(stage, guest):
            await until(lambda: is_home(stage, guest), 0.5)
            assert stage.wallet(guest).bankroll == chips

    at_every_step(scene)


@each_blow
def test_being_seated_from_the_queue(blow):
    async def scene(stage, trap):
        guest, chips = await about_to_sit(stage)
        others = [await stage.guest(stage.first, HERE) for _ in stage.state(HERE).seats]
        for other in others:
            await other.do("sit")
        await guest.do("join_queue")
        # The queue holds no bankroll, so the wallet has moved on by the time that a seat is free.
        away = await stage.guest(stage.second, THERE, same_as=guest)
        await away.do("sit")
        await away.do("leave_seat")
        await others[0].send("leave_seat", "theirs")
        await trap.around(stage.first, blow, lambda: seats_of(stage, guest))
        await play_there_meanwhile(stage, guest, chips)

    at_every_step(scene)


@each_blow
def test_closing_the_table(blow):
    async def scene(stage, trap):
        guest, chips = await seated_after_a_round(stage, HERE)
        stage.first.close_table(HERE)
        await trap.around(stage.first, blow, lambda: is_home(stage, guest))
        stage.second.close_table(HERE)
        await until(lambda: is_home(stage, guest), 0.5)
        assert stage.wallet(guest).bankroll == chips

    at_every_step(scene)


@staged
async def test_a_closed_table_is_not_erased_until_its_payouts_are_delivered(stage):
    guest, chips = await seated_after_a_round(stage, HERE)
    opened_at, stores = stage.state(HERE).created_at, [stage.first.store, stage.second.store]
    for store in stores:
        store.fails = writing(":wallet")
    stage.first.close_table(HERE)
    await asyncio.sleep(120)
    assert stage.state(HERE)
    assert [payout.amount for payout in stage.state(HERE).outbox] == [chips]

    for store in stores:
        store.fails = lambda commit: False
    await until(lambda: (state := stage.state(HERE)) is None or state.created_at != opened_at, 0.5)
    assert stage.wallet(guest).bankroll == chips


@staged
async def test_a_late_payout_from_an_erased_table_does_not_reach_its_successor(stage):
    guest, _ = await seated_after_a_round(stage, HERE)
    opened_at, results = stage.state(HERE).created_at, []

    async def a_new_table_with_that_id():
        stage.second.close_table(HERE)
        await until(lambda: stage.state(HERE) is None, 0.1)
        stage.second.close_table("ONLINE2")
        await until(lambda: (state := stage.state(HERE)) and state.created_at != opened_at, 0.5)
        again = await stage.guest(stage.second, HERE, same_as=guest)
        await again.do("sit")
        results.append(stage.wallet(guest))

    delivery = hold_back(stage.first, writing(":wallet"), a_new_table_with_that_id)
    await guest.send("leave_seat", "mine")
    await delivery
    await asyncio.sleep(1)
    assert [stage.wallet(guest)] == results
    assert seats_of(stage, guest) == [HERE]


@staged
async def test_a_leave_that_shares_its_commit_with_a_delivery_is_answered_once_it_has_arrived(
    stage,
):
    guest, chips = await seated_after_a_round(stage, HERE)
    other, talker = await stage.guest(stage.first, HERE), await stage.guest(stage.first, HERE)
    await other.do("sit")

    async def the_leave_waits_behind_the_delivery():
        await asyncio.sleep(0.3)
        await guest.send("leave_seat", "mine")
        await asyncio.sleep(0.2)

    async def the_table_is_busy():
        hold_back(stage.first, writing(":talk"), the_leave_waits_behind_the_delivery)
        await talker.send("say", "talk", text="Hi")
        await asyncio.sleep(0.1)

    hold_back(stage.first, writing(":wallet"), the_table_is_busy)
    await other.send("leave_seat", "theirs")
    await guest.reply_to("mine")
    assert stage.wallet(guest) == Wallet(chips, None, 1)
    await asyncio.sleep(1)
    await stage.check()
    assert stage.evidence.counts["shared commits"] == 1


async def seated_on_a_loan_that_was_rolled_back(stage):
    guest = await stage.guest(stage.first, HERE)

    async def a_failover():
        while stage.wallet(guest):
            stage.roll_back(1)

    hold_back(stage.first, writing(":mine"), a_failover)
    await guest.do("sit", "mine")
    return guest, await stage.win_or_lose(guest, HERE)


@staged
async def test_a_seat_whose_loan_was_rolled_back_still_pays_a_wallet_that_has_not_moved(stage):
    guest, chips = await seated_on_a_loan_that_was_rolled_back(stage)
    await guest.do("leave_seat")
    assert (await guest.do("get_profile"))["bankroll"] == chips


@staged
async def test_a_seat_whose_loan_was_rolled_back_pays_nothing_once_the_wallet_has_lent_again(stage):
    guest, _ = await seated_on_a_loan_that_was_rolled_back(stage)
    for table, command in [(THERE, "sit"), (HERE, "leave_seat"), (THERE, "leave_seat")]:
        await guest.do("join", table=table)
        await guest.do(command)
    assert (await guest.do("get_profile"))["bankroll"] == NEW_BANKROLL


@staged
async def test_a_bankroll_that_a_rollback_leaves_in_two_seats_comes_home_from_one(stage):
    guest, _ = await seated_after_a_round(stage, HERE)

    async def a_failover():
        while not seats_of(stage, guest):
            stage.roll_back(1)

    hold_back(stage.first, writing(":wallet"), a_failover)
    await guest.do("leave_seat")
    await guest.do("join", table=THERE)
    await guest.do("sit")
    assert seats_of(stage, guest) == [HERE, THERE]
    await stage.deal_until_my_turn(guest, THERE)
    await guest.do("act", turn=stage.state(THERE).turn, action="stand")
    chips = stage.stack(guest, THERE)
    for table in (THERE, HERE):
        await guest.do("join", table=table)
        await guest.do("leave_seat")
    assert (await guest.do("get_profile"))["bankroll"] == chips
