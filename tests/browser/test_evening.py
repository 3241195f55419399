"""A whole game night on two nodes and a real Redis.

The host, two friends and a spectator are at browsers. Four more friends and a second spectator
play through the protocol, since nine pages at once would starve a small machine.
"""

import asyncio
import csv
import io

import pytest
from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import DESKTOP, SMALL_PHONE, check_accessible, insecure
from tests.browser.felt import ACTIONS
from tests.browser.felt_room import play
from tests.support.clock import ManualClock
from tests.support.server import serving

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


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("size", "keyboard", "address"),
    [
        pytest.param(DESKTOP, True, str, id="desktops, by keyboard alone"),
        pytest.param(SMALL_PHONE, False, insecure, id="small phones, on an insecure origin"),
    ],
)
async def test_a_host_six_friends_and_two_spectators_have_an_evening(
    server, other_node, wifi, visit, client, size, keyboard, address
):
    def arrive(url):
        return visit(address(url), size, keyboard=keyboard)

    hana = await arrive(server.url)
    assert await hana.page.evaluate("isSecureContext") == (address is str)
    path = await open_the_room(hana)
    ana, ben = await arrive(wifi.url + path), await arrive(other_node.url + path)
    await sit_down(ana, "Ana")
    await sit_down(ben, "Ben")
    others = [
        await client(name, other_node.url + path) for name in ["Chloé", "Dev", "美咲", "Finn"]
    ]
    _, dev, misaki, finn = others
    for friend in others:
        await friend.sit()
    watcher, heckler = await arrive(other_node.url + path), await client("Gus", server.url + path)
    await hana.sees("2 watching")

    server.deck.stack(CARDS)
    for friend in others:
        await friend.bet(25_00)
        await friend.deal()
    for player in [hana, ana, ben]:
        await player.play("Add $25", "Deal")
    await take_turn(hana, "Stand", 20)

    await ana.felt.expect_turn()
    wifi.go_silent()
    wifi.cut()
    await ana.sees("Your seat is held")
    await expect(ana.button("Double")).to_be_disabled()
    await watcher.open_tab("Chat")
    await watcher.submit("Message", "Come on, Ana!")
    await heckler.wait_for(lambda _: heckler.chat)
    if size == SMALL_PHONE:
        await watcher.dismiss()
    wifi.heal()
    wifi.cut()
    await take_turn(ana, "Double", 11)
    await expect(ana.page.locator("[aria-label='Chat lines']")).to_contain_text("Come on, Ana!")

    await take_turn(ben, "Split", 16)
    await take_turn(ben, "Stand", 18)
    await check_accessible(ben.page)
    await take_turn(ben, "Hit", 11)
    await play(dev, "surrender")
    await play(misaki, "hit")
    await play(finn, "hit", "stand")
    await watcher.finds_in_log("Ana wins: +$50", "Chloé has blackjack: +$37.50", "Finn pushes")

    server.clock.advance_to(finn.table.deadline)
    await watcher.press("Join the queue")
    await heckler.wait_for(lambda table: table.queue)
    await heckler.request(cmd.JoinQueue)
    await ben.press("Menu", "Leave my seat")
    await expect(watcher.seat).to_contain_text("$1,000")
    await heckler.wait_for(lambda table: table.queue == [heckler.me])

    await hana.press("Menu", "Host controls", "Close the room")
    await hana.sees("Close the room for good?")
    await hana.press("Close the room")
    for person in [hana, ana, ben, watcher]:
        await person.sees("The room has closed")
    nets = await download_nets(ben)
    assert {name: nets[name] for name in NETS} == NETS


async def open_the_room(host):
    await host.activate(host.page.get_by_role("button", name="Pick a name"))
    await host.rename("Hana")
    await host.press("Host a room")
    await host.type("Room name", "Friday night")
    await host.choose("Pace", "No timer")
    await host.press("Open the room", "Copy link")
    await host.sees("Link copied")
    link = await host.field("Room link").input_value()
    assert link == host.page.url
    await host.dismiss()
    return link[link.index("/t/") :]


async def sit_down(friend, name):
    await friend.press("Pick a name")
    await friend.rename(name)
    await friend.press("Take a seat")
    await expect(friend.seat).to_contain_text("$1,000")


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
