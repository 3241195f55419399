"""From the lobby to a tournament's own address."""

import re

from playwright.async_api import expect

from holecard.web.limits import Limits, Rate
from holecard_client import connect
from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.support.server import serving


async def code_of(organiser):
    await organiser.page.wait_for_url(re.compile("/t/"))
    return organiser.page.url.rpartition("/")[2]


async def test_the_defaults_are_the_servers_and_a_double_tap_opens_one(server, visit, client):
    olga = await visit(server.url, SMALL_PHONE)
    await olga.press("Host a tournament")
    await expect(olga.page.locator(".estimate")).to_be_in_viewport()
    await check_accessible(olga.page)
    await olga.button("Open the tournament").evaluate("button => (button.click(), button.click())")
    code = await code_of(olga)

    ben = await client("Ben")
    plain = await ben.request(cmd.CreateTournament)
    made = await ben.request(cmd.GetTournament, tournament=code)
    usual = await ben.request(cmd.GetTournament, tournament=plain.tournament)
    choices = {"rules", "settings", "rounds", "final_rounds", "minutes"}
    assert made.model_dump(include=choices) == usual.model_dump(include=choices)

    await olga.page.goto(server.url)
    mine = olga.page.get_by_role("navigation", name="Your rooms").get_by_role("link")
    await expect(mine).to_have_text([f"{made.name} Tournament, not started"])
    await mine.click()
    assert await code_of(olga) == code


async def test_every_choice_reaches_the_tournament(server, visit, client):
    olga = await visit(server.url)
    await olga.press("Host a tournament")
    await olga.type("Tournament name", "Office cup")
    await olga.type("Rounds", "12")
    await olga.type("Final rounds", "0")
    await olga.type("Time limit", "30")
    await olga.type("Starting chips", "200")
    await olga.choose("Rules", "Party")
    await olga.choose("Pace", "Quick")
    await olga.field("Seats a table").select_option("5")
    await olga.field("Allow the coach").check(force=True)
    await olga.field("Ask for a password").check(force=True)
    await olga.type("Password", "sesame")
    await olga.page.get_by_text("Every rule").click()
    await olga.field("Players decide").select_option("One after another")
    for label in ("Seats for each player", "Betting behind", "Allow rebuys", "Show in the lobby"):
        await expect(olga.field(label)).to_have_count(0)
    await olga.press("Open the tournament")

    ben = await client("Ben")
    made = await ben.request(cmd.GetTournament, tournament=await code_of(olga), password="sesame")
    assert (made.name, made.rounds, made.final_rounds, made.minutes) == ("Office cup", 12, 0, 30)
    assert (made.rules.turns, len(made.rules.side_bets)) == ("in_order", 2)
    settings = made.settings
    assert (settings.starting_stack, settings.seats, settings.bet_seconds) == (200_00, 5, 8)
    assert settings.coach
    assert settings.protected


async def test_the_estimate_follows_the_form_and_a_mistake_is_named(server, visit):
    olga = await visit(server.url)
    await olga.press("Host a tournament")
    estimate = olga.page.locator(".estimate")
    await expect(estimate).to_contain_text("About 24 minutes 10 min to qualify, and 14 min")
    await olga.choose("Pace", "Quick")
    await expect(estimate).to_contain_text("About 18 minutes")
    await olga.type("Final rounds", "0")
    await olga.type("Time limit", "5")
    await expect(estimate).to_contain_text("About 5 minutes With no final")

    await olga.type("Rounds", "201")
    await expect(estimate).to_contain_text("No estimate")
    await olga.press("Open the tournament")
    await olga.sees("Rounds: type a whole number from 1 to 200.")
    await expect(olga.field("Rounds")).to_be_focused()
    await olga.dismiss()
    await olga.press("Host a tournament")
    await expect(olga.field("Time limit")).to_have_value("5")


async def test_the_code_box_takes_a_tournaments_code(server, visit, client):
    olga = await client("Olga")
    code = (await olga.request(cmd.CreateTournament, name="Office cup")).tournament
    guest = await visit(server.url)
    await guest.submit("Room code", f"{code[:3]} {code[3:]}".lower())
    assert await code_of(guest) == code


async def test_a_network_that_has_opened_too_many_is_told_how_long_to_wait(visit):
    with serving(limits=Limits(rooms=Rate(1, 3600))) as strict:
        async with connect(strict.url) as ben:
            await ben.request(cmd.CreateTable)
        olga = await visit(strict.url)
        await olga.press("Host a tournament", "Open the tournament")
        await olga.sees(re.compile(r"from your network. Try again in (59|60) minutes"))
