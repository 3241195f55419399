"""axe-core on each screen and dialog that the other tests do not pass through."""

import pytest
from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import DESKTOP, SMALL_PHONE, check_accessible

_STICKING_OUT = """[document.documentElement, ...document.querySelectorAll(".dialog-body")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className)"""


@pytest.mark.parametrize("size", [DESKTOP, SMALL_PHONE], ids=["desktop", "small phone"])
async def test_every_screen_and_dialog_is_accessible_and_fits(server, visit, client, size):
    hana = await visit(server.url, size)

    async def check(showing):
        await hana.sees(showing)
        await check_accessible(hana.page)
        assert await hana.page.evaluate(_STICKING_OUT) == []

    await check("7 of 7 seats free")
    for way, showing in [
        ("Enter a transfer code", "On the device"),
        ("Play on another", "Scan this"),
    ]:
        await hana.activate(hana.page.get_by_role("button", name="Pick a name"))
        await check("Your name")
        await hana.press(way)
        await check(showing)
        await hana.dismiss()
    await hana.press("Host a room")
    await check("Room name")
    await hana.press("Open the room")
    await check("Copy link")
    await hana.dismiss()
    await check("Alone here?")

    ben = await client("W" * 32, hana.page.url)
    await ben.sit()
    await ben.request(cmd.Say, text="W" * 280)
    for tab, showing in [("Chat", "W" * 280), ("Log", "sat down"), ("People", "At the table")]:
        await hana.open_tab(tab)
        await check(showing)
    await hana.press("Manage")
    await check("Chips to give")
    await hana.dismiss()
    if size == SMALL_PHONE:
        await hana.dismiss()

    for entry, showing in [("How to play", "Your moves"), ("Ledger", "Handed out")]:
        await hana.press("Menu", entry)
        await check(showing)
        await hana.dismiss()
        await expect(hana.button("Menu")).to_be_focused()
    await hana.press("Menu")
    await check("Sit out")
    await hana.press("Host controls")
    await check("Add a bot")
    await hana.press("Close the room")
    await check("for good?")
    await hana.press("Close the room")
    await check("Download CSV")


@pytest.mark.parametrize("size", [(455, 217), (640, 280)], ids=str)
async def test_dialogs_can_be_read_and_used_when_zoomed_far_in(server, visit, size):
    hana = await visit(server.url, size)
    await hana.press("Host a room")
    for control in [hana.field("Room name"), hana.field("Seats"), hana.button("Open the room")]:
        await control.scroll_into_view_if_needed()
        await expect(control).to_be_in_viewport(ratio=0.95)
    await hana.press("Open the room", "Copy link")
    await hana.dismiss()
    await hana.open_tab("Chat")
    await hana.submit("Message", "Hello")
    await expect(hana.page.locator(".said")).to_be_in_viewport(ratio=0.95)
    await hana.dismiss()
    await hana.press("Menu", "Host controls", "Close the room")
    await expect(hana.dialog.get_by_text("A round in play")).to_be_in_viewport(ratio=0.95)
    assert await hana.page.evaluate(_STICKING_OUT) == []
