"""From the address bar to a seat, and back."""

import json
import re

from playwright.async_api import expect

from holecard.node.lobby.listing import PAGE_SIZE
from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt import Felt
from tests.browser.felt_room import Wire

FIRST_HAND_BYTES = 143_000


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


async def test_someone_alone_gets_a_table_of_bots_in_one_click(server, visit, client):
    guest = await visit(server.url)
    await guest.press("Play now")
    await guest.sees("Alone here?")
    await guest.press("Play with bots")
    await expect(guest.page.locator(".seat:not(.free)")).to_have_count(4)
    await guest.open_tab("People")
    await expect(guest.page.get_by_role("tabpanel").get_by_text("Bot", exact=True)).to_have_count(3)
    await expect(guest.seat).to_be_attached()
    assert (await client("Ben", guest.page.url)).table.settings.stand_in == "limited"


async def test_play_now_moves_on_from_a_table_that_filled_meanwhile(server, visit, client):
    def race(page_side):
        async def relay(text):
            message = json.loads(text)
            if message["type"] == "table_found" and not rivals:
                for number in range(7):
                    rivals.append(await client(f"R{number}", f"{server.url}/t/{message['table']}"))
                    await rivals[-1].sit()
            page_side.send(text)

        page_side.connect_to_server().on_message(relay)

    guest, rivals = await visit(None), []
    await guest.page.route_web_socket("**/ws*", race)
    await guest.page.goto(server.url)
    await guest.press("Play now")
    await expect(guest.seat).to_be_attached()
    assert not guest.page.url.endswith(rivals[0].table.id)


async def test_play_now_keeps_a_seat_whose_abandoned_hand_is_still_out(server, visit, client):
    server.deck.stack("TS 9S 8H QD 9D TC")
    guest = await visit(server.url)
    await guest.press("Play now")
    await expect(guest.seat).to_be_attached()
    ben = await client("Ben", guest.page.url)
    await ben.sit(6)
    await ben.bet(10_00)
    await ben.deal()
    await guest.play("Add $25", "Deal")
    await guest.felt.expect_turn()
    await guest.press("Back to the lobby", "Stand and leave")
    await ben.wait_for(lambda _: ben.turn)
    await guest.press("Play now")
    await ben.wait_for(lambda table: not any(seat and seat.leaving for seat in table.seats))
    await ben.act("stand")
    server.clock.advance_to(ben.table.deadline)
    await expect(guest.felt.button("Add $25")).to_be_enabled()


async def test_the_focus_goes_to_my_controls_when_its_button_goes(server, visit, client):
    guest = await visit(server.url, keyboard=True)
    await guest.press("Play with bots")
    await expect(guest.felt.bar).to_be_focused()
    await (await client("Ben", guest.page.url)).sit()
    await guest.press("Keep this name")
    await expect(guest.felt.bar).to_be_focused()


async def test_the_lobby_is_live_and_paged(server, visit, client):
    guest = await visit(server.url)
    await guest.sees("7 of 7 seats free")
    host = await client("Hana")
    for number in range(PAGE_SIZE):
        await host.request(cmd.CreateTable, name=f"Room {number}", settings={"listed": True})
    names = guest.page.get_by_role("heading", level=3)
    await expect(names).to_have_count(PAGE_SIZE)
    await guest.press("Next")
    await expect(names).to_have_count(3)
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


async def test_a_random_code_is_shown_in_halves_and_a_house_tables_is_whole(server, visit, room):
    _, path = await room()
    code = path.removeprefix("/t/")
    guest = await visit(server.url + path)
    groups = guest.dialog.locator(".code span")
    await guest.press("Invite")
    await expect(groups).to_have_text([code[:3], code[3:]])
    await guest.page.goto(f"{server.url}/t/ONLINE1")
    await guest.press("Invite")
    await expect(groups).to_have_text(["ONLINE1"])
    await guest.dismiss()
    await guest.press("Menu", "Name and devices", "Play on another device")
    await expect(groups).to_have_text([re.compile(r"^\w{4}$")] * 2)


async def test_text_with_no_invitation_in_it_stays_in_the_box(server, visit):
    guest = await visit(server.url)
    await guest.submit("Room code", "see you tonight")
    await guest.sees("There is no code or link in that")
    await expect(guest.field("Room code")).to_have_value("see you tonight")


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
    await expect(tv.page.get_by_role("button")).to_have_accessible_name("Language: English")
    await check_accessible(tv.page)


async def test_the_tv_view_says_what_a_scan_leads_to_beside_the_felt(server, visit, room):
    host, path = await room(settings={"seats": 1})
    tv = await visit(f"{server.url}{path}?tv")
    await tv.sees("Scan to play")
    await host.sit()
    await tv.sees("Scan to watch, or to wait for a seat")
    await host.request(cmd.ChangeTable, settings={"password": "sesame"})
    await tv.sees("Scan and type the password")
    await host.request(cmd.LockTable)
    await tv.sees("The room is locked")
    felt = await tv.felt.element.bounding_box()
    code = await tv.page.get_by_role("img", name="QR code").bounding_box()
    assert felt["x"] + felt["width"] <= code["x"]


async def test_the_table_is_shown_though_the_seat_is_slow_to_come(server, open_page):
    page, wire = await open_page(), Wire(only="sit")
    wire.hold()
    await page.route_web_socket("**/ws*", wire.carry)
    await page.goto(server.url)
    await page.get_by_role("button", name="Play now").click()
    felt = Felt(page)
    await expect(felt.seat(0).get_by_role("button", name="Sit in seat")).to_be_visible()
    wire.release()
    await expect(felt.button("Add $25")).to_be_enabled()
    await expect(felt.bar).to_be_focused()
