"""Someone without a seat bets behind one."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import Wire, back, card_room, play
from tests.browser.person import Person

BEHIND = {"bet_behind": True}


def backers_of(felt, seat):
    return felt.seat(seat).get_by_role("img", name="backer")


async def test_a_full_room_offers_a_bet_behind_that_is_followed_to_its_result(open_page):
    async with card_room(open_page, rules=BEHIND, seats=2) as room:
        ada, bo = await room.seat("Ada"), await room.seat("Bo")
        await back(await room.guest("Cy"), 1, 5)
        felt, tv = await room.open(size=SMALL_PHONE), await room.open(query="?tv")
        await expect(felt.bar.get_by_role("button")).to_have_text(["Bet behind", "Join the queue"])
        await felt.press("Bet behind")
        await felt.add_chips(25)
        await expect(backers_of(tv, 0)).to_have_accessible_name("1 backer, $25")
        await felt.touch("Bet behind Bo")
        await expect(felt.prompt).to_have_text("Your $25 is behind Bo. You have $975.")
        await expect(backers_of(tv, 1)).to_have_accessible_name("2 backers, $30 in all")
        await expect(backers_of(tv, 0)).to_have_count(0)
        await check_accessible(felt.page)

        await room.deal("TS 5H 6C 9D 6D TC 9S KH", ada, bo)
        await expect(felt.my_bet_behind).to_have_text("You $25")
        await expect(felt.spoken).to_contain_text("Bo gets 6 of diamonds: 11.")
        await play(ada, "stand")
        await play(bo, "double")
        for _ in "at once", "after a reload":
            await expect(felt.verdict).to_have_text("Your bet wins+$50")
            await expect(felt.prompt).to_have_text("Your bet behind wins: +$50. You have $1,050.")
            await felt.page.reload()

        await room.run_out_the_clock("settled")
        await expect(felt.prompt).to_contain_text("Last round +$50. Pick a chip to bet behind Bo.")
        await felt.press("Rebet $25")
        await expect(backers_of(tv, 1)).to_have_accessible_name("1 backer, $25")


async def test_a_result_waits_for_the_cards_and_the_page_asks_for_nothing(open_page):
    async with card_room(open_page, rules=BEHIND, pause_seconds=0, starting_stack=10_00) as room:
        ada, cy, wire = await room.seat("Ada"), await room.guest("Cy"), Wire()
        await back(cy, 0, 10)
        felt = await room.open(cy, wire=wire, motion=True)
        await expect(felt.my_bet_behind).to_have_text("$10")
        wire.sent.clear()
        await room.deal("TS TH 7D 9C", ada, dollars=5)
        await play(ada, "stand")
        await expect(felt.prompt).to_have_text("Your $10 is behind Ada. You have $0.")
        await expect(felt.verdict).to_have_text("Your bet loses\u2212\u2060$10")
        await felt.expect_phase("betting", round=2)
        assert {command["type"] for command in wire.sent} <= {"ping"}

        await felt.press("Rebuy")
        await expect(felt.prompt).to_contain_text("Pick a chip to bet behind Ada. You have $10.")
        await Person(felt.page).finds_in_log("Your bet behind loses")


async def test_a_bet_behind_follows_another_tab_and_comes_back_if_not_dealt_in(open_page):
    async with card_room(open_page, rules=BEHIND) as room:
        ada, _, cy = await room.seat("Ada"), await room.seat("Bo"), await room.guest("Cy")
        felt = await room.open(cy)
        await felt.touch("Bet behind Ada")
        await back(cy, 1, 40)
        await expect(felt.prompt).to_have_text("Your $40 is behind Bo. You have $960.")
        await felt.press("Done")
        await expect(felt.button("Change my bet")).to_be_visible()

        await room.deal("TS TH 7D 9C", ada)
        await room.host.request(cmd.DealNow, round=1)
        await Person(felt.page).is_told("Your bet behind was not dealt in")
        await felt.press("Stop following")
        await expect(felt.prompt).to_have_text("You are watching.")


async def test_a_backer_who_sits_down_waits_out_the_bet_and_is_told_its_result(open_page):
    async with card_room(open_page, rules=BEHIND, pause_seconds=0) as room:
        ada, cy = await room.seat("Ada"), await room.guest("Cy")
        await back(cy, 0, 20)
        await room.deal("TS 9H KD 9C", ada)
        felt = await room.open(cy)
        await felt.press("Take a seat")
        await expect(felt.prompt).to_contain_text("You are next for a seat.")
        await play(ada, "stand")
        await expect(felt.my_stack).to_have_text("$1,020")
        await Person(felt.page).finds_in_log("Your bet behind wins: +$20.")
