"""Bad Wi-Fi, lost messages and a server that comes and goes."""

import json

import pytest
import pytest_asyncio
from playwright.async_api import expect

from holecard.web.limits import Limits
from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.support.redis import RedisServer
from tests.support.server import serving

ELEVEN_THEN_A_TEN = "6S 9H 5D TC KD"


@pytest_asyncio.fixture(loop_scope="session")
async def on_eleven(server, wifi, visit, room):
    """A player on bad Wi-Fi who is to act on 11, and a host who sees what really happens."""
    host, path = await room()
    server.deck.stack(ELEVEN_THEN_A_TEN)
    ana = await visit(None, SMALL_PHONE)
    await ana.page.clock.install()
    await ana.page.goto(wifi.url + path)
    await ana.press("Take a seat", "Add $25", "Deal")
    await ana.sees("Your turn: 11")
    return ana, host


def commands_sent(page):
    """Fills with what the page sends on the connections that it opens from now on."""
    sent = []
    page.on("websocket", lambda ws: ws.on("framesent", lambda text: sent.append(json.loads(text))))
    return sent


@pytest.mark.parametrize("lost", ["the command", "its answer"])
async def test_a_double_pressed_as_the_link_drops_takes_effect_once(on_eleven, wifi, lost):
    ana, host = on_eleven
    sent = commands_sent(ana.page)
    wifi.go_silent() if lost == "the command" else wifi.drop_replies()
    await ana.press("Double")
    await expect(ana.button("Double")).to_have_attribute("aria-busy", "true")
    if lost == "its answer":
        await host.wait_for(lambda table: table.phase == "settled")
    wifi.heal()
    wifi.cut()

    await expect(ana.seat).to_contain_text("$1,050")
    await expect(ana.page.locator("[aria-busy=true]")).to_have_count(0)
    await expect(ana.page.locator(".toast.error")).to_have_count(0)
    assert [command["action"] for command in sent if command["type"] == "act"] == ["double"]
    await host.wait_for(lambda table: table.phase == "settled")
    [hand] = next(filter(None, host.table.seats)).hands
    assert (hand.cards, hand.wager) == (["6S", "5D", "KD"], 50_00)


async def test_a_command_is_not_resent_once_the_server_may_have_forgotten_it(on_eleven, wifi):
    ana, host = on_eleven
    sent = commands_sent(ana.page)
    wifi.go_silent()
    await ana.press("Double")
    await ana.page.clock.fast_forward("02:00")
    await ana.sees("The server never answered")
    wifi.heal()
    wifi.cut()
    await ana.sees("Back online")
    await expect(ana.button("Double")).to_be_enabled()
    assert "join" in [command["type"] for command in sent]
    assert "act" not in [command["type"] for command in sent]
    assert host.table.turn


async def test_a_link_that_only_looks_open_is_noticed_and_the_return_tells_what_was_missed(
    server, on_eleven, wifi
):
    ana, host = on_eleven
    wifi.go_silent()
    await ana.wake()
    await ana.page.clock.fast_forward("00:07")
    await ana.sees("Your seat is held")
    await expect(ana.button("Hit")).to_be_disabled()
    await check_accessible(ana.page)

    server.clock.advance_to(host.table.deadline)
    await host.wait_for(lambda table: table.phase == "settled")
    wifi.heal()
    # An attempt that began while the link swallowed everything has to time out.
    await ana.page.clock.fast_forward("00:09")
    await ana.wake()
    await ana.sees("Meanwhile: 1 round ended. Your chips went to $975 (\u2212\u2060$25).")


@pytest.mark.parametrize("sign", ["the next update", "a pong"])
async def test_a_lost_update_is_repaired(server, visit, room, sign):
    host, path = await room()
    lose = {"seat_taken"}

    def meddle(page_side):
        def relay(text):
            kinds = {event["type"] for event in json.loads(text).get("events", [])}
            if not kinds & lose:
                page_side.send(text)

        page_side.connect_to_server().on_message(relay)

    guest = await visit(None)
    await guest.page.route_web_socket("**/ws*", meddle)
    await guest.page.clock.install()
    await guest.page.goto(server.url + path)
    await guest.sees("You are watching")
    # With the page's timers stopped, only the sign under test can start the repair.
    await guest.page.clock.pause_at(await guest.page.evaluate("Date.now() / 1000") + 1)
    await host.sit()
    await (host.request(cmd.Pause) if sign == "the next update" else guest.wake())
    await expect(guest.page.get_by_role("group", name="Hana")).to_be_attached()


