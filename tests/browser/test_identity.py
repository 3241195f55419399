"""A player is not lost to a wrong store, an old tab or cleared storage, on any device."""

import json
import re

import pytest
from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.support.server import serving
from tests.support.waiting import eventually

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError"); } })"""


async def named(visit, url, name):
    person = await visit(url)
    await person.activate(person.page.get_by_role("button", name="Pick a name"))
    await person.rename(name)
    return person


async def is_playing_as(person, name):
    await expect(person.page.locator(".account-name bdi")).to_have_text(name)


async def has_cookie(person):
    async def count():
        return len(await person.page.context.cookies())

    await eventually(count, 1)


async def test_a_start_with_the_wrong_store_loses_nobody(visit, tmp_path):
    right = f"sqlite:///{tmp_path}/right.db"
    with serving(right) as first:
        ana = await named(visit, first.url, "Ana")
    with serving(port=first.port):
        await ana.page.reload()
        await ana.sees("This server does not know your player")
        await ana.sees("Pick a name")
    # Without the cookie, only the token that was set aside can bring her back.
    await ana.page.context.clear_cookies()
    with serving(right, port=first.port):
        await ana.wake()
        await ana.sees("Welcome back, Ana")
        await ana.page.reload()
        await is_playing_as(ana, "Ana")


async def test_the_cookie_brings_a_player_back_after_storage_is_cleared(server, visit):
    ana = await named(visit, server.url, "Ana")
    await has_cookie(ana)
    await ana.page.evaluate("localStorage.clear()")
    await ana.page.reload()
    await is_playing_as(ana, "Ana")


async def test_no_guest_replaces_the_cookie_while_it_cannot_be_read(server, visit):
    ana = await named(visit, server.url, "Ana")
    await has_cookie(ana)
    await ana.page.evaluate("localStorage.clear()")
    await ana.page.route("**/session", lambda route: route.fulfill(status=503), times=1)
    await ana.page.reload()
    await is_playing_as(ana, "Ana")


async def test_an_older_tab_follows_a_transfer_and_does_not_undo_it(wifi, visit, client):
    old_tab = await named(visit, wifi.url, "Guest")
    code = (await (await client("Ana")).request(cmd.CreateTransferCode)).code
    new_tab = await old_tab.open_another_tab(f"{wifi.url}/#transfer={code}")
    await new_tab.press("Replace")
    await is_playing_as(old_tab, "Ana")
    async with old_tab.page.expect_websocket() as socket:
        wifi.cut()
    await expect(old_tab.page.locator(".live-mark")).to_be_visible()
    assert not (await socket.value).is_closed()
    await new_tab.page.reload()
    await is_playing_as(new_tab, "Ana")


@pytest.mark.parametrize("cookies", [False, True], ids=["nor cookies", "but cookies"])
async def test_a_browser_with_no_storage_is_warned_unless_the_cookie_does(server, visit, cookies):
    ana = await visit(None, SMALL_PHONE)
    await ana.page.add_init_script(BLOCK_STORAGE)
    if not cookies:
        await ana.page.route("**/session", lambda route: route.fulfill(json={"token": None}))
    await ana.page.goto(server.url)
    if not cookies:
        await ana.sees("You will not be remembered")
        await check_accessible(ana.page)
        await ana.press("Play anyway")
    await ana.press("Play now")
    await expect(ana.seat).to_be_attached()
    if cookies:
        await ana.page.reload()
        await expect(ana.seat).to_be_attached()
    await expect(ana.page.locator("dialog")).to_have_count(0)


async def test_name_balance_and_rooms_follow_me_to_my_other_device(server, visit, client, room):
    _, path = await room(name="Back room")
    phone = await client("Ana", server.url + path)
    await phone.sit()
    laptop = await visit((await phone.request(cmd.CreateTransferCode)).link)
    await expect(laptop.page.get_by_role("link", name="Back room Your seat")).to_be_visible()

    await phone.request(cmd.SetName, name="Anna")
    await is_playing_as(laptop, "Anna")
    server.deck.stack("TS TH 7D TC")
    await phone.join((await phone.request(cmd.FindTable)).table)
    await phone.sit()
    await laptop.sees("Your bankroll is on a seat")
    await phone.bet(100_00)
    await laptop.page.reload()
    await expect(laptop.page.locator(".bankroll")).to_contain_text("$1,000")
    await phone.deal()
    await phone.act("stand")
    await expect(laptop.page.locator(".bankroll")).to_contain_text("$900")


async def test_either_box_takes_a_transfer_or_an_invitation(server, visit, client, room):
    _, path = await room()
    ana, ben = await client("Ana"), await client("Ben")
    device = await visit(server.url)
    await device.sees("$1,000")  # Until it has a player, it has nothing to ask about.
    await device.submit("Room code", (await ana.request(cmd.CreateTransferCode)).code.lower())
    await device.sees(re.compile(r"This device plays as .+, with \$1,000"))
    await device.press("Replace")
    await is_playing_as(device, "Ana")

    await device.press("Ana", "Enter a transfer code")
    await device.submit("Transfer code", (await ben.request(cmd.CreateTransferCode)).link)
    await device.press("Replace")
    await is_playing_as(device, "Ben")

    await device.press("Ben", "Enter a transfer code")
    await device.submit("Transfer code", f"Join me: {server.url}{path} tonight")
    await device.sees("You are watching")


async def test_a_transfer_whose_reply_is_lost_is_sent_again(server, visit, client):
    link = (await (await client("Ana")).request(cmd.CreateTransferCode)).link
    lost = []

    def lose_the_first_welcome(page_side):
        async def relay(text):
            if json.loads(text)["type"] == "welcome" and not lost:
                lost.append(text)
                await page_side.close()
            else:
                page_side.send(text)

        page_side.connect_to_server().on_message(relay)

    phone = await visit(None)
    await phone.page.route_web_socket("**/ws*", lose_the_first_welcome)
    await phone.page.goto(link)
    await phone.sees("Welcome back, Ana")
    assert lost
