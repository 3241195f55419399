"""Recovery keys, devices, being shut out, and a player's own data."""

import json
import re

from playwright.async_api import expect

from holecard.node.site import Site
from holecard_client import connect
from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible, insecure
from tests.browser.test_identity import is_playing_as, named
from tests.support.operating import ban, ban_address
from tests.support.server import serving
from tests.support.waiting import eventually

KEY = "0123456789abcdef0123456789abcdef01234567"
FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0"
GROUPS = re.findall(".....", KEY)


async def downloaded(person, button):
    async with person.page.expect_download() as download:
        await person.press(button)
    return (await (await download.value).path()).read_text("utf-8")


async def kept(person):
    return await person.page.evaluate("JSON.stringify(localStorage)")


async def device_of(player, visit, address, **options):
    link = (await player.request(cmd.CreateTransferCode)).link
    device = await visit(address + link[link.index("#") :], SMALL_PHONE, **options)
    await device.is_told("Welcome back")
    return device


async def test_a_key_is_read_as_people_paste_and_type_it(modules):
    whole = [
        KEY,
        f"\ufeff {' '.join(GROUPS).upper()}\r\n",
        "\u2013".join(GROUPS),
        "\u00a0".join(GROUPS[:4]) + "\n" + "\u200b ".join(GROUPS[4:]),
        f"Key for Ada (player 0a1b2c3d4e5f6a7b) at cafe.de:{' '.join(GROUPS)}On the front page",
        " ".join(GROUPS).replace("0", "O").replace("1", "l"),
    ]
    broken = ["", KEY[1:], KEY + "8", " ".join(GROUPS[:7]), KEY.replace("a", "x")]
    found = await modules.evaluate(
        "async (all) => all.map((await import('/page/core/recovery-key.js')).findRecoveryKey)",
        whole + broken,
    )
    assert found == [KEY] * len(whole) + [None] * len(broken)


async def test_a_host_is_offered_a_key_once_and_it_brings_the_room_back(server, visit):
    ana = await named(visit, insecure(server.url), "Ana")
    await ana.press("Host a room", "Open the room")
    await ana.sees("Copy link")
    await ana.dismiss()
    await ana.press("Save a recovery key", "Show my key", "Copy")
    await ana.is_told("Key copied.")
    await check_accessible(ana.page)
    file = await downloaded(ana, "Save as a file")
    assert await ana.dialog.get_by_role("textbox").input_value() in file
    await expect(ana.page.locator(".strip")).to_have_count(0)

    phone = await visit(server.url, SMALL_PHONE)
    await phone.activate(phone.page.get_by_role("button", name="Pick a name"))
    await phone.press("Enter a recovery key")
    await phone.submit("Recovery key", KEY[:30])
    await phone.sees("That is not a whole recovery key.")
    await phone.submit("Recovery key", KEY)
    await phone.sees("This recovery key is wrong")
    await phone.submit("Recovery key", file)
    await is_playing_as(phone, "Ana")
    await phone.page.get_by_role("link", name="Ana").click()
    await phone.press("Menu", "Host controls")
    await expect(phone.button("Close the room")).to_be_enabled()


async def test_the_offer_is_not_repeated_and_a_key_asks_before_replacing_someone(
    server, visit, client
):
    key = (await (await client("Ana")).request(cmd.CreateRecoveryKey)).key
    ben = await named(visit, server.url, "Ben")
    await ben.press("Host a tournament")
    await ben.submit("Tournament name", "Cup")
    await ben.press("No recovery key")
    await ben.page.goto(server.url)
    await ben.press("Host a room", "Open the room")
    await ben.sees("Copy link")
    await expect(ben.page.locator(".strip")).to_have_count(0)
    await ben.page.goto(server.url)
    await ben.submit("Room code", key)
    await ben.sees("This device plays as Ben")
    await ben.press("Replace")
    await is_playing_as(ben, "Ana")


async def test_a_device_that_is_signed_out_stays_out_until_it_is_told_who_to_be(
    server, visit, room
):
    hana, path = await room(name="Back room")
    key = (await hana.request(cmd.CreateRecoveryKey)).key
    lost = await device_of(hana, visit, server.url + path, user_agent=FIREFOX)
    await lost.sees("You are watching")
    other_tab = await lost.open_another_tab(server.url)
    await is_playing_as(other_tab, "Hana")
    laptop = await device_of(hana, visit, server.url)
    await laptop.press("Hana", "Your devices")
    await laptop.sees("These 3 devices can play as you.")
    await check_accessible(laptop.page)
    await laptop.press("Sign out Firefox on Windows")
    await laptop.dialog.get_by_role("button", name="Sign out", exact=True).click()
    await laptop.sees("These 2 devices can play as you.")

    await lost.sees("This device was signed out")
    await other_tab.sees("This device was signed out")
    await lost.page.reload()
    await lost.sees("This device was signed out")
    await check_accessible(lost.page)
    assert json.loads(await kept(lost)).keys() == {"holecard.revoked"}
    await lost.press("Enter a recovery key")
    await lost.submit("Recovery key", KEY)
    await lost.sees("This recovery key is wrong")
    await lost.submit("Recovery key", key)
    await lost.sees("You are watching")
    await is_playing_as(other_tab, "Hana")


