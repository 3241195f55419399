"""What an organiser does to a tournament, and what the guests are told of it."""

import pytest
from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import DESKTOP
from tests.browser.tournament import Event, check_screen, enter_as, expect_bar, rows


@pytest.fixture
def event(server, client, open_page):
    return Event(server, client, open_page)


async def test_entrants_are_renamed_promoted_removed_and_paged(event):
    await event.create()
    ana = await event.page_of(await event.enter("W" * 32))
    await event.enter("Troll")
    olga = await event.page_of(event.organiser, DESKTOP)
    await olga.press("Manage Troll", "Remove")
    await olga.sees("Remove Troll?")
    await olga.press("Remove")
    await expect(rows(olga)).to_have_count(1)
    await check_screen(ana)

    await olga.press(f"Manage {'W' * 32}")
    await olga.submit("Name in this tournament", "Ana")
    await ana.is_told("Your name in this tournament is now Ana.")
    await expect(ana.button("Start the tournament")).to_have_count(0)
    await olga.press("Manage Ana", "Make co-organiser")
    await ana.is_told("You are now a co-organiser.")

    await ana.press("Add bots")
    await ana.submit("How many", "24")
    await expect(rows(olga)).to_have_count(20)
    await olga.press("Next")
    await expect(rows(olga)).to_have_count(5)
    await olga.sees("2 of 2")


async def test_an_organiser_who_plays_pauses_and_ends_it_from_the_table(event):
    await event.create()
    olga = await event.page_of(event.organiser)
    ben = await event.page_of(await event.enter("Ben"))
    troll = await event.enter("Troll")
    await enter_as(olga, "Olga")
    await olga.press("Start the tournament")
    await expect_bar(olga, "Round 1 of 20")
    await olga.press("Menu", "Organiser", "Pause every table")
    await expect(ben.felt.prompt).to_have_text("An organiser has paused every table.")
    await check_screen(olga)
    await olga.press("Resume play")
    await expect(ben.felt.button("Add $25")).to_be_enabled()

    removed = await event.page_of(troll)
    await expect(removed.seat).to_be_attached()
    await event.order(cmd.RemoveEntrant, player=troll.me.id)
    await removed.sees("An organiser has removed you")
    await expect(removed.felt.element).to_have_count(0)

    await olga.press("Go to the final now")
    await olga.sees("Go to the final now?")
    await olga.press("Go to the final now")
    await expect_bar(olga, "Final: round 1 of 10")
    await olga.press("Menu", "Organiser", "End the tournament")
    await olga.sees("End the tournament now?")
    await olga.press("End the tournament")
    await ben.sees("Olga share the win")
