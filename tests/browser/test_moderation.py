"""Hiding and reporting people, a host's powers over the chat, and the operator's news."""

import re

from playwright.async_api import expect

from holecard.cli.operating.players import rename
from holecard.node.site import Site
from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.tournament import Event, rows
from tests.support.operating import announce, reports
from tests.support.server import serving
from tests.support.waiting import eventually


def lines(person):
    return person.page.get_by_role("log", name="Chat lines").locator("p[dir]:visible")


async def offers(person, *labels):
    await expect(person.dialog.locator(".menu-row strong")).to_have_text(list(labels))


async def test_a_guest_hides_a_troll_and_brings_them_back(server, visit, room, client):
    host, path = await room()
    ana = await visit(server.url + path)
    await ana.sees("You are watching")
    troll = await client("Troll", server.url + path)
    await troll.sit()
    await troll.request(cmd.Say, text="Rude")
    await lines(ana).click()
    await offers(ana, "Hide their chat", "Hide their name", "Report")
    await ana.press("Hide their chat")
    await ana.sees("Nobody has spoken yet")
    await ana.page.locator(".plate", has_text="Troll").click()
    await ana.press("Hide their name")
    mask = f"Hidden #{troll.me.id[-3:].upper()}"
    await expect(ana.page.locator(".plate-name:visible")).to_have_text(mask)
    await ana.finds_in_log(f"{mask} sat down")

    await troll.request(cmd.Say, text="Ruder")
    await host.request(cmd.Say, text="Be nice")
    await expect(lines(ana)).to_have_text(["Be nice"])
    await ana.page.reload()
    await expect(lines(ana)).to_have_text(["Be nice"])
    await ana.open_tab("People")
    await ana.sees("Hidden by you")
    assert "Troll" not in await ana.page.content()

    await ana.press("Menu", "Name and devices", "Hidden people", f"Show {mask}")
    await ana.open_tab("Chat")
    await expect(lines(ana)).to_have_text(["Rude", "Ruder", "Be nice"])
    await expect(ana.page.locator(".plate-name:visible")).to_have_text("Troll")


async def test_an_earlier_line_is_reported_by_keyboard(server, visit, room):
    host, path = await room()
    for text in ["Rude", "Harmless"]:
        await host.request(cmd.Say, text=text)
    ana = await visit(server.url + path, keyboard=True)
    await ana.activate(ana.button("Hana"), key="ArrowUp")
    await ana.page.keyboard.press("Enter")
    await ana.press("Report")
    await check_accessible(ana.page)
    await ana.submit("What is wrong? (optional)", "Insults")
    await ana.is_told("Your report was sent.")
    (report,) = reports(server)
    assert (report.about.id, report.line, report.note) == (host.me.id, host.chat[0].id, "Insults")


async def test_a_name_in_the_standings_is_reported_and_hidden(server, client, open_page):
    event = Event(server, client, open_page)
    await event.create()
    troll = await event.enter("Troll")
    ana = await event.page_of(await event.enter("Ana"))
    await ana.press("Hide or report Troll", "Report", "Send report")
    await ana.is_told("Your report was sent.")
    assert [(each.about.id, each.place) for each in reports(server)] == [(troll.me.id, event.code)]
    await ana.press("Hide or report Troll", "Hide their name")
    await expect(rows(ana).filter(has_text="Hidden #")).to_have_count(1)
    assert "Troll" not in await ana.page.locator("#screen").inner_html()


