"""What differs most between browsers: history, storage and sockets, around one played hand."""

from contextlib import ExitStack

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.other_browsers import launch
from tests.other_browsers.visitor import Visitor
from tests.support.clock import ManualClock
from tests.support.deck import StackedDeck
from tests.support.server import serving

ELEVEN_AGAINST_NINETEEN = "6S 9H 5D TC 9D"
MY_SEAT = "[aria-label^='Your seat']"
DIALOG = "dialog[open]"
SCROLLING = """return [...document.querySelectorAll("*")]
    .filter((it) => getComputedStyle(it).overflowY === "auto" && it.scrollHeight > it.clientHeight)
    .map((it) => it.className)"""


class Server:
    """Keeps its store, port and shoe over a restart. Its clock stands still."""

    def __init__(self, store):
        self._kept = {"store": store, "deck": StackedDeck(), "clock": ManualClock(), "port": 0}
        self._running = ExitStack()
        self.stop = self._running.close

    def start(self):
        running = self._running.enter_context(serving(**self._kept))
        self._kept["port"], self.url, self.deck = running.port, running.url, running.deck


@pytest.fixture(scope="module", params=[launch.firefox, launch.webkit])
def driver(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def server(tmp_path):
    server = Server(f"sqlite:///{tmp_path}/holecard.db")
    server.start()
    yield server
    server.stop()


@pytest.fixture
def ana(driver, server):
    """She came through the lobby, and is to act on 11. A new port makes her a new guest."""
    server.deck.stack(ELEVEN_AGAINST_NINETEEN)
    ana = Visitor(driver)
    ana.open(server.url)
    ana.press("Play now", "Add $25", "Deal")
    ana.sees("Your turn: 11")
    yield ana
    ana.check_for_faults()
    driver.get("about:blank")


def wins_the_hand(ana):
    ana.press("Hit")
    ana.sees("Your turn: 20")
    ana.press("Stand")
    ana.sees("$1,025", MY_SEAT)


def test_a_round_is_played_and_paid_on_a_table_with_no_scrollbar(ana):
    assert ana.driver.execute_script(SCROLLING) == []
    wins_the_hand(ana)


def test_back_closes_what_is_open_and_then_asks_before_it_leaves_a_hand(ana):
    table = ana.driver.current_url
    ana.press("Menu")
    ana.waits_until(lambda: ana.text(DIALOG), "the menu opens")
    ana.driver.back()
    ana.waits_until(lambda: not ana.text(DIALOG), "the menu closes")

    ana.driver.back()
    ana.sees("Leave", DIALOG)
    ActionChains(ana.driver).send_keys(Keys.ESCAPE).perform()
    wins_the_hand(ana)
    assert ana.driver.current_url == table


def test_a_reload_keeps_the_hand(ana):
    ana.reload()
    ana.sees("Your turn: 11")
    wins_the_hand(ana)


def test_the_hand_goes_on_after_the_server_restarts(ana, server):
    server.stop()
    ana.waits_until(lambda: not ana.button("Hit"), "Hit is out of use")
    server.start()
    wins_the_hand(ana)
