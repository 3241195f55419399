"""Presses: too early, unanswered, and ahead of my turn. And the clock that they race."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import check_accessible
from tests.browser.felt import ACTIONS
from tests.browser.felt_room import Wire, card_room, play

# Runs in the page, because a round trip to the test may itself outlast the guard.
TAP_AS_MY_TURN_SHOWS = """addEventListener("shown", ({ detail }) => {
    if (detail.event.type !== "turn_started") return;
    const hit = document.querySelector(".control.hit");
    hit.click();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "h", bubbles: true }));
})"""


async def test_a_tap_just_after_a_new_prompt_is_ignored(open_page):
    async with card_room(open_page) as room:
        wire = Wire()
        player = await room.seat("Ada")
        felt = await room.open(player, wire=wire, script=TAP_AS_MY_TURN_SHOWS)
        await room.deal("TS 9H 2D 8C", player)
        await felt.act("Stand")
        await felt.expect_phase("settled")
        assert [act["action"] for act in wire.commands("act")] == ["stand"]


async def test_a_press_stays_pending_through_a_lost_link_and_counts_once(open_page):
    async with card_room(open_page) as room:
        wire = Wire()
        player = await room.seat("Ada")
        await room.deal("6S 9H 5D 8C TH", player)
        felt = await room.open(player, wire=wire)
        await expect(felt.clocks).to_have_count(1)
        wire.hold()
        await felt.act("Double")
        await expect(felt.button("Double")).to_have_attribute("aria-busy", "true")
        await felt.page.keyboard.press("h")

        await wire.cut()
        await expect(felt.clocks).to_have_count(0)
        await felt.expect_cards(felt.my_seat, "6S 5D")
        for action in ACTIONS:
            await expect(felt.button(action)).to_be_disabled()
        wire.mend()
        await expect(felt.result).to_have_text("+$20")
        first, again = wire.commands("act")
        assert first == again


async def test_a_move_chosen_ahead_shows_can_be_cancelled_and_is_played(open_page):
    async with card_room(open_page) as room:
        wire = Wire()
        first, second = await room.seat("Ada"), await room.seat("Bo")
        await room.deal("TS 6H 9H 9D 5D 8C TH", first, second)
        felt = await room.open(second, wire=wire)
        await expect(felt.button("Split")).to_be_disabled()
        await felt.press("Stand")
        await expect(felt.button("Stand")).to_have_attribute("aria-pressed", "true")
        await felt.press("Stand")
        await expect(felt.bar.get_by_role("button", pressed=True)).to_have_count(0)
        await felt.press("Double")
        await expect(felt.prompt).to_contain_text("You will double")
        await check_accessible(felt.page)
        assert not wire.commands("act")

        await play(first, "stand")
        await expect(felt.result).to_have_text("+$20")
        assert [act["action"] for act in wire.commands("act")] == ["double"]


async def test_a_move_chosen_ahead_is_dropped_once_its_hand_has_changed(open_page):
    async with card_room(open_page) as room:
        wire = Wire()
        first, second = await room.seat("Ada"), await room.seat("Bo")
        await room.deal("TS 6H 9H 9D 5D 8C 2H", first, second)
        felt = await room.open(second, wire=wire)
        await felt.press("Stand")
        await wire.cut()
        await play(first, "stand")
        await play(second, "hit")
        wire.mend()
        await felt.expect_turn("13 against a 9")
        await expect(felt.button("Hit")).to_be_enabled()
        assert not wire.commands("act")


async def test_a_clock_shows_only_while_it_runs_and_is_near(open_page):
    async with card_room(open_page) as room:
        player = await room.seat("Ada")
        await room.deal("2S 9H 2D 8C 2H 2C", player)
        felt = await room.open(player)
        await expect(felt.my_hands.get_by_role("timer")).to_be_visible()

        await room.host.request(cmd.Pause)
        await expect(felt.verdict).to_contain_text("Paused")
        await expect(felt.clocks).to_have_count(0)
        await expect(felt.button("Hit")).to_be_disabled()
        await room.host.request(cmd.Resume)
        await expect(felt.clocks).to_have_count(1)

        for seconds, total in (300, 6), (0, 8):
            await room.host.request(cmd.ChangeTable, settings={"turn_seconds": seconds})
            await felt.act("Hit")
            await felt.expect_turn(f"{total} against")
            await expect(felt.clocks).to_have_count(0)
