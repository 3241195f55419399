"""A first visit fetches what its screen needs, and no more."""

from playwright.async_api import expect

from tests.browser.felt_room import card_room

FETCHED = """performance.getEntriesByType("resource")
    .map(({ name }) => name.replace(/.*\\/static\\/~\\w+\\//, ""))"""


async def test_an_invited_friend_is_dealt_in_without_the_lobby_or_any_dialog(open_page):
    async with card_room(open_page) as room:
        felt = await room.open()
        await felt.take_a_seat()
        await felt.bet(5)
        await expect(felt.my_seat.locator(".card")).to_have_count(2)
        fetched = await felt.page.evaluate(FETCHED)
        assert "table/scene/scene.js" in fetched
        assert not set(fetched) & {
            "lobby/lobby.js",
            "lobby/lobby.css",
            "core/fields.js",
            "room/dialogs.css",
            "room/doorway.js",
            "room/people.js",
            "room/tv-screen.js",
        }


async def test_a_browser_below_the_floor_is_told_so_and_makes_no_player(server, open_page):
    page, sockets = await open_page(), []
    page.on("websocket", lambda socket: sockets.append(socket))
    await page.add_init_script("CSS.supports = (feature) => !feature.includes(':has')")
    await page.goto(server.url, wait_until="networkidle")
    await expect(page.get_by_role("main")).to_contain_text("Firefox 121")
    assert not sockets
