"""The lists of a room with 1,000 people in it.

The server's own tests fill a room over real sockets. Here its messages are swollen on their way.
"""

import json

from playwright.async_api import expect

from holecard_protocol import commands as cmd

CROWD = [{"id": f"guest{number}", "name": f"Guest {number}"} for number in range(1000)]


def swell(page_side):
    def relay(text):
        message = json.loads(text)
        if message["type"] == "snapshot":
            message["table"]["hosting"]["banned"] = CROWD
        elif message["type"] == "ledger":
            [row] = message["rows"]
            message["rows"] += [row | {"player": guest, "net": 1_00} for guest in CROWD]
        page_side.send(json.dumps(message))

    page_side.connect_to_server().on_message(relay)


async def test_long_lists_show_a_part_say_so_and_can_be_searched(server, visit):
    ana = await visit(None)
    await ana.page.route_web_socket("**/ws*", swell)
    await ana.page.goto(server.url)
    await ana.press("Host a room", "Open the room")
    await ana.sees("Copy link")
    await ana.dismiss()
    await ana.open_tab("People")
    banned = ana.page.get_by_role("list", name="Banned").get_by_role("listitem")
    await ana.sees("Showing 50 of 1,000")
    await ana.press("Show more")
    await expect(banned).to_have_count(250)
    await ana.type("Find a name", "guest 999")
    await expect(banned.locator("bdi")).to_have_text(["Guest 999"])

    await ana.press("Menu", "Ledger")
    await expect(ana.dialog).to_contain_text("Showing 51 of 1,001")
    await expect(ana.dialog.get_by_role("row", name="Total")).to_contain_text("+$1,000")


async def test_a_host_can_mute_and_unmute_a_spectator_past_the_named_ones(server, visit, client):
    hana = await visit(server.url)
    await hana.press("Play with bots")
    await expect(hana.seat).to_be_attached()
    crowd = [await client(f"Fan {number}", hana.page.url) for number in range(52)]
    await hana.open_tab("People")
    await hana.sees("Showing 50 of 52")
    shown = await hana.page.locator(".person bdi").all_text_contents()
    heckler = next(fan for fan in crowd if fan.me.name not in shown)
    await heckler.request(cmd.Say, text="Boo")
    await hana.press(f"Manage {heckler.me.name}", "Mute")
    await heckler.wait_for(lambda table: table.hosting.muted == [heckler.me])
    await hana.page.reload()
    await hana.open_tab("People")
    await hana.press(f"Manage {heckler.me.name}", "Unmute")
    await heckler.wait_for(lambda table: not table.hosting.muted)
