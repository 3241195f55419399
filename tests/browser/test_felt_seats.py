"""One player on several seats."""

from playwright.async_api import expect

from tests.browser.chromium import DESKTOP, SMALL_PHONE, check_accessible
from tests.browser.felt_room import Wire, bet, card_room
from tests.browser.person import Person

THREE_SEATS = {"seats_per_player": 3}


def bets_at(table):
    return [seat.bet // 100 for seat in table.seats if seat]


async def test_two_seats_are_taken_bet_on_played_in_order_and_rebet(open_page):
    async with card_room(open_page, rules=THREE_SEATS, pause_seconds=0) as room:
        felt = await room.open(await room.seat("Ada"), SMALL_PHONE)
        await felt.add_chips(10)
        await felt.element.get_by_role("button", name="Add a seat").dblclick()
        await expect(felt.prompt).to_have_text("Pick a chip for seat 2.")
        await felt.add_chips(25)
        await expect(felt.my_stack).to_have_text("$965")
        room.stack("TS 9H 6C 9D 8D TC KH")
        await felt.press("Deal $35")
        await felt.expect_turn("seat 1: 19 against a 6")
        await felt.act("Stand")
        await felt.expect_turn("seat 2: 17 against a 6")
        await felt.act("Stand")
        await expect(felt.verdict).to_have_text("You win overall+$35")
        await expect(felt.spoken).to_contain_text("Seat 2: You win: +$25.")

        await felt.press("Rebet $35")
        await room.until(lambda table: table.round == 2 and bets_at(table) == [10, 25])
        await felt.touch("Give up seat 1")
        await room.until(lambda table: bets_at(table) == [25])
        await expect(felt.my_stack).to_have_text("$1,010")


async def test_a_double_click_on_another_circle_chooses_it_and_takes_no_chip(open_page):
    async with card_room(open_page, rules=THREE_SEATS) as room:
        ada = await room.seat("Ada", 2)
        await bet(ada, 30)
        felt = await room.open(ada)
        await felt.element.get_by_role("button", name="Bet on seat 2").dblclick()
        await felt.add_chips(1)
        await room.until(lambda table: bets_at(table) == [30, 31])
        await felt.touch("Take back the top chip")
        await room.until(lambda table: bets_at(table) == [30, 30])


async def test_chips_moved_between_seats_on_a_slow_link_are_never_refused(open_page):
    async with card_room(open_page, rules=THREE_SEATS, starting_stack=100_00) as room:
        wire = Wire()
        felt = await room.open(await room.seat("Ada", 2), wire=wire)
        wire.hold()
        await felt.page.keyboard.press("ArrowLeft")
        await felt.add_chips(100)
        await felt.press("Clear")
        await felt.page.keyboard.press("ArrowRight")
        await felt.add_chips(100)
        wire.release()
        await room.until(lambda table: bets_at(table) == [100, 0])
        sent = [(each["seat"], each["amount"]) for each in wire.commands("bet")]
        assert sent == [(1, 100_00), (1, 0), (0, 100_00)]


async def test_each_seat_is_offered_insurance_while_the_stack_covers_it(open_page):
    async with card_room(open_page, rules=THREE_SEATS, starting_stack=25_00) as room:
        ada = await room.seat("Ada", 2)
        await room.deal("TS 9H AH 9D 8D KC", ada)
        felt = await room.open(ada)
        await expect(felt.prompt).to_contain_text("Seat 1: Insurance?")
        await felt.press("Insure $5")
        await expect(felt.prompt).to_contain_text("Seat 2: You have too few chips")
        await expect(felt.button("Insure")).to_be_disabled()
        await check_accessible(felt.page)
        await felt.press("No insurance")
        await expect(felt.prompt).to_contain_text("2 hands lost, insurance won: \u2212\u2060$10.")


async def test_an_extra_seat_gives_way_to_a_newcomer_and_its_player_is_told(open_page):
    async with card_room(open_page, rules=THREE_SEATS, seats=2) as room:
        ada = await room.seat("Ada", 2)
        await bet(ada, 10)
        felt, newcomer = await room.open(ada, DESKTOP), await room.open()
        await newcomer.take_a_seat()
        me = Person(felt.page)
        await me.is_told("One of your extra seats went to a person")
        await me.finds_in_log("Ada gave up seat 2 to a person")
        await expect(felt.my_stack).to_have_text("$990")
        await expect(felt.my_bet).to_have_text("$10")


async def test_a_preset_table_shows_none_of_the_full_table(open_page):
    async with card_room(open_page) as room:
        felt = await room.open(await room.seat("Ada"))
        await expect(felt.element.get_by_role("button")).to_have_accessible_name(
            "Take back the top chip"
        )
        await expect(felt.element.locator(".side:visible, .discards:visible")).to_have_count(0)
        await expect(felt.shoe).to_have_count(0)
