"""Everyone decides at the same time."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE
from tests.browser.felt_room import card_room, play
from tests.browser.test_felt_presses import stop_timers

AT_ONCE = {"turns": "at_once"}


async def test_my_clock_is_my_own_and_i_see_who_is_still_deciding(open_page):
    async with card_room(open_page, rules=AT_ONCE, turn_seconds=100) as room:
        ada, bo, cy = [await room.seat(name) for name in ("Ada", "Bo", "Cy")]
        await room.deal("TS 2H 9C 6C 9D 3D 9S TC 4H", ada, bo, cy)
        room.server.clock.advance_to(room.server.clock.now() + 60_000)
        await play(bo, "hit")
        hers, his = await room.open(ada), await room.open(bo)
        for felt, least, most in (hers, 10, 50), (his, 70, 100):
            await felt.expect_turn()
            assert least <= int((await felt.clocks.inner_text()).rstrip("s")) <= most

        await room.host.request(cmd.Pause)
        await expect(his.clocks).to_have_count(0)
        await room.host.request(cmd.Resume)
        await his.act("Stand")
        await expect(his.prompt).to_have_text("Waiting for Ada and Cy.")
        await expect(his.element.locator(".hand.awaited")).to_have_count(2)
        await hers.act("Stand")
        await expect(his.prompt).to_have_text("Waiting for Cy.")


async def test_others_cards_neither_hold_up_nor_move_my_controls(open_page):
    async with card_room(open_page, rules=AT_ONCE) as room:
        ada, bo, cy = [await room.seat(name) for name in ("Ada", "Bo", "Cy")]
        await room.deal("TS 8H 2C 6C 6D 8D 3S TC  KH  3C 2D  4H", ada, bo, cy)
        felt = await room.open(cy, SMALL_PHONE, motion=True)
        await expect(felt.button("Hit")).to_be_enabled()
        places = [
            await part.bounding_box() for part in (felt.button("Hit"), felt.my_seat.locator(".tag"))
        ]

        # With the page's timers stopped, whatever waited for a card to land would wait for ever.
        clock = await stop_timers(felt.page)
        await play(ada, "hit")
        await play(bo, "split", "hit")
        await expect(felt.element.locator(".seat:not(.mine) .card")).to_have_count(7)
        assert [
            await part.bounding_box() for part in (felt.button("Hit"), felt.my_seat.locator(".tag"))
        ] == places
        await felt.press("Hit")
        await felt.expect_cards(felt.my_seat, "2C 3S 4H")
        await clock.run_for(300)
        await felt.expect_turn("9 against a 6")