async def test_a_banned_player_gets_the_contact_and_neither_a_retry_nor_a_guest(visit):
    with serving(site=Site(contact_url="mailto:club@example.org")) as server:
        async with connect(server.url, name="Troll") as troll:
            device = await device_of(troll, visit, server.url)
        sockets = []
        device.page.on("websocket", lambda socket: sockets.append(socket))
        token = await kept(device)
        ban(server, troll.me.id)
        await device.sees("You are banned from this site")
        await device.page.clock.install()
        await device.press("Try again")
        contact = device.page.get_by_role("link", name="Contact")
        await expect(contact).to_have_attribute("href", "mailto:club@example.org")
        await device.page.clock.run_for(60_000)
        await device.wake()
        await expect(device.page.locator(".connection")).to_be_empty()
        assert len(sockets) == 1
        assert await kept(device) == token

        ban(server, troll.me.id, lasting=0)
        await device.press("Try again")
        await is_playing_as(device, "Troll")


async def test_a_banned_network_gets_no_guest_but_a_regular_comes_in(server, visit, client):
    key = (await (await client("Ana")).request(cmd.CreateRecoveryKey)).key
    ban_address(server, (await client("Troll")).me.id)
    ana = await visit(server.url)
    await ana.sees("No new guests from your network")
    await expect(ana.page.locator(".toast")).to_have_count(0)
    await ana.press("Enter a recovery key")
    await ana.submit("Recovery key", key)
    await is_playing_as(ana, "Ana")


async def test_a_host_gives_a_lost_row_to_the_new_guest(server, visit, room, client):
    hana, path = await room(settings={"pause_seconds": 0})
    async with connect(server.url + path, name="Ben") as ben:
        await ben.sit()
        server.deck.stack("TS 9H KD TC")
        await ben.bet(100_00)
        await ben.deal()
        await ben.act("stand")
        await ben.request(cmd.LeaveSeat)
    found = await client("New Ben", server.url + path)
    await found.sit()
    host = await device_of(hana, visit, server.url + path)
    await host.press("Menu", "Ledger", "Has someone lost their player?", "Continue")
    await host.sees("Choose the row of the lost player.")
    await host.field("Their old row").select_option(label="Ben, with $1,100")
    await host.field("Who they are now").select_option(label="New Ben")
    await host.press("Continue")
    await host.sees(re.compile(r"net of \+\W?\$100"))
    await host.press("Give the row")
    await eventually(lambda: found.seat.stack, 1100_00)
    await expect(host.page.locator(".ledger tbody th bdi")).to_have_text(["New Ben"])
    await host.finds_in_log("Hana gave away the ledger row of Ben.", "New Ben got that row")


async def test_my_data_is_one_file_despite_a_rate_limit_and_then_i_am_deleted(server, visit, room):
    hana, path = await room(name="Back room")
    await hana.request(cmd.Say, text="Hello")
    asked = []

    def limit_the_first_page(page_side):
        server_side = page_side.connect_to_server()

        def relay(text):
            command = json.loads(text)
            if command["type"] == "get_my_data":
                asked.append(command)
                if len(asked) == 1:
                    refusal = {"code": "rate_limited", "message": "Wait.", "retry_after": 10}
                    reply = {"type": "error", "reply_to": command["id"], **refusal}
                    return page_side.send(json.dumps(reply))
            return server_side.send(text)

        page_side.on_message(relay)

    device = await device_of(hana, visit, server.url + path)
    await device.page.route_web_socket("**/ws*", limit_the_first_page)
    await device.page.reload()
    await device.press("Menu", "Name and devices", "Your id and data")
    await expect(device.field("Your player\u2019s id")).to_have_value(hana.me.id)
    await check_accessible(device.page)
    items = json.loads(await downloaded(device, "Download my data"))
    assert {"profile", "chat"} <= {item["kind"] for item in items}
    assert len(asked) > 1

    await device.press("Delete my player", "Delete for good")
    await device.sees("Your player is deleted")
    assert json.loads(await kept(device)).keys() == {"holecard.revoked"}
    await device.page.goto(server.url)
    await device.press("Play as a new guest")
    await device.sees("Pick a name")
