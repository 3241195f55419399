"""One decision takes one press. The page's timers are stopped, so each gap is exact."""

import time

import pytest
from playwright.async_api import expect

from tests.browser.chromium import DESKTOP, SMALL_PHONE
from tests.browser.felt_room import Wire, card_room, play
from tests.browser.person import Person


async def middle_of(button):
    await expect(button).to_be_enabled()
    box = await button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def stop_timers(page):
    await page.clock.install()
    await page.clock.pause_at(time.time() + 60)
    return page.clock


def moves(wire):
    return [act["action"] for act in wire.commands("act")]


@pytest.mark.parametrize("gap", [300, 420])
async def test_a_second_tap_on_no_insurance_does_not_land_on_stand(open_page, gap):
    async with card_room(open_page) as room:
        ada, wire = await room.seat("Ada"), Wire()
        await room.deal("5S AH 4D 6C KD", ada)
        felt = await room.open(ada, SMALL_PHONE, wire=wire)
        spot = await middle_of(felt.button("No insurance"))
        clock = await stop_timers(felt.page)
        await felt.page.touchscreen.tap(*spot)
        await felt.expect_turn()
        await clock.run_for(gap)
        await felt.page.touchscreen.tap(*spot)
        await clock.run_for(500)
        assert await middle_of(felt.button("Stand")) == pytest.approx(spot, abs=3)
        await felt.act("Hit")
        await felt.expect_turn("19 against")
        assert moves(wire) == ["hit"]


@pytest.mark.parametrize("by", ["mouse", "key"])
async def test_a_double_hit_draws_one_card_and_a_quick_second_hit_draws_another(open_page, by):
    async with card_room(open_page) as room:
        ada, wire = await room.seat("Ada"), Wire()
        await room.deal("2S 9H 2D 8C 3H 4C", ada)
        felt = await room.open(ada, wire=wire)
        page, spot = felt.page, await middle_of(felt.button("Hit"))
        clock = await stop_timers(page)
        for gap, total in (400, 7), (110, 7), (510, 11):
            await (page.mouse.click(*spot) if by == "mouse" else page.keyboard.press("h"))
            await felt.expect_turn(f"{total} against")
            await clock.run_for(gap)
        await felt.act("Stand")
        await felt.expect_phase("settled")
        assert moves(wire) == ["hit", "hit", "stand"]


async def test_a_tap_that_comes_too_late_to_cancel_a_hit_draws_no_second_card(open_page):
    async with card_room(open_page) as room:
        ada, bo, wire = await room.seat("Ada"), await room.seat("Bo"), Wire()
        await room.deal("TS 2H 9H 9D 3D 8C 4H", ada, bo)
        felt = await room.open(bo, SMALL_PHONE, wire=wire)
        await felt.press("Hit")
        spot = await middle_of(felt.button("Hit"))
        clock = await stop_timers(felt.page)
        await play(ada, "stand")
        await felt.expect_turn("9 against")
        await clock.run_for(700)
        await felt.page.touchscreen.tap(*spot)
        await clock.run_for(500)
        await felt.act("Stand")
        await felt.expect_phase("settled")
        assert moves(wire) == ["hit", "stand"]


@pytest.mark.parametrize(("does", "undoes"), [("Lock", "Unlock"), ("Pause", "Resume")])
async def test_a_double_press_on_a_hosts_switch_does_not_undo_itself(open_page, does, undoes):
    async with card_room(open_page) as room:
        host = Person((await room.open(room.host)).page)
        # Before any press: a real timer from an earlier one would end the guard at its own time.
        clock = await stop_timers(host.page)
        await host.press("Host")
        await clock.run_for(1000)
        spot = await middle_of(host.button(does))
        await host.page.mouse.click(*spot)
        await expect(host.button(undoes)).to_be_visible()
        await clock.run_for(400)
        await host.page.mouse.click(*spot)
        await host.page.keyboard.press("Enter")
        await clock.run_for(200)
        await host.press("Add a bot")
        await room.until(lambda table: any(table.seats))
        assert room.host.table.paused or room.host.table.hosting.locked

        await host.press(undoes)
        await room.until(lambda table: not table.paused and not table.hosting.locked)


@pytest.mark.parametrize("size", [DESKTOP, SMALL_PHONE])
async def test_a_double_press_does_not_close_the_dialog_that_it_opened(open_page, size):
    async with card_room(open_page) as room:
        me = Person((await room.open(size=size)).page)
        spot = await middle_of(me.button("Menu"))
        await stop_timers(me.page)
        for count in 1, 2:
            if size == DESKTOP:
                await me.page.mouse.move(*spot)
                await me.page.mouse.down(click_count=count)
                await me.page.mouse.up(click_count=count)
            else:
                await me.page.touchscreen.tap(*spot)
            await expect(me.button("History")).to_be_visible()


async def test_chips_take_every_tap_and_deal_follows_at_once(open_page):
    async with card_room(open_page) as room:
        felt = await room.open(await room.seat("Ada"), SMALL_PHONE)
        chip = await middle_of(felt.button("Add $5"))
        await stop_timers(felt.page)
        for _ in range(4):
            await felt.page.touchscreen.tap(*chip)
        await felt.page.touchscreen.tap(*await middle_of(felt.button("Deal")))
        await room.until(lambda table: table.phase != "betting")
        assert room.host.table.seats[0].bet == 2000
