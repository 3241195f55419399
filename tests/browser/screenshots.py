"""Takes the pictures of docs/images: a real server, a stacked shoe and a real Chromium."""

import asyncio
import random
import sys
from collections import defaultdict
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
from tests.browser.tournament import BIG_SCREEN, Event, bet, expect_bar, rows, stand
from tests.support.clock import ManualClock
from tests.support.server import serving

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
PARTY = """
    Ana Ben Chloé Sam Dev Misaki Finn Priya Tomás Grace Yusuf Ingrid Kofi Mei Oscar Leila Hugo Nadia
    Ravi Zoe Emeka
"""
ROUNDS_PLAYED = 6
MARGIN = 16


async def take_pictures(folder):
    async with AsyncExitStack() as stack:
        server = stack.enter_context(serving(clock=ManualClock()))
        devices = Devices(await stack.enter_async_context(launched()))
        players = await seat_everyone(server, stack)
        ana, ben, chloe, sam, *_ = players.values()

        lobby = Person(await devices.open(server.url, (1280, 820)))
        await lobby.sees("Friday night")
        await lobby.sees("Party 1")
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
        await picture_tournament(server, stack, devices, folder / "tournament.png")
        assert not devices.faults, devices.faults


async def picture_tournament(server, stack, devices, path):
    """The big screen's leaderboard, beside a phone that is to act."""

    def client(name, **options):
        return stack.enter_async_context(connect(server.url, name=name, **options))

    event = Event(server, client, devices.open)
    await event.create(minutes=20, rules={"min_bet": 5_00})
    entrants = {name: await event.enter(name) for name in PARTY.split()}
    await event.order(cmd.StartTournament)
    tables = defaultdict(list)
    for entrant in entrants.values():
        await event.go_to_table(entrant)
        tables[entrant.table.id].append(entrant)
    chance = random.Random(12)
    for seated in tables.values():
        for _ in range(ROUNDS_PLAYED):
            # Some have 20 and some 18, against the dealer's 19.
            seconds = " ".join(chance.choice(["QD", "QD", "8D"]) for _ in seated)
            server.deck.stack(f"{'KS ' * len(seated)} 9H {seconds} TC")
            for entrant in seated:
                await bet(entrant, chance.randrange(10, 150, 5))
            await asyncio.gather(*map(stand, seated))
    server.deck.stack("9S 5D KH 8C AS 7D 4H   6D   7H 6S QC 9D 7C 3C TS   TC")
    standings = (await event.order(cmd.GetTournament)).standings
    chaser = entrants[standings[8].player.name]
    for entrant in tables[chaser.table.id]:
        await bet(entrant, chance.randrange(25, 150, 25))

    tv = await event.page_of(event.organiser, BIG_SCREEN, "?tv")
    phone = await event.page_of(chaser, PHONE)
    await phone.felt.expect_turn()
    await expect_bar(phone, f"Round {ROUNDS_PLAYED + 1} of 20")
    await expect(rows(tv, "The leaders")).to_have_count(8)
    await tv.sees("Scan to enter")
    screen, hand = await picture_of(tv), await picture_of(phone)
    screen = screen.resize((hand.height * 16 // 9, hand.height), Image.Resampling.LANCZOS)
    both = Image.new("RGB", (screen.width + MARGIN + hand.width, hand.height), "#28362f")
    both.paste(screen)
    both.paste(hand, (screen.width + MARGIN, 0))
    write(both, path)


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
    write(await picture_of(person), path)


async def picture_of(person):
    return Image.open(BytesIO(await person.page.screenshot(animations="disabled"))).convert("RGB")


def write(picture, path):
    # A dithered palette makes the file a quarter of the size.
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=20_000)
    picture.quantize(palette=palette).save(path, optimize=True)
    print(f"{path}: {path.stat().st_size // 1024} KiB")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    asyncio.run(take_pictures(target))
