"""Chips, typed amounts, and what the server is told of them."""

import re

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import Wire, card_room


async def test_quick_chips_show_at_once_and_none_is_lost_on_a_slow_link(open_page):
    async with card_room(open_page) as room:
        wire = Wire()
        felt = await room.open(await room.seat("Ada"), wire=wire)
        wire.hold()
        await felt.add_chips(131)
        await felt.element.get_by_role("button", name="Take back the top chip").click()
        await felt.button("Add $5").click(click_count=4)
        await expect(felt.my_bet).to_have_text("$150")
        await expect(felt.my_stack).to_have_text("$850")
        room.stack("TS 9H 7D 8C")
        await felt.press("Deal")
        await expect(felt.button("Deal")).to_have_attribute("aria-busy", "true")
        wire.release()
        await felt.expect_turn()

        assert room.host.table.seats[0].bet == 15_000
        bets = wire.commands("bet")
        assert [bet["amount"] for bet in bets] == [10_000, 15_000]
        assert all(re.fullmatch("[0-9a-f]{32}", bet["entropy"]) for bet in bets)
        assert bets[0]["entropy"] != bets[1]["entropy"]


async def test_typed_amounts_are_bets_and_bad_ones_say_why(open_page):
    async with card_room(open_page, starting_stack=30_000) as room:
        felt = await room.open(await room.seat("Ada"), SMALL_PHONE)
        for typed in "25", "$25", "25.00":
            await felt.amount.fill(typed)
            await felt.amount.press("Enter")
            await room.until(lambda table: table.seats[0].bet == 2500)
            await felt.press("Clear")
            await room.until(lambda table: table.seats[0].bet == 0)

        for typed, reason in {
            "lots": "Type an amount, such as 25.",
            "2.50": "Bet whole dollars.",
            "501": "Bet from $1 to $500.",
            "301": "You have $300.",
        }.items():
            await felt.amount.fill(typed)
            await felt.amount.press("Enter")
            await expect(felt.prompt).to_have_text(reason)
            await expect(felt.button("Deal")).to_be_disabled()
        await check_accessible(felt.page)

        # The digits are also the chips' keys.
        await felt.amount.clear()
        await felt.amount.press_sequentially("123")
        room.stack("TS 9H 7D 8C")
        await felt.press("Deal")
        await felt.expect_turn()
        assert room.host.table.seats[0].bet == 12_300


async def test_chips_under_the_minimum_wait_in_the_circle(open_page):
    async with card_room(open_page, rules={"min_bet": 1000}) as room:
        wire = Wire()
        player = await room.seat("Ada")
        felt = await room.open(player, wire=wire)
        await felt.press("Add $5")
        await expect(felt.prompt).to_have_text("The minimum bet is $10.")
        await expect(felt.button("Deal")).to_be_disabled()
        await felt.press("\N{MULTIPLICATION SIGN}2")
        await room.until(lambda table: table.seats[0].bet == 1000)
        assert [bet["amount"] for bet in wire.commands("bet")] == [1000]

        await player.bet(7500)
        await expect(felt.my_bet).to_have_text("$75")


async def test_enter_deals_after_a_chip_was_clicked(open_page):
    async with card_room(open_page) as room:
        felt = await room.open(await room.seat("Ada"))
        room.stack("TS 9H 7D 8C")
        await felt.press("Add $25")
        await felt.page.keyboard.press("Enter")
        await felt.expect_turn()
        assert room.host.table.seats[0].bet == 2500


async def test_a_chip_in_the_air_does_not_swallow_the_next_click(open_page):
    async with card_room(open_page) as room:
        felt = await room.open(await room.seat("Ada"), motion=True)
        await felt.button("Add $1").click(click_count=12)
        await expect(felt.my_bet).to_have_text("$12")
        await room.until(lambda table: table.seats[0].bet == 1200)


async def test_a_pause_closes_the_circle_and_says_why(open_page):
    async with card_room(open_page) as room:
        felt = await room.open(await room.seat("Ann"))
        invitation = felt.my_seat.get_by_text("Place your bet")
        await room.host.request(cmd.Pause)
        await expect(felt.prompt).to_have_text("The host has paused play.")
        await expect(invitation).to_be_hidden()
        await room.host.request(cmd.Resume)
        await expect(invitation).to_be_visible()


async def test_rules_changed_in_mid_round_are_named_when_they_start(open_page):
    async with card_room(open_page) as room:
        ann = await room.seat("Ann")
        felt = await room.open(ann)
        log = felt.page.locator("[aria-label='Table log']")
        await room.deal("TS 9H KD 9C", ann)
        await room.host.request(cmd.ChangeTable, rules={"min_bet": 50_00, "blackjack_pays": "6:5"})
        await felt.act("Stand")
        await felt.expect_phase("settled")
        await expect(log).not_to_contain_text("New rules")
        await room.run_out_the_clock("settled")
        await expect(log).to_contain_text(re.compile(r"New rules: Bets \$50 .* pays 6:5"))
