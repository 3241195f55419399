"""What a browser that is too old gets."""

from playwright.async_api import expect


async def test_a_browser_below_the_floor_is_told_so_and_makes_no_player(server, open_page):
    page, sockets = await open_page(), []
    page.on("websocket", lambda socket: sockets.append(socket))
    await page.add_init_script("CSS.supports = (feature) => !feature.includes(':has')")
    await page.goto(server.url, wait_until="networkidle")
    await expect(page.get_by_role("main")).to_contain_text("Firefox 121")
    assert not sockets
