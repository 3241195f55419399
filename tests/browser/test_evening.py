"""Whole game nights in real browsers, on a real Redis."""

import asyncio
import csv
import io

import pytest
from playwright.async_api import expect

from holecard_client import connect
from holecard_protocol import commands as cmd
from tests.browser.chromium import DESKTOP, PHONE, SMALL_PHONE, check_accessible, insecure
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
    """On two nodes. Five people use the protocol, as nine pages would starve a small machine."""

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


@pytest.mark.timeout(600)
async def test_an_evening_survives_back_a_second_tab_a_restart_and_its_own_end(redis_url, visit):
    """No deck is stacked, since only a true shuffle verifies."""
    clock = ManualClock()
    with serving(redis_url, clock=clock) as first:
        hana = await visit(first.url)
        path = await open_the_room(hana, rules="Casino", pace="Standard")
        ana, ben = await visit(first.url + path, PHONE), await visit(first.url + path, SMALL_PHONE)
        await sit_down(ana, "Ana")
        await sit_down(ben, "Ben")
        players = {"Hana": hana, "Ana": ana, "Ben": ben}
        async with connect(first.url + path) as observer:
            await play_until(observer, players, clock, lambda table: is_turn_of("Ana", table))
            decision = observer.table.turn

        await ana.felt.expect_turn()
        await ana.open_tab("Chat")
        await ana.go_back()
        await expect(ana.page.locator("dialog")).to_have_count(0)
        await ana.go_back()
        await ana.press("Keep playing")
        spare = await ana.open_another_tab(ana.page.url)
        await spare.hears_that_i_am_here_twice()
        await spare.press("Back to the lobby")
        await spare.sees("Your rooms")
        await spare.page.close()
        clock.advance(14)

    await ana.sees("Your seat is held")
    clock.advance(6)
    with serving(redis_url, clock=clock, port=first.port) as second:
        async with connect(second.url + path) as observer:
            await observer.wait_for(lambda table: table.deadline == clock.now() + 20_000)
            assert observer.table.turn == decision
            await ana.sees("Back online")
            await play_until(observer, players, clock, lambda table: table.phase == "settled")
            last_round = observer.table.round
            stacks = {seat.player.name: seat.stack for seat in observer.table.seats if seat}

        await ben.page.goto("about:blank")
        await hana.press("Host", "Close the room")
        await hana.sees("for good?")
        await hana.press("Close the room")
        await ana.sees("The room has closed")
        await hana.page.reload()
        await ben.page.goto(second.url + path)
        for person in players.values():
            nets = await download_nets(person)
            assert {name: 1000_00 + round(float(nets[name]) * 100) for name in players} == stacks
        await ben.press("History", f"Verify round {last_round}")
        await ben.sees("the shuffle was sealed before the bets, and no card was changed")


def is_turn_of(name, table):
    return table.turn and table.seats[table.turn.seat].player.name == name


async def play_until(observer, players, clock, done):
    """Everyone bets $25, declines every offer and stands, each in their own browser."""
    while not done(table := observer.table):
        if table.phase == "settled":
            clock.advance_to(table.deadline)
            await observer.wait_for(lambda later: later.phase == "betting")
        elif table.phase == "betting":
            for player in players.values():
                await player.play("Add $25", "Deal")
            await observer.wait_for(lambda later: later.phase != "betting")
        else:
            seat = table.offers[0].seat if table.offers else table.turn.seat
            felt = players[table.seats[seat].player.name].felt
            await (felt.press("No") if table.offers else felt.act("Stand"))
            await observer.wait_for(lambda later, seq=table.seq: later.seq > seq)


async def open_the_room(host, rules="Online", pace="No timer"):
    await host.activate(host.page.get_by_role("button", name="Pick a name"))
    await host.rename("Hana")
    await host.press("Host a room")
    await host.type("Room name", "Friday night")
    await host.choose("Rules", rules)
    await host.choose("Pace", pace)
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