async def test_a_co_host_keeps_order_but_not_over_other_hosts(server, visit, client):
    hana = await visit(server.url)
    await hana.press("Host a room", "Open the room")
    await hana.sees("Copy link")
    await hana.dismiss()
    cleo = await visit(hana.page.url, SMALL_PHONE)
    await cleo.open_tab("Chat")
    await cleo.submit("Message", "Hello")
    await hana.submit("Message", "Welcome")
    cleos_name = await hana.page.locator(".said:not(.by-me) bdi").inner_text()
    await hana.open_tab("People")
    await hana.press(f"Manage {cleos_name}", "Make co-host")
    await cleo.is_told(f"made {cleos_name} a co-host.")

    await lines(cleo).filter(has_text="Welcome").click()
    await offers(cleo, "Slow the chat", "Hide their chat", "Hide their name", "Report")
    await cleo.dismiss()
    troll = await client("Troll", hana.page.url)
    await troll.request(cmd.Say, text="Rude")
    await lines(cleo).filter(has_text="Rude").click()
    await check_accessible(cleo.page)
    await cleo.press("Mute", "Delete this line")
    await expect(lines(cleo)).to_have_count(2)
    await troll.wait_for(lambda table: table.hosting.muted and len(troll.chat) == 2)
    await hana.finds_in_log(f"{cleos_name} deleted a line by Troll.")
    await cleo.dismiss()
    await cleo.press("Menu", "Host controls")
    await expect(cleo.button("Close the room")).to_be_disabled()
    await cleo.press("Slow the chat", "30 seconds")
    await troll.wait_for(lambda table: table.hosting.slow_chat == 30)

    await hana.press("End their co-hosting")
    await expect(cleo.page.locator("dialog")).to_have_count(0)


async def test_slow_chat_shows_the_wait_and_keeps_what_was_typed(server, visit, room):
    host, path = await room()
    await host.request(cmd.SlowChat, seconds=300)
    ana = await visit(server.url + path)
    await ana.sees("Slow chat: a line every 300 seconds.")
    await ana.submit("Message", "One")
    await ana.sees(re.compile(r"wait \d+ seconds"))
    # Only the server knows of the wait now.
    await ana.page.reload()
    await ana.submit("Message", "Two")
    await ana.sees("Not sent yet")
    await ana.sees(re.compile(r"wait \d+ seconds"))
    await expect(ana.field("Message")).to_have_value("Two")
    await host.request(cmd.SlowChat, seconds=0)
    await ana.is_told("Hana ended the slow chat.")
    await ana.press("Send")
    await expect(lines(ana)).to_have_text(["One", "Two"])


async def test_the_chat_catches_up_with_deletions_and_new_names(server, wifi, visit, room, client):
    host, path = await room()
    ben = await client("Ben", server.url + path)
    for text in ["Oops", "Bye"]:
        await ben.request(cmd.Say, text=text)
    ana = await visit(wifi.url + path)
    await expect(lines(ana)).to_have_text(["Oops", "Bye"])
    wifi.drop_replies()
    await host.request(cmd.DeleteLine, line=ben.chat[0].id)
    wifi.heal()
    wifi.cut()
    await expect(lines(ana)).to_have_text(["Bye"])
    server.call(rename(server.node, ben.me.id, "Benjamin"))
    await expect(ana.page.locator(".said-by bdi")).to_have_text("Benjamin")
    await host.request(cmd.Say, text="So long")
    await ben.request(cmd.DeleteMe)
    await expect(lines(ana)).to_have_text(["So long"])


async def test_an_announcement_covers_nothing_and_counts_down(server, visit, room):
    _, path = await room()
    ana = await visit(server.url + path, SMALL_PHONE)
    await ana.press("Take a seat")
    announce(server, "New cards <b>", restart_in=3_600_000, lasting=7_200_000)
    strip = ana.page.get_by_role("region", name="Announcement")
    await expect(strip).to_contain_text(re.compile(r"restarts in (1:00:00|59:5\d)\. New cards <b>"))

    async def is_clear():
        above, below = await strip.bounding_box(), await ana.page.locator(".room").bounding_box()
        return above["height"] <= below["y"] + 0.5 and below["y"] + below["height"] <= 640

    await eventually(is_clear)
    await check_accessible(ana.page)
    await ana.page.reload()
    await ana.press("Dismiss the announcement")
    await ana.page.reload()
    await expect(ana.seat).to_be_attached()
    await expect(strip).to_have_count(0)

    announce(server, "Another")
    await expect(strip).to_have_text("Another")
    announce(server)
    await expect(strip).to_have_count(0)


async def test_a_site_with_no_chat_shows_none(visit):
    with serving(site=Site(chat=False)) as server:
        ana = await visit(server.url, SMALL_PHONE)
        await ana.press("Play now")
        await expect(ana.seat).to_be_attached()
        await ana.press("People")
        await expect(ana.page.get_by_role("tab")).to_have_text(["People", "Log"])
        await expect(ana.field("Message")).to_have_count(0)
