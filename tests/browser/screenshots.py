"""Takes the pictures of docs/images: a real server, a stacked shoe and a real Chromium."""

import asyncio
import sys
from contextlib import AsyncExitStack
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from holecard_client import connect
from holecard_protocol import commands as cmd
from tests.browser.chromium import DESKTOP, PHONE, Devices, launched
from tests.browser.felt_room import play
from tests.browser.person import Person
from tests.support.clock import ManualClock
from tests.support.server import serving

ODDS_MS = 120_000
"""Time for the server to work out each table's house edge."""
BETS = {"Ana": 50, "Ben": 10, "Chloé": 100, "Sam": 25, "Dev": 30, "Misaki": 15, "Finn": 75}
CARDS = """
    AH 8S 6C AS KD 9C 5H   6D
    KS 8D 5D 7H QC 9H JS   TC
    QH JC TD
"""
TALK = [
    ("Ana", "Blackjack! I'll take that."),
    ("Ben", "Always split eights"),
    ("Finn", "Soft 18 against a six, Sam…"),
]


async def take_pictures(folder):
    async with AsyncExitStack() as stack:
        server = stack.enter_context(serving(clock=ManualClock()))
        devices = Devices(await stack.enter_async_context(launched()))
        players = await seat_everyone(server, stack)
        ana, ben, chloe, sam, *_ = players.values()

        lobby = Person(await devices.open(server.url, (1280, 900)))
        await lobby.sees("Friday night")
        cards = lobby.page.locator(".table-card")
        await expect(cards.filter(has_not_text="%")).to_have_count(0, timeout=ODDS_MS)
        await save(lobby, folder / "lobby.png")

        server.deck.stack(CARDS)
        for name, player in players.items():
            await player.bet(BETS[name] * 100)
            await player.deal()
        await play(ben, "split", "stand", "stand")
        await play(chloe, "double")
        for name, text in TALK:
            await players[name].request(cmd.Say, text=text)

        for size, file in [(DESKTOP, "desktop.png"), (PHONE, "phone.png")]:
            viewer = Person(await devices.open(None, size))
            await viewer.page.add_init_script(
                f"localStorage.setItem('holecard.token', JSON.stringify('{sam.token}'))"
            )
            await viewer.page.goto(f"{server.url}/t/{ana.table.id}")
            await viewer.felt.expect_turn()
            await save(viewer, folder / file)
        assert not devices.faults, devices.faults


async def seat_everyone(server, stack):
    players = {
        name: await stack.enter_async_context(connect(server.url, name=name)) for name in BETS
    }
    created = await players["Ana"].request(
        cmd.CreateTable, name="Friday night", settings={"listed": True}
    )
    for seat, player in enumerate(players.values()):
        await player.join(created.table)
        await player.sit(seat)
    return players


async def save(person, path):
    picture = Image.open(BytesIO(await person.page.screenshot(animations="disabled"))).convert(
        "RGB"
    )
    # A dithered palette makes the file a quarter of the size.
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=20_000)
    picture.quantize(palette=palette).save(path, optimize=True)
    print(f"{path}: {path.stat().st_size // 1024} KiB")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    asyncio.run(take_pictures(target))
