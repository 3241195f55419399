from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt import ACTIONS
from tests.browser.felt_room import Wire, card_room, play
from tests.browser.person import Person

SWITCHED_ON = "localStorage['holecard.coach'] = 'true'"
SIXTEEN_AGAINST_TEN = "6S TD TS 9C"
IS_CLEAR = """(element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const coach = document.querySelector(".coach").getBoundingClientRect();
    const apart = bottom <= coach.top || top >= coach.bottom || left >= coach.right;
    return apart && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
}"""


def coach_of(felt):
    return felt.page.get_by_role("region", name="Coach")


async def test_the_coach_is_off_until_asked_then_prices_moves_and_mistakes(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann, wire = await room.seat("Ann"), Wire()
        felt = await room.open(ann, wire=wire)
        me, coach = Person(felt.page, keyboard=True), coach_of(felt)
        await room.deal(f"{SIXTEEN_AGAINST_TEN} KD", ann, dollars=100)
        await felt.expect_turn()
        assert not wire.commands("get_advice")
        await expect(coach).to_have_count(0)

        await me.press("Menu", "Coach")
        await me.activate(me.field("Coach me"), "Space")
        await check_accessible(felt.page)
        await me.dismiss()
        spoken = "Coach: Best move: Surrender. Surrender −\u2060$50, Hit −\u2060$53.47"  # noqa: RUF001
        await expect(coach.get_by_role("status")).to_contain_text(spoken)
        await me.play("Hit")
        await expect(coach).to_contain_text("Hit cost $3.47 on average: surrender was best.")

        await felt.page.reload()
        await room.deal(SIXTEEN_AGAINST_TEN, ann)
        await felt.act("Surrender")
        await expect(coach).to_contain_text("Surrender was the best move.")
        await me.press("Coach: 50% accurate")
        figures = me.dialog.get_by_role("definition")
        await expect(figures).to_have_text(["50%", "1 of 2", "$3.47"])
        await me.press("Reset accuracy")
        await expect(figures).to_have_text(["\N{EN DASH}", "0 of 0", "$0"])


async def test_a_move_chosen_ahead_counts_and_a_time_out_does_not(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ben, ann = await room.seat("Ben"), await room.seat("Ann")
        felt = await room.open(ann, script=SWITCHED_ON)
        coach = coach_of(felt)
        await room.deal("TH 6S TD TC TS 9C", ben, ann)
        await play(ben, "stand")
        await expect(coach).to_contain_text("Best move: Surrender")
        await room.run_out_the_clock("playing")
        for player in (ben, ann):
            await player.wait_for(lambda table: table.round == 2)

        await room.deal("TH KS TD TC TS 9C", ben, ann)
        await expect(felt.prompt).to_contain_text("choose ahead")
        await felt.press("Stand")
        await play(ben, "stand")
        await expect(coach).to_contain_text("Stand was the best move.")
        await Person(felt.page).press("Coach: 100% accurate")
        await expect(felt.page.get_by_role("definition").nth(1)).to_have_text("1 of 1")


async def test_on_a_small_phone_the_coach_covers_nothing_and_a_host_can_send_it_away(open_page):
    async with card_room(open_page, rules={"surrender": "late"}) as room:
        ann = await room.seat("Ann")
        felt = await room.open(ann, SMALL_PHONE, script=SWITCHED_ON)
        me, coach = Person(felt.page), coach_of(felt)
        await room.deal("8S AH 8D 6C", ann, dollars=450)
        await expect(coach).to_contain_text("Decline insurance")
        await felt.press("No insurance")
        await expect(coach.get_by_role("listitem")).to_have_count(5)
        await check_accessible(felt.page)
        for width, height in (SMALL_PHONE, SMALL_PHONE[::-1]):
            await felt.page.set_viewport_size({"width": width, "height": height})
            cards = await felt.my_hands.locator(".card").all()
            for part in (*cards, felt.dealer.locator(".card").first, *map(felt.button, ACTIONS)):
                await felt.page.wait_for_function(IS_CLEAR, arg=await part.element_handle())
            assert await coach.get_by_role("list").evaluate("l => l.scrollWidth <= l.clientWidth")

        await room.host.request(cmd.ChangeTable, settings={"coach": False})
        await expect(coach).to_have_count(0)
        await me.press("Menu")
        await expect(me.button("Coach The host has turned it off here")).to_be_disabled()


async def test_answers_to_offers_are_advised_marked_and_costed(open_page):
    async with card_room(open_page, rules={"surrender": "early"}, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        felt = await room.open(ann, script=SWITCHED_ON)
        coach = coach_of(felt)
        await room.deal("4S AH 3D 9C", ann)
        # The odds come from a process of low priority, which a busy machine starves.
        await expect(coach).to_contain_text(
            "Decline insurance. Surrender is best.", timeout=100_000
        )
        await ann.answer_offer(surrender=True)
        await expect(coach).to_contain_text("That was the best answer.")

        await room.deal("KS TH QD 9C", ann, dollars=100)
        await expect(coach).to_contain_text("Playing on is best.")
        await ann.answer_offer(surrender=True)
        await expect(coach).to_contain_text("Surrender cost $93.")

        # Of the 309 cards that are left 96 are tens, so $50 of insurance loses 50 * 21 / 309.
        await room.deal("9S AH 2D KC", ann, dollars=100)
        await expect(coach).to_contain_text("Decline insurance.")
        await ann.answer_offer(insurance=5000)
        await expect(coach).to_contain_text("Insurance cost $3.40 on average.")

        # Waiting pays $150 unless the hole card is one of 95 tens: 150 * 214 / 309 is $103.88.
        await room.deal("AS AH KD 9C", ann, dollars=100)
        await felt.press("Even money")
        await expect(coach).to_contain_text("Even money cost $3.88 on average.")
        await Person(felt.page).press("Coach: 25% accurate")
        await expect(felt.page.get_by_role("definition").nth(1)).to_have_text("1 of 4")
