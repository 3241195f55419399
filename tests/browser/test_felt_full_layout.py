"""The worst tables that the options allow stay playable at every size."""

from playwright.async_api import expect

from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import PARTY, back, bet, card_room, play
from tests.browser.person import Person
from tests.browser.test_felt_layout import (
    TV,
    WIDEST_CARD,
    at_each_size,
    check_legible,
    check_on_screen,
    check_playable,
)

EVERYTHING = PARTY | {"bet_behind": True, "penetration": 0.75, "max_hands": 4}
COVERED_BUTTONS = """(buttons) => buttons.filter((button) => {
    const { left, top, width, height } = button.getBoundingClientRect();
    const points = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]];
    return points.some(([x, y]) =>
        !button.contains(document.elementFromPoint(left + width * x, top + height * y)));
}).map((button) => button.ariaLabel ?? button.textContent)"""


async def check_pressable(buttons, size):
    await check_on_screen(buttons, size, least=47.5)
    assert await buttons.evaluate_all(COVERED_BUTTONS) == [], size


async def test_three_seats_with_side_bets_and_a_split_are_playable(open_page):
    async with card_room(open_page, rules=EVERYTHING) as room:
        me = await room.seat("Me", 2)
        others = [await room.seat(f"{number} " + "W" * 30) for number in range(4)]
        for seat in 1, 3:
            await back(await room.guest(f"Backer {seat}"), seat, 125)
        felt = await room.open(me)
        await felt.page.get_by_role("button", name="Keep this name").click()
        for count in 2, 3:
            await bet(me, 25, on_the_side=5)
            await expect(felt.my_bet).to_have_text(["$25"] * count)
            async for size in at_each_size(felt):
                await check_pressable(felt.element.get_by_role("button"), size)
            if count == 2:
                await felt.touch("Add a seat")
                await me.wait_for(lambda table: all(table.seats))

        deal = "KH 8S 9S TC 4H 7C 5D 6H  QH 8D 9S 9D 2S AD 6C TC  "
        await room.deal(deal + "8H 8C 3D TS 9C", me, *others, dollars=25, on_the_side=5)
        acting = felt.my_seat.locator(".awaited .card")
        resting = felt.my_seat.locator(".hand:not(.awaited) .card")
        for moves, turn in [
            ((), "seat 1: 20"),
            (("stand", "split"), "seat 2, hand 1 of 2: 16"),
            (("split", "split", "hit"), "seat 2, hand 2 of 4: 17"),
        ]:
            await play(me, *moves)
            await felt.expect_turn(turn)
            async for size in at_each_size(felt):
                await check_playable(felt, size)
                widths = [await cards.evaluate_all(WIDEST_CARD) for cards in (acting, resting)]
                assert widths[0] > widths[1], (turn, size)
        await check_accessible(felt.page)


async def test_a_backer_and_a_tv_can_read_a_table_where_every_seat_is_backed(open_page):
    async with card_room(open_page, rules=EVERYTHING) as room:
        players = [await room.seat(f"Player {number}") for number in range(7)]
        backers = [await room.guest(f"Backer {number}") for number in range(7)]
        for seat, backer in enumerate(backers):
            await back(backer, seat, 500)
        felt = await room.open(backers[2], SMALL_PHONE)
        await check_pressable(felt.element.get_by_role("button"), SMALL_PHONE)

        deal = "KH 9S 8S 5D TC 4H 7C 6H  QH 9S 8D 6C 9D 2S AD TC  3H"
        await room.deal(deal, *players, on_the_side=5)
        await play(players[2], "split")
        await expect(felt.seat(2).locator(".card")).to_have_count(3)
        async for size in at_each_size(felt):
            await check_legible(felt, size)
        tv = await room.open(size=TV, query="?tv")
        await expect(tv.element.get_by_role("img", name="1 backer, $500")).to_have_count(7)
        await Person(tv.page).sees("Scan to bet behind a player")
        await check_legible(tv, TV)
