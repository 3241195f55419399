"""Side bets: placing them, their pay table, and a win before the first turn."""

from playwright.async_api import expect

from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import card_room
from tests.browser.person import Person
from tests.browser.test_felt_motion import open_witnessed

SIDE_BETS = {"side_bets": ["perfect_pairs", "21+3"]}


def sides_at(table):
    return {kind: cents // 100 for kind, cents in table.seats[0].side_bets.items()}


async def test_a_side_bet_needs_a_main_bet_and_never_outgrows_it(open_page):
    async with card_room(open_page, rules=SIDE_BETS) as room:
        felt = await room.open(await room.seat("Ada"), SMALL_PHONE)
        await felt.touch("Bet on Perfect Pairs")
        await expect(felt.prompt).to_contain_text("Place your main bet first")
        await felt.add_chips(10)
        await felt.touch("Bet on 21+3")
        await expect(felt.button("Add $25")).to_be_disabled()
        await felt.amount.fill("11")
        await expect(felt.prompt).to_contain_text("Bet from $1 to $10.")
        await felt.amount.fill("8")
        await felt.amount.press("Enter")
        await room.until(lambda table: sides_at(table) == {"21+3": 8})

        await felt.page.reload()
        await expect(felt.my_stack).to_have_text("$982")
        await felt.touch("Take back the top chip")
        await room.until(lambda table: (table.seats[0].bet, sides_at(table)) == (500, {"21+3": 5}))
        await check_accessible(felt.page)

        await felt.touch("Pay table")
        pays = felt.page.get_by_role("dialog")
        await expect(pays.get_by_role("row", name="Perfect pair")).to_contain_text("25 to 1")
        await expect(pays).to_contain_text("6.11%")
        await check_accessible(felt.page)


async def test_a_win_is_named_and_paid_before_the_first_turn(open_page):
    async with card_room(open_page, rules=SIDE_BETS, pause_seconds=0) as room:
        felt = await open_witnessed(room, await room.seat("Ada"))
        await expect(felt.button("Add $5")).to_be_enabled()
        for key in "2", "2", "ArrowLeft", "2", "ArrowRight", "ArrowRight", "1":
            await felt.page.keyboard.press(key)
        room.stack("9H 6C 9D TC 5S")
        await felt.page.keyboard.press("Enter")
        await felt.expect_turn()
        landings = await felt.page.evaluate("seen.landings")
        paid, turn = [each for each in landings if each["type"] != "card_dealt"][-2:]
        assert (paid["type"], turn["type"]) == ("side_bet_settled", "turn_started")
        assert (paid["verdict"], paid["stack"]) == ("Side bet: Coloured pair+$60", "$1,049")
        await expect(felt.my_seat).to_contain_text("Coloured pair +$60")
        await expect(felt.spoken).to_contain_text("Perfect Pairs wins: Coloured pair, +$60.")

        await felt.act("Stand")
        await expect(felt.verdict).to_have_text("Lose, side bets won+$49")
        await Person(felt.page).finds_in_log("21+3 loses: \u2212\u2060$1.")
        await felt.press("Rebet $16")
        await room.until(
            lambda table: table.round == 2 and sides_at(table) == {"perfect_pairs": 5, "21+3": 1}
        )
