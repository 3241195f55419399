"""From the address bar to a seat, and back."""

import re

from playwright.async_api import expect

from holecard.node.lobby import PAGE_SIZE
from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible

FIRST_HAND_BYTES = 150_000


async def test_a_first_visit_reaches_a_dealt_hand_in_three_clicks(server, visit):
    server.deck.stack("TS 6H 9D TC")
    guest = await visit(server.url, SMALL_PHONE)
    await guest.press("Play now", "Add $25", "Deal")
    await guest.sees("Your turn: 19 against a 6")
    sizes = await guest.page.evaluate("performance.getEntries().map((e) => e.encodedBodySize ?? 0)")
    assert 0 < sum(sizes) < FIRST_HAND_BYTES


async def test_going_back_to_the_lobby_frees_a_house_seat_and_brings_the_bankroll_home(
    server, visit, client
):
    server.deck.stack("TS 8H QD TC")
    guest = await visit(server.url)
    await guest.press("Play now", "Add $25", "Deal")
    observer = await client("Ben", guest.page.url)
    await guest.sees("Your turn")
    await guest.press("Back to the lobby", "Stand and leave")
    await observer.wait_for(lambda table: table.phase != "playing")
    server.clock.advance(5)
    await observer.wait_for(lambda table: not any(table.seats))
    await expect(guest.page.get_by_role("banner")).to_contain_text("$1,025")
    await expect(guest.page.get_by_text("Back to my seat")).to_have_count(0)


async def test_a_bankroll_left_on_a_seat_shows_in_the_lobby_and_moves_to_another_table(
    server, visit
):
    guest = await visit(server.url)
    await guest.press("Sit down: Online")
    await expect(guest.seat).to_be_attached()
    await guest.page.goto(server.url)
    await guest.sees("Your bankroll is on a seat")
    await expect(guest.page.get_by_role("banner")).to_contain_text("$1,000")
    await guest.press("Sit down: Casino", "Move here")
    await expect(guest.seat).to_contain_text("$1,000")


async def test_someone_alone_gets_a_table_of_bots_in_one_click(server, visit):
    guest = await visit(server.url)
    await guest.press("Play now")
    await guest.sees("Alone here?")
    await guest.press("Play with bots")
    await guest.open_tab("People")
    await expect(guest.page.get_by_role("tabpanel").get_by_text("Bot", exact=True)).to_have_count(3)
    await expect(guest.seat).to_be_attached()


async def test_the_lobby_is_live_and_paged(server, visit, client):
    guest = await visit(server.url)
    await guest.sees("7 of 7 seats free")
    host = await client("Hana")
    for number in range(PAGE_SIZE):
        await host.request(cmd.CreateTable, name=f"Room {number}", settings={"listed": True})
    names = guest.page.get_by_role("heading", level=3)
    await expect(names).to_have_count(PAGE_SIZE)
    await guest.press("Next")
    await expect(names).to_have_count(2)
    link = guest.page.get_by_role("link", name="Watch").last
    await host.join((await link.get_attribute("href")).removeprefix("/t/"))
    await host.sit()
    await guest.sees("6 of 7 seats free")
    await guest.press("Previous")
    await expect(names).to_have_count(PAGE_SIZE)


async def test_a_click_survives_the_lobby_changing_under_it(server, visit, room):
    guest = await visit(None)
    sockets = []
    guest.page.on("websocket", lambda socket: sockets.append(socket))
    await guest.page.goto(server.url)
    await guest.button("Sit down: Online").hover()
    await guest.page.mouse.down()
    async with sockets[0].expect_event("framereceived", lambda frame: "Newcomers" in frame):
        await room(name="Newcomers", settings={"listed": True})
    await guest.page.mouse.up()
    await expect(guest.seat).to_be_attached()


async def test_a_code_works_as_it_is_said_and_a_password_is_asked_once(server, visit, room):
    host, _ = await room(name="Back room", settings={"password": "Swordfish"})
    code = host.table.id.lower()
    guest = await visit(server.url, SMALL_PHONE)
    await guest.submit("Room code", f" {code[:3]}-{code[3:]} ")
    await guest.submit("Password", "swordfish")
    await guest.sees("That is not the password")
    await check_accessible(guest.page)
    await guest.submit("Password", "Swordfish")
    await guest.sees("You are watching")
    await guest.page.reload()
    await guest.sees("You are watching")
    await guest.press("Back to the lobby")
    await guest.page.get_by_role("link", name="Back room").click()
    await guest.sees("You are watching")


async def test_a_dead_link_explains_itself(server, visit):
    guest = await visit(f"{server.url}/t/gone42")
    await guest.sees("Nothing goes by the code GONE42")
    await check_accessible(guest.page)
    await guest.page.get_by_role("link", name="Go to the lobby").click()
    await expect(guest.button("Play now")).to_be_visible()


async def test_a_transfer_link_carries_a_player_once_and_warns_before_replacing_one(
    server, visit, client
):
    ana = await client("Ana")
    link = (await ana.request(cmd.CreateTransferCode)).link
    phone = await visit(link, SMALL_PHONE)
    await phone.sees("Welcome back, Ana")
    assert "transfer" not in phone.page.url

    laptop = await visit(link)
    await laptop.sees("wrong, used or expired")
    await phone.press("Ana", "Play on another device")
    await laptop.page.goto(await phone.field("Transfer link").input_value())
    await laptop.sees(re.compile(r"This device plays as .+, with \$1,000"))
    await laptop.press("Replace")
    await laptop.sees("Welcome back, Ana")
    await laptop.page.reload()
    await expect(laptop.button("Ana")).to_be_visible()


async def test_the_tv_view_has_the_code_and_no_controls_and_is_nobody(server, visit, room, client):
    host, path = await room()
    tv = await visit(f"{server.url}{path}?tv")
    await expect(tv.page.get_by_role("img", name="QR code")).to_be_visible()
    await tv.sees(host.table.id)
    await client("Ben", server.url + path)
    await tv.sees("2 watching")
    await expect(tv.page.get_by_role("button")).to_have_count(0)
    await check_accessible(tv.page)
