"""Chat and names."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE

MARKUP = "<img src=x id=ran><b>hi"


async def test_markup_stays_text_everywhere(server, visit, client):
    host = await client(MARKUP)
    created = await host.request(cmd.CreateTable, name=MARKUP, settings={"listed": True})
    await host.join(created.table)
    await host.sit()
    guest = await visit(server.url)

    async def is_text_in(place):
        await expect(place).to_contain_text(MARKUP)
        await expect(guest.page.locator("#ran")).to_have_count(0)

    await is_text_in(guest.page.get_by_role("region", name="Open tables"))
    await guest.page.get_by_role("link", name=MARKUP).click()
    await is_text_in(guest.page.get_by_role("heading", level=1))
    await expect(guest.page).to_have_title(f"{MARKUP} · Holecard")
    await is_text_in(guest.page.get_by_role("region", name="The table", exact=True))
    await host.request(cmd.Say, text=MARKUP)
    await host.request(cmd.LockTable)
    await is_text_in(guest.page.locator(".toast"))
    for tab in ["Chat", "People", "Log"]:
        await guest.open_tab(tab)
        await is_text_in(guest.page.get_by_role("tabpanel"))
    await guest.press("Menu", "Ledger")
    await is_text_in(guest.page.get_by_role("table"))
    await host.request(cmd.CloseTable)
    await guest.sees("The room has closed")
    await is_text_in(guest.page.get_by_role("table"))


async def test_chat_has_recent_lines_and_marks_new_ones_until_they_are_read(server, visit, room):
    host, path = await room()
    await host.request(cmd.Say, text="Before you came")
    guest = await visit(server.url + path, SMALL_PHONE)
    await guest.sees("You are watching")
    await host.request(cmd.Say, text="مرحبا 🎉")
    await guest.sees("Hana: مرحبا 🎉")
    await guest.press("Chat, 1 unread")
    await guest.submit("Message", "Hello?")
    lines = guest.page.get_by_role("log", name="Chat lines").locator("p[dir]")
    await expect(lines).to_have_text(["Before you came", "مرحبا 🎉", "Hello?"])
    await guest.dismiss()
    await expect(guest.button("Chat")).to_have_accessible_name("Chat")


async def test_two_people_with_one_name_can_be_told_apart(server, visit, room, client):
    host, path = await room()
    await host.sit()
    namesake = await client("Hana", server.url + path)
    guest = await visit(server.url + path)
    await guest.open_tab("People")
    for player in [host.me, namesake.me]:
        marked = f"Hana #{player.id[-3:].upper()}"
        await expect(guest.page.get_by_role("tabpanel")).to_contain_text(marked)
