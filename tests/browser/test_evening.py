"""A whole game night in nine browsers, on two nodes and a real Redis."""

import asyncio
import csv
import io

import pytest
from playwright.async_api import expect

from tests.browser.chromium import DESKTOP, SMALL_PHONE, check_accessible, insecure
from tests.browser.felt import ACTIONS
from tests.support.clock import ManualClock
from tests.support.server import serving

FRIENDS = ["Ana", "Ben", "Chloé", "Dev", "美咲", "Finn"]
CARDS = """
    TS 6H 8S AS TD TC 5D   9H
    QH 5C 8D KS 6S 6D 4C   TH
    KD TH 3C TS 9C TC
"""
"""Two passes over Hana, her friends and the dealer, then the draws."""
NETS = {
    "Hana": "25.00",
    "Ana": "50.00",
    "Ben": "0.00",
    "Chloé": "37.50",
    "Dev": "-12.50",
    "美咲": "-25.00",
    "Finn": "0.00",
}


@pytest.fixture
def server(redis_url):
    with serving(redis_url, clock=ManualClock()) as running:
        yield running


@pytest.fixture
def other_node(server, redis_url):
    with serving(redis_url, clock=server.clock, deck=server.deck) as running:
        yield running


@pytest.mark.parametrize(
    ("size", "keyboard", "address"),
    [
        pytest.param(DESKTOP, True, str, id="desktops, by keyboard alone"),
        pytest.param(SMALL_PHONE, False, insecure, id="small phones, on an insecure origin"),
    ],
)
async def test_a_host_six_friends_and_two_spectators_have_an_evening(
    server, other_node, wifi, visit, size, keyboard, address
):
    def arrive(url):
        return visit(address(url), size, keyboard=keyboard)

    hana = await arrive(server.url)
    assert await hana.page.evaluate("isSecureContext") == (address is str)
    path = await open_the_room(hana)
    origins = [wifi.url, *[server.url, other_node.url] * 3, other_node.url]
    *friends, watcher, heckler = [await arrive(url + path) for url in origins]
    for friend in friends:
        await friend.press("Take a seat")
        await expect(friend.seat).to_be_attached()
    await asyncio.gather(*map(pick_a_name, friends, FRIENDS))
    ana, ben, _, dev, misaki, finn = friends

    server.deck.stack(CARDS)
    await asyncio.gather(*(player.play("Add $25", "Deal") for player in [hana, *friends]))
    await take_turn(hana, "Stand", 20)

    await ana.sees("Your turn: 11 against a 9")
    wifi.go_silent()
    wifi.cut()
    await ana.sees("Your seat is held")
    await expect(ana.button("Double")).to_be_disabled()
    await say(heckler, "Come on, Ana!")
    wifi.heal()
    wifi.cut()
    await take_turn(ana, "Double", 11)
    await expect(ana.page.locator("[aria-label='Chat lines']")).to_contain_text("Come on, Ana!")

    await take_turn(ben, "Split", 16)
    await take_turn(ben, "Stand", 18)
    await take_turn(ben, "Hit", 11)
    await take_turn(dev, "Surrender", 16)
    await take_turn(misaki, "Hit", 16)
    await take_turn(finn, "Hit", 9)
    await check_accessible(finn.page)
    await take_turn(finn, "Stand", 19)
    await watcher.finds_in_log("Ana wins: +$50", "Chloé has blackjack: +$37.50", "Finn pushes")

    server.clock.advance(7)
    await watcher.press("Join the queue")
    await expect(watcher.button("Leave the queue")).to_be_visible()
    await dev.press("Menu", "Leave my seat")
    await expect(watcher.seat).to_contain_text("$1,000")

    await hana.press("Menu", "Host controls", "Close the room")
    await hana.sees("Close the room for good?")
    await hana.press("Close the room")
    for person in [hana, *friends, watcher, heckler]:
        await person.sees("The room has closed")
    nets = await download_nets(dev)
    assert {name: nets[name] for name in NETS} == NETS


async def open_the_room(host):
    await host.activate(host.page.get_by_role("button", name="Pick a name"))
    await host.rename("Hana")
    await host.press("Host a room")
    await host.type("Room name", "Friday night")
    await host.press("Open the room", "Copy link")
    await host.sees("Link copied")
    link = await host.field("Room link").input_value()
    assert link == host.page.url
    await host.dismiss()
    return link[link.index("/t/") :]


async def pick_a_name(friend, name):
    await friend.press("Pick a name")
    await friend.rename(name)


async def say(person, text):
    await person.open_tab("Chat")
    await person.submit("Message", text)
    await person.sees(text)


async def take_turn(player, move, holding):
    felt = player.felt
    await felt.expect_turn(f"{holding} against a 9")
    upcard, cards = felt.dealer.locator(".card").first, await felt.my_hands.locator(".card").all()
    assert len(cards) >= 2
    needed = [upcard, *cards, *map(felt.button, ACTIONS)]
    await asyncio.gather(*(expect(each).to_be_in_viewport(ratio=0.99) for each in needed))
    await player.play(move)


async def download_nets(person):
    async with person.page.expect_download() as download:
        await person.press("Download CSV")
    text = (await (await download.value).path()).read_text(encoding="utf-8-sig")
    return {row["name"]: row["net"] for row in csv.DictReader(io.StringIO(text))}