async def test_a_server_that_lost_its_data_is_met_as_a_new_guest(visit):
    with serving() as first:
        guest = await visit(first.url)
        await guest.press("Play with bots")
        await expect(guest.seat).to_be_attached()
    await guest.sees("The server is restarting")
    with serving(port=first.port):
        await guest.wake()
        await guest.sees("does not know your player")
        await guest.sees("There is no table here")


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
async def test_a_full_server_says_so(visit, limit):
    with serving(limits=Limits(**{limit: 0})) as full:
        guest = await visit(full.url)
        await guest.sees("The server is busy")


async def test_a_page_whose_origin_is_refused_names_the_cure_and_stops_trying(
    server, visit, monkeypatch
):
    monkeypatch.setattr("holecard.web.peers.is_origin_allowed", lambda *_: False)
    guest, sockets = await visit(None), []
    guest.page.on("websocket", lambda socket: sockets.append(socket))
    await guest.page.clock.install()
    await guest.page.goto(server.url)
    await guest.sees("Whoever runs it can set --public-url")
    await guest.page.clock.fast_forward("01:00")
    await guest.wake()
    await expect(guest.button("Reload")).to_be_visible()
    assert len(sockets) == 1


async def test_a_command_that_is_too_big_is_not_sent_again(visit):
    with serving(limits=Limits(frame_bytes=400)) as strict:
        guest = await visit(None)
        sent = commands_sent(guest.page)
        await guest.page.goto(strict.url)
        await guest.press("Play now")
        await guest.open_tab("Chat")
        await guest.submit("Message", "🎰" * 100)
        await guest.sees("The server never answered")
        await guest.press("Add $25")
        await expect(guest.seat).to_contain_text("$975")
        assert [command["type"] for command in sent].count("say") == 1


async def test_play_waits_for_a_store_that_is_away(visit):
    with RedisServer("appendonly yes", "appendfsync always") as redis, serving(redis.url) as server:
        guest = await visit(server.url)
        await guest.press("Play now")
        await expect(guest.button("Add $25")).to_be_enabled()
        redis.kill()
        await guest.sees("The server cannot save play just now. Your seat is held.")
        await expect(guest.button("Add $25")).to_be_disabled()
        redis.start()
        await guest.press("Add $25")
        await expect(guest.seat).to_contain_text("$975")


async def test_no_socket_is_tried_until_the_server_answers_over_http(visit, tmp_path):
    store, sockets = f"sqlite:///{tmp_path}/kept.db", []
    with serving(store) as first:
        guest = await visit(first.url)
        await guest.sees("7 of 7 seats free")
        guest.page.on("websocket", lambda socket: sockets.append(socket))
    for _ in range(3):
        async with guest.page.expect_event("requestfailed", lambda sent: "/edition" in sent.url):
            await guest.press("Retry")
    assert not sockets
    with serving(store, port=first.port):
        await expect(guest.page.locator(".live-mark")).to_be_visible()
    assert len(sockets) == 1


async def test_an_upgrade_reloads_the_tab_between_hands_and_never_within_one(
    server, visit, client, wifi
):
    server.deck.stack("TS 6H 9D TC")
    ana = await visit(wifi.url)
    await ana.press("Play now", "Add $25", "Deal")
    await ana.felt.expect_turn()
    await ana.page.evaluate("window.isFirstLoad = true")
    await ana.page.route("**/edition", lambda route: route.fulfill(body="0123456789"), times=1)
    wifi.cut()
    wifi.heal()
    await ana.is_told("Back online")
    await ana.play("Stand")
    await ana.felt.expect_phase("settled")
    assert await ana.page.evaluate("window.isFirstLoad")
    observer = await client("Ben", ana.page.url)
    async with ana.page.expect_event("load"):
        server.clock.advance_to(observer.table.deadline)
    await expect(ana.seat).to_be_attached()
