"""What a browser that is too old gets, files that do not all arrive, and what is loaded ahead."""

from playwright.async_api import expect

from tests.browser.chromium import PHONE
from tests.browser.felt import Felt

_FONTS_IN_USE = """() => [...document.querySelectorAll("body *")]
    .filter((element) => element.checkVisibility())
    .filter((element) => element.matches(".font-samples > *") ||
        [...element.childNodes].some((node) => node.nodeValue?.trim()))
    .map((element) => getComputedStyle(element))
    .map((style) => `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`)"""


async def test_a_browser_below_the_floor_is_told_so_and_makes_no_player(server, open_page):
    page, sockets = await open_page(), []
    page.on("websocket", lambda socket: sockets.append(socket))
    await page.add_init_script("CSS.supports = (feature) => !feature.includes(':has')")
    await page.goto(server.url, wait_until="networkidle")
    await expect(page.get_by_role("main")).to_contain_text("Firefox 121")
    assert not sockets


async def test_a_dialog_that_did_not_load_opens_at_the_next_press(server, visit):
    guest = await visit(server.url)
    await guest.page.route("**/later.js*", lambda route: route.abort(), times=1)
    await guest.press("Host a room")
    await guest.is_told("That did not load")
    await guest.press("Host a room")
    await guest.sees("Room name")


async def test_the_page_starts_once_its_language_arrives(server, open_page):
    page = await open_page()
    await page.route("**/en.json", lambda route: route.abort(), times=2)
    await page.goto(server.url)
    await expect(page.get_by_role("button", name="Play now")).to_be_visible()


async def test_a_first_deal_on_a_phone_brings_no_font_that_is_not_ready(server, open_page):
    page = await open_page(server.url, PHONE)
    felt = Felt(page)
    await page.get_by_role("button", name="Play now").click()
    await felt.add_chips(25)
    ready = set(await page.evaluate(_FONTS_IN_USE))
    server.deck.stack("TS 9H 5D 9C")
    await felt.press("Deal")
    await felt.expect_turn()
    await expect(felt.clocks).to_be_visible()
    assert set(await page.evaluate(_FONTS_IN_USE)) - ready == set()
