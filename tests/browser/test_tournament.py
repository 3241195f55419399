"""A whole tournament: an organiser's laptop, guests' phones and the big screen, on SQLite."""

import asyncio
import csv
from pathlib import Path

from playwright.async_api import expect

from tests.browser.chromium import DESKTOP, SMALL_PHONE, insecure
from tests.browser.tournament import (
    BIG_SCREEN,
    Event,
    bet,
    blackjacks,
    check_screen,
    enter_as,
    expect_bar,
    rows,
    stand,
    twenties,
)

OTHERS = {"Chloé": 20, "Dev": 30, "Eve": 40, "Finn": 50, "Gus": 60, "Hal": 70}
"""With what each bets. Every hand wins, so the bets decide the ranks."""


async def test_a_party_is_carried_from_the_code_on_the_wall_to_the_podium(
    server, client, open_page, visit
):
    event = Event(server, client, open_page)
    await event.create(rounds=2, final_rounds=1, minutes=30, settings={"seats": 4})
    olga = await event.page_of(event.organiser, DESKTOP)
    tv = await visit(f"{event.link}?tv", BIG_SCREEN)
    await tv.sees("Scan to enter")
    await olga.press("Start the tournament")
    await olga.is_told("Nobody has entered")

    ana, ben = [await visit(insecure(event.link), SMALL_PHONE) for _ in range(2)]
    await ana.press("Enter")
    await ana.sees("Type a name")
    await check_screen(ana)
    await enter_as(ana, "Ana")
    await enter_as(ben, "Ben")
    others = {name: await event.enter(name) for name in OTHERS}
    await tv.sees("8 players are in")
    await expect(rows(olga)).to_have_count(8)
    for person in (ana, olga, tv):
        await check_screen(person)

    await olga.press("Start the tournament")
    for entrant in others.values():
        await event.go_to_table(entrant)
    await expect_bar(ana, "Round 1 of 2", "30:00 left", "1st of 8")
    server.deck.stack(*[blackjacks(4)] * 2, *[twenties(4)] * 2)
    await ana.felt.bet(100)
    await ben.felt.bet(5)
    for name, entrant in others.items():
        await bet(entrant, OTHERS[name])
    await expect(rows(tv, "The leaders").first).to_contain_text("$1,150")
    await expect(rows(tv, "The leaders").nth(6)).to_contain_text("Line for the final")
    await expect_bar(ana, "Round 2 of 2", "1st of 8", "in a final place")
    await expect_bar(ben, "8th of 8", "$22.50 off the final")
    for person in (ben, olga, tv):
        await check_screen(person)

    await ben.page.reload()
    for phone in (ana, ben):
        await phone.felt.bet(5)
    await asyncio.gather(*(bet(entrant, 5) for entrant in others.values()))
    for phone in (ana, ben):
        await phone.felt.act("Stand")
    await asyncio.gather(*map(stand, others.values()))

    for entrant in others.values():
        await event.go_to_table(entrant, "final")
    await ana.is_told("You are in the final!")
    await expect_bar(ben, "Final: round 1 of 1", "You are 8th of 8")
    await expect(ben.felt.bar.get_by_role("button")).to_have_count(0)
    await expect(tv.page.get_by_role("img", name="The button")).to_have_count(1)
    server.deck.stack(blackjacks(7))
    betting = asyncio.gather(*(bet(entrant, OTHERS[name]) for name, entrant in others.items()))
    await expect(ana.felt.prompt).to_have_text("Your turn to bet.")
    await tv.sees("Waiting for Ana to bet.")
    for person in (ana, olga, tv):
        await check_screen(person)
    await ana.felt.bet(200)
    await betting
    await expect(ana.felt.prompt).to_contain_text("+$300")

    await tv.sees("Ana wins")
    await ana.sees("You won!")
    await ben.sees("You came 8th of 8")
    await expect(olga.button("Ana $1,300")).to_be_visible()
    for person in (ana, olga, tv):
        await check_screen(person)
    async with olga.page.expect_download() as started:
        await olga.press("Download CSV")
    text = await asyncio.to_thread(Path(await (await started.value).path()).read_text, "utf-8-sig")
    names = [row["name"] for row in csv.DictReader(text.splitlines())]
    assert names == ["Ana", *reversed(OTHERS), "Ben"]

    await olga.press("Run it again")
    await ben.sees("You are in, Ben")
    await tv.sees("8 players are in")
    assert event.code not in tv.page.url
    await ben.page.go_back()
    await ben.sees("You came 8th of 8")
    await ben.page.get_by_role("link", name="The final").click()
    await ben.press("Verify")
    await expect(ben.dialog.locator(".fairness")).to_be_visible()
