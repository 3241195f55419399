"""Ending a night, and a room's seasons."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import card_room


async def win_a_blackjack(server, player, bet=10_00):
    server.deck.stack("AS 9H KD 9C")
    await player.sit()
    await player.bet(bet)
    await player.deal()


async def a_night_won_by(server, host, player, bet):
    await win_a_blackjack(server, player, bet)
    await player.request(cmd.LeaveSeat)
    await host.request(cmd.EndNight)


async def host_in_a_browser(server, visit):
    hana = await visit(server.url)
    await hana.press("Host a room", "Open the room")
    link = await hana.field("Room link").input_value()
    await hana.dismiss()
    await hana.press("Menu", "Leave my seat")
    return hana, link


async def saved_csv(person):
    async with person.page.expect_download() as saving:
        await person.press("Download CSV")
    download = await saving.value
    saved = await download.path()
    return download.suggested_filename, saved.read_text("utf-8-sig")


def rows_of(person, table):
    return person.dialog.get_by_role("table", name=table).locator("tbody tr")


async def test_the_night_ends_after_the_round_and_every_screen_names_the_winner(
    server, visit, client
):
    hana, link = await host_in_a_browser(server, visit)
    await hana.press("Host", "End the night", "End the night")
    await hana.is_told("there is no result")

    tv = await visit(f"{link}?tv")
    await tv.sees("Scan")
    ben = await client("<b>Ben</b>", link)
    server.deck.stack("TS 9H KD 9C")
    await ben.sit()
    await ben.bet(25_00)
    await ben.deal()
    await hana.press("End the night", "Cancel")
    assert not ben.table.hosting.ending_night
    await hana.press("End the night", "End the night")
    await hana.is_told("The night ends after this round.")
    await hana.press("Host")
    await expect(hana.button("End the night")).to_be_disabled()
    await hana.dismiss()

    await ben.act("stand")
    server.clock.advance_to(ben.table.deadline)
    for screen in (hana, tv):
        await expect(screen.page.locator(".winner-banner")).to_contain_text("<b>Ben</b> wins+$25")
    await check_accessible(hana.page)
    await hana.press("Season table")
    await expect(rows_of(hana, "Season table")).to_have_text(["1<b>Ben</b> 1 night · 1 win+$25"])

    await hana.press("Start a new season", "Start the season")
    await hana.sees("Season 2 has no results yet")
    await hana.field("Season").select_option("Season 1")
    await hana.sees("Night 1: <b>Ben</b> wins")
    await expect(hana.button("Start a new season")).to_have_count(0)

    server.deck.stack("TS 9H KD 9C")
    await ben.bet(25_00)
    await ben.deal()
    await expect(tv.page.locator(".winner-banner")).to_have_count(0)


async def test_a_season_adds_up_its_nights_and_outlasts_the_room(server, visit, room, client):
    host, path = await room(settings={"pause_seconds": 0})
    ben = await client("Ben", server.url + path)
    ana = await visit(server.url + path, SMALL_PHONE)
    await ana.press("Menu", "Ledger")
    await ana.sees("No chips are out")
    await expect(ana.button("Past nights")).to_have_count(0)
    await ana.dismiss()

    for winner, bet in [(host, 10_00), (ben, 50_00), (host, 20_00)]:
        await a_night_won_by(server, host, winner, bet)
    await ana.sees("Night 3 is over")
    await expect(ana.page.get_by_role("dialog")).to_have_count(1)

    await ana.page.reload()
    await ana.press("Menu", "Ledger", "Past nights")
    totals = ["1Ben 1 night · 1 win+$75", "2Hana 2 nights · 2 wins+$45"]
    await expect(rows_of(ana, "Season table")).to_have_text(totals)
    await expect(ana.button("Start a new season")).to_have_count(0)
    await check_accessible(ana.page)
    season = await host.request(cmd.GetSeason)
    name, text = await saved_csv(ana)
    assert name == f"holecard-{host.table.id}-season-1.csv"
    assert text.splitlines() == season.csv.lstrip("\ufeff").splitlines()

    await ana.press("Night 2: Ben wins")
    await expect(rows_of(ana, "results")).to_have_text(["1Ben 1 round+$75"])
    name, text = await saved_csv(ana)
    assert name.endswith("season-1-night-2.csv")
    assert "Ben" in text
    assert "Hana" not in text

    await host.request(cmd.CloseTable)
    await ana.sees("the results of")
    await ana.press("Past nights")
    await expect(rows_of(ana, "Season table")).to_have_text(totals)


async def test_a_phone_that_was_cut_off_hears_who_won_once(server, wifi, visit, room):
    host, path = await room()
    ana = await visit(wifi.url + path, SMALL_PHONE)
    await ana.sees("You are watching")
    wifi.go_silent()
    server.clock.advance(60)
    await a_night_won_by(server, host, host, 10_00)
    wifi.heal()
    wifi.cut()
    await ana.sees("Hana wins")
    await ana.press("Play on")

    wifi.go_silent()
    await host.request(cmd.LockTable)
    wifi.heal()
    wifi.cut()
    await ana.sees("Locked")
    # The ledger's answer comes after the one that would announce the night again.
    await ana.press("Menu", "Ledger")
    await expect(ana.button("Past nights")).to_be_visible()
    await expect(ana.page.locator(".winner-banner")).to_have_count(0)


async def test_a_nights_result_makes_way_for_a_hand_on_my_second_seat(open_page):
    async with card_room(open_page, rules={"seats_per_player": 2}) as room:
        me = await room.seat("Me")
        felt = await room.open(me)
        await room.deal("AS 9H KD 9C", me)
        await room.run_out_the_clock("settled")
        await me.wait_for(lambda table: table.round == 2)
        await room.host.request(cmd.EndNight)
        result = felt.page.locator(".winner-banner")
        await expect(result).to_be_visible()

        await me.sit(1)
        room.stack("TS 9H 6D 9C")
        await me.request(cmd.PlaceBet, round=me.table.round, amount=10_00, seat=1)
        await me.deal()
        await expect(result).to_have_count(0)
        await felt.expect_turn("seat 2")
