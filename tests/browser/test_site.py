"""A site with settings of its own: its name and rules, under a path, and in a frame."""

import contextlib
import http.server
import threading

from playwright.async_api import expect

from holecard.cli.serving.settings import read_settings
from holecard.node.site import Site
from tests.browser.chromium import SMALL_PHONE, check_accessible, insecure
from tests.browser.felt import Felt
from tests.operations.home_proxies import nginx_site
from tests.operations.nginx import DEPLOY
from tests.support.clock import ManualClock
from tests.support.raw_client import LOOPBACK, is_listening
from tests.support.redis import Certificate, free_port
from tests.support.server import serving
from tests.support.waiting import eventually

CLUB = read_settings({"config": str(DEPLOY / "holecard.toml")}).resolved_site


async def test_a_club_is_played_under_its_path_behind_nginx(visit, tmp_path):
    port = free_port()
    url = f"https://{LOOPBACK}:{port}/club"
    with (
        serving(clock=ManualClock(), site=CLUB, public_url=url) as server,
        nginx_site(tmp_path, Certificate(tmp_path), port, server.port),
    ):
        await eventually(lambda: is_listening(port))
        ana, asked = await visit(None, ignore_https_errors=True), []
        page = ana.page
        page.on("request", lambda request: asked.append(request.url))
        await page.goto(url)
        await expect(page).to_have_title("The Aces Club")
        await expect(page.get_by_role("banner")).to_contain_text("The Aces Club")
        terms = page.get_by_role("link", name="Terms")
        await expect(terms).to_have_attribute("href", "https://example.org/terms")
        await ana.sees("Casino rules · 2 decks")
        await check_accessible(page)

        await ana.press("Host a room")
        await expect(ana.dialog.get_by_text("Show in the lobby")).to_be_hidden()
        await ana.dismiss()
        await ana.submit("Room code", "high 1")
        await expect(page).to_have_url(f"{url}/t/HIGH1")
        await ana.felt.take_a_seat()
        server.deck.stack("TS 9H KD 8C")
        await ana.felt.bet(100)
        await ana.felt.expect_turn()

        # Only the cookie is left to bring her back.
        await page.evaluate("localStorage.clear()")
        await page.reload()
        await ana.felt.act("Stand")
        await expect(ana.felt.my_stack).to_have_text("$1,100")
        tv = await ana.open_another_tab(f"{url}/t/HIGH1?tv")
        await expect(tv.page.get_by_text(f"{LOOPBACK}:{port}/club", exact=True)).to_be_visible()
        await tv.page.close()
        await ana.press("Back to the lobby")
        await expect(page).to_have_url(f"{url}/")
        assert not [each for each in asked if not each.startswith((url, "data:"))]


async def test_a_site_under_a_path_leaves_the_player_of_the_one_at_the_root_alone(visit):
    port = free_port()
    url = f"http://{LOOPBACK}:{port}"
    with serving(port=port, public_url=f"{url}/club"):
        ana = await visit(f"{url}/healthz")
        await ana.page.evaluate("""localStorage.setItem("holecard.token", '"root"')""")
        await ana.page.goto(f"{url}/club")
        await expect(ana.page.get_by_role("banner")).to_contain_text("$1,000")
        stored = await ana.page.evaluate("({ ...localStorage })")
        assert {key for key in stored if "token" in key} == {
            "holecard.token",
            "holecard:/club:token",
        }
        assert stored["holecard.token"] == '"root"'


async def test_the_lobby_offers_only_what_the_site_allows(visit):
    name = "The Honourable Society of Card Players, est 1897"
    with serving(site=Site(name=name, hosting="approved", house={})) as server:
        ana = await visit(server.url, SMALL_PHONE)
        await ana.sees("If you have a room's code or link")
        await expect(ana.page.get_by_role("main").get_by_role("button")).to_have_text(["Join"])
        await expect(ana.page.locator(".bankroll")).to_be_in_viewport(ratio=1)
        await expect(ana.page.locator(".wordmark")).to_be_in_viewport(ratio=1)


@contextlib.contextmanager
def blog(port, framed_url):
    class Page(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<iframe src="{framed_url}" width=960 height=640></iframe>'.encode())

    with http.server.ThreadingHTTPServer((LOOPBACK, port), Page) as site:
        threading.Thread(target=site.serve_forever, args=[0.02]).start()
        try:
            yield
        finally:
            site.shutdown()


async def test_a_table_is_played_in_the_frame_of_a_named_site_and_of_no_other(open_page):
    port = free_port()
    other = f"http://{LOOPBACK}:{port}"
    with (
        serving(clock=ManualClock(), framing_origins=[insecure(other)]) as server,
        blog(port, f"{server.url}/t/ONLINE1"),
    ):
        page = await open_page(insecure(other))
        felt = Felt(page.frame_locator("iframe"))
        await felt.take_a_seat()
        server.deck.stack("TS 9H KD 8C")
        await felt.bet(25)
        await felt.expect_turn()
        await page.reload()
        await felt.act("Stand")
        await expect(felt.my_stack).to_have_text("$1,025")

        async with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            await page.goto(other)
        await expect(felt.element).to_have_count(0)
