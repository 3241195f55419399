"""An evening's results outlast the room."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible


async def win_a_blackjack(server, host):
    server.deck.stack("AS 9H KD 9C")
    await host.sit()
    await host.bet(10_00)
    await host.deal()


async def shows_the_win(person):
    cells = person.page.get_by_role("row", name="Hana").get_by_role("cell")
    await expect(cells).to_have_text(["$1,000", "$1,015", "+$15"])


async def test_the_link_shows_the_results_behind_the_same_password(server, visit, room):
    host, path = await room(name="Friday night", settings={"password": "sesame"})
    await win_a_blackjack(server, host)
    await host.request(cmd.LockTable)
    await host.request(cmd.CloseTable)

    late = await visit(server.url + path, SMALL_PHONE)
    await late.submit("Password", "sesame")
    await late.sees("the results of “Friday night”")
    await shows_the_win(late)
    await check_accessible(late.page)
    await late.press("Host log")
    await late.sees("Hana locked the room")
    await late.dismiss()
    await late.press("Share")
    await expect(late.field("Room link")).to_have_value(server.url + path)

    await late.page.goto(f"{server.url}{path}?round=1")
    await late.press("Replay")
    await late.sees("Replay of round 1")
    await late.page.goto(server.url)
    await late.page.get_by_role("link", name="Friday night Closed").click()
    await shows_the_win(late)


async def test_someone_who_was_offline_at_the_close_gets_the_ledger(server, wifi, visit, room):
    host, path = await room()
    ana = await visit(wifi.url + path)
    await ana.sees("You are watching")
    wifi.go_silent()
    await win_a_blackjack(server, host)
    await host.request(cmd.CloseTable)
    wifi.heal()
    wifi.cut()
    await shows_the_win(ana)


async def test_a_player_who_never_needed_the_password_still_sees_the_ledger(server, visit, room):
    host, path = await room()
    await win_a_blackjack(server, host)
    ana = await visit(server.url + path)
    await ana.sees("You are watching")
    await host.request(cmd.ChangeTable, settings={"password": "sesame"})
    await host.request(cmd.CloseTable)
    await shows_the_win(ana)
    await ana.submit("Password", "sesame")
    await expect(ana.button("History")).to_be_visible()


async def test_the_log_has_what_hosts_did_before_i_came_and_while_i_was_cut_off(wifi, visit, room):
    host, path = await room()
    await host.sit()
    await host.request(cmd.GrantChips, player=host.me.id, amount=500_00)
    ana = await visit(wifi.url + path)
    await ana.open_tab("Log")
    await ana.finds_in_log("Hana gave Hana $500")
    wifi.go_silent()
    await host.request(cmd.Pause)
    wifi.heal()
    wifi.cut()
    await ana.finds_in_log("Hana paused the game")
    await expect(ana.page.get_by_text("Hana gave Hana $500")).to_have_count(1)


async def test_a_phone_shows_a_long_name_in_the_ledger_on_one_line(server, visit, room, client):
    host, path = await room()
    guest = await client("Bartholomew", server.url + path)
    server.deck.stack("AS 9H KD 9C")
    await guest.sit()
    await guest.bet(25_00)
    await guest.deal()
    await host.request(cmd.CloseTable)

    late = await visit(server.url + path, SMALL_PHONE)
    name = late.page.get_by_role("rowheader").get_by_text("Bartholomew")
    assert await name.evaluate("name => name.getClientRects().length") == 1
