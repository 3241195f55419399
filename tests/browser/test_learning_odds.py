import csv
from pathlib import Path

from playwright.async_api import expect

from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import Wire
from tests.browser.person import Person

DATA = Path(__file__).parents[1] / "data"
WORKER_MS = 100_000
"""The odds come from a process of low priority, which a busy machine starves."""
READ_CHART = """(grids) => grids.map((grid) =>
    [...grid.tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.textContent)))"""


async def read_chart(page):
    """As {("hard", "16"): moves}, with shared rows spelled out."""
    grids = page.locator(".strategy-grid")
    await expect(grids).to_have_count(3)
    chart = {}
    for kind, rows in zip(
        ("hard", "soft", "pair"), await grids.evaluate_all(READ_CHART), strict=True
    ):
        for label, *moves in rows:
            ends = label.split("\N{EN DASH}")
            hands = label.split(",") if kind == "pair" else range(int(ends[0]), int(ends[-1]) + 1)
            chart |= {(kind, str(hand)): moves for hand in hands}
    return chart


def reference_chart(preset):
    _, *rows = csv.reader((DATA / f"strategy_{preset}.csv").read_text().splitlines())
    return {(kind, hand): moves for kind, hand, *moves in rows}


async def test_the_lobby_and_the_help_show_each_tables_edge_and_chart(server, visit):
    ana = await visit(server.url, SMALL_PHONE)
    await ana.press("Shuffled every round")
    await expect(ana.dialog).to_contain_text("House edge 0.53%", timeout=WORKER_MS)
    assert reference_chart("online").items() <= (await read_chart(ana.page)).items()
    key = ana.dialog.get_by_role("list", name="Key").locator("b")
    await expect(key).to_have_text(["H", "S", "P", "Dh", "Ds", "Rh", "Rs", "Rp"])
    assert await ana.dialog.locator(".dialog-body").evaluate(
        "body => body.scrollWidth <= body.clientWidth"
    )
    await check_accessible(ana.page)

    await ana.page.goto(f"{server.url}/t/CASINO1")
    await ana.press("Menu", "How to play")
    await expect(ana.dialog).to_contain_text("House edge 0.40%", timeout=WORKER_MS)
    await ana.press("Strategy chart")
    assert reference_chart("casino").items() <= (await read_chart(ana.page)).items()


async def test_the_room_form_never_shows_the_edge_of_earlier_rules(server, open_page):
    wire, page = Wire(), await open_page()
    await page.route_web_socket("**/ws*", wire.carry)
    await page.goto(server.url)
    host = Person(page)
    await host.press("Host a room")
    reading = host.dialog.locator(".edge-meter strong")
    await expect(reading).to_have_text("House edge 0.53%", timeout=WORKER_MS)
    await check_accessible(page)

    await host.dialog.get_by_text("Every rule").click()
    wire.hold()
    await host.field("Blackjack pays").evaluate(
        """(select) => {
            for (const option of select.options) {
                option.selected = true;
                select.dispatchEvent(new Event("input", { bubbles: true }));
            }
        }"""
    )
    await host.field("Blackjack pays").select_option(label="2 to 1")
    await expect(reading).to_have_text("House edge …")
    wire.release()
    await expect(reading).to_contain_text("Player advantage 1.7", timeout=WORKER_MS)
    assert len(wire.commands("get_odds")) <= 3

    await host.field("Dealer checks for blackjack").select_option(label="Only at the end")
    await expect(reading).to_have_text("House edge not known")
    await host.sees("Late surrender needs the dealer to check first.")


async def test_a_form_that_is_closed_while_it_waits_still_gets_its_latest_edge(modules):
    reading = await modules.evaluate("""async () => {
        const { edgeMeter } = await import("/page/features/odds/meter.js");
        const tasks = [];
        window.setTimeout = (task) => tasks.push(task);
        const request = async (_, { rules }) => ({ house_edge_percent: rules.decks });
        const meter = edgeMeter({ request }, { decks: 1 });
        const first = tasks.pop()();
        meter.show({ decks: 2 });
        tasks.pop()();
        await first;
        await new Promise(requestAnimationFrame);
        return meter.element.querySelector("strong").textContent;
    }""")
    assert reading == "House edge 2.00%"
