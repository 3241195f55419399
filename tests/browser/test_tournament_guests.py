"""Getting into a tournament, staying in it, and watching it."""

import pytest
from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE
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


@pytest.fixture
def event(server, client, open_page):
    return Event(server, client, open_page)


async def test_the_password_is_typed_once_and_an_entry_can_be_taken_back(event, visit):
    await event.create(settings={"password": "sesame"})
    ana = await visit(event.link, SMALL_PHONE, keyboard=True)
    await ana.submit("Password", "wrong")
    await ana.sees("That is not the password")
    await ana.submit("Password", "sesame")
    await enter_as(ana, "Ana")
    await expect(ana.page.get_by_role("heading", name="You are in, Ana")).to_be_focused()
    await ana.press("Take my entry back")
    await ana.sees("Nobody has entered yet")
    await ana.page.reload()
    await expect(ana.field("Your name")).to_have_value("Ana")


async def test_a_phone_that_slept_through_the_start_wakes_at_its_table(event, visit, wifi):
    await event.create()
    ana = await visit(f"{wifi.url}/t/{event.code}", SMALL_PHONE)
    await enter_as(ana, "Ana")
    wifi.go_silent()
    await event.order(cmd.StartTournament)
    wifi.heal()
    wifi.cut()
    await ana.wake()
    await expect_bar(ana, "Round 1 of 20")
    await expect(ana.page.get_by_role("button", name="Sit in seat")).to_have_count(0)
    await ana.press("Menu")
    for refused in ("Sit out", "Leave my seat", "Ledger", "Host controls", "Organiser"):
        await expect(ana.dialog).not_to_contain_text(refused)
    await ana.dismiss()

    await ana.go_back()
    await ana.sees("Leave your table?")
    await ana.press("Keep playing")
    await expect(ana.seat).to_be_attached()


async def test_the_minimum_is_bet_for_whoever_is_away_until_they_come_back(event, server):
    await event.create()
    absent = await event.enter("Ana")
    ana = await event.page_of(absent)
    await event.order(cmd.StartTournament)
    await event.go_to_table(absent)
    await expect(ana.seat).to_be_attached()
    server.deck.stack(blackjacks(1), blackjacks(1))
    server.clock.advance_to(absent.table.deadline)
    await ana.is_told("the minimum was bet for you")
    await expect_bar(ana, "Round 2 of 20")
    await absent.wait_for(lambda table: table.round == 2)
    server.clock.advance_to(absent.table.deadline)
    await expect(ana.felt.prompt).to_contain_text("You were away")
    await ana.play("Come back")
    await expect(ana.felt.button("Add $25")).to_be_enabled()

    await ana.page.goto(server.url)
    await ana.press("Play now")
    await expect(ana.felt.button("Add $25")).to_be_enabled()
    await expect(ana.felt.button("Rebet")).to_be_disabled()


async def test_whoever_is_out_sees_the_hand_end_then_watches_a_table(event, server, visit):
    await event.create(rounds=2, settings={"seats": 1, "starting_stack": 100_00})
    loser, ben = await event.enter("Ana"), await event.enter("Ben")
    ana = await event.page_of(loser, motion=True)
    await event.order(cmd.StartTournament)
    await event.go_to_table(ben)
    server.deck.stack("KS KH 9D QC", twenties(1), blackjacks(1))
    await ana.felt.bet(100)
    await ana.felt.act("Stand")
    await expect(ana.felt.result).to_contain_text("$100")
    await ana.sees("You are out of chips")
    await check_screen(ana)

    late = await visit(event.link)
    await late.sees("It is too late to enter")
    await ana.page.get_by_role("link", name="leader").click()
    await expect_bar(ana, "You are 2nd of 2")
    await expect(ana.felt.prompt).to_contain_text("You are watching")
    await ana.page.go_back()
    await expect(rows(ana).last).to_contain_text("Out after 1 round")
    await ana.page.go_forward()
    await expect_bar(ana, "Round 1 of 2")

    await bet(ben, 10)
    await stand(ben)
    await bet(ben, 10)
    await ana.sees("You came 2nd of 2")
    assert ana.page.url == event.link

    await late.page.goto(f"{server.url}/t/{ben.table.id}?round=1")
    await late.press("Replay")
    await expect(late.dialog.locator(".replay-felt")).to_be_visible()


async def test_an_entrant_can_save_a_key_at_the_table_and_is_told_who_renames(event):
    await event.create()
    ana = await event.page_of(await event.enter("Ana"))
    await event.order(cmd.StartTournament)
    await expect_bar(ana, "Round 1 of 20")
    await ana.open_tab("People")
    await ana.sees("At the table")
    await expect(ana.button("Change")).to_have_count(0)
    await ana.page.keyboard.press("Escape")
    await ana.press("Menu", "Name and devices")
    await ana.sees("only an organiser can change your name")
    await expect(ana.field("Your name")).to_have_count(0)
    await ana.press("Save a recovery key", "Show my key")
    await ana.sees("It is shown only this once")


@pytest.mark.parametrize("names", [["Cobalt", "Marble"], [letter * 32 for letter in "WMO"]])
async def test_a_shared_win_is_named_in_full(event, server, names):
    await event.create(rounds=1, final_rounds=0)
    entrants = [await event.enter(name) for name in names]
    await event.order(cmd.StartTournament)
    for entrant in entrants:
        await event.go_to_table(entrant)
    server.deck.stack(blackjacks(len(names)))
    for entrant in entrants:
        await bet(entrant, 25)

    tv = await event.page_of(event.organiser, BIG_SCREEN, "?tv")
    headline = tv.page.get_by_role("heading", name="share the win")
    assert await headline.evaluate("it => it.scrollHeight < it.clientHeight * 1.1")
    await expect(headline).to_be_in_viewport(ratio=1)
    await expect(tv.page.locator(".tournament-podium")).to_be_in_viewport(ratio=0.99)

    phone = await event.page_of(entrants[0])
    key = phone.page.locator(".chip-chart-keys bdi").first
    assert await key.evaluate("it => it.clientWidth >= Math.min(it.scrollWidth, 150)")
