"""Back, a second tab and the lobby decide nothing for a player."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE

NINETEEN = "TS 6H 9D TC"


@pytest_asyncio.fixture(loop_scope="session")
async def on_turn(server, visit, room):
    """Someone who came by a link, with nothing before it in the history, and is to act."""
    host, path = await room()
    server.deck.stack(NINETEEN)
    ana = await visit(server.url + path, SMALL_PHONE)
    await ana.play("Take a seat", "Add $25", "Deal")
    await ana.felt.expect_turn()
    return ana, host


async def assert_still_to_act(host):
    await host.join(host.table.id)
    assert host.table.turn
    assert not any(seat.leaving for seat in host.table.seats if seat)


@pytest.mark.parametrize("reloaded", [False, True], ids=["as opened", "after a reload"])
async def test_back_closes_what_is_open_and_then_asks(on_turn, reloaded):
    ana, host = on_turn
    if reloaded:
        await ana.page.reload()
    link = ana.page.url
    await ana.open_tab("People")
    await ana.press("Change your name")
    dialogs = ana.page.locator("dialog")
    for still_open in [2, 1]:
        await expect(dialogs).to_have_count(still_open)
        await ana.go_back()
    await expect(dialogs).to_have_count(0)

    await ana.go_back()
    await ana.sees("Leave in the middle of a hand?")
    await ana.go_back()
    await expect(dialogs).to_have_count(0)
    await ana.go_back()
    await ana.press("Keep playing")
    await ana.felt.expect_turn()
    await expect(ana.page).to_have_url(link)
    await assert_still_to_act(host)

    await ana.go_back()
    await ana.press("Stand and leave")
    await expect(ana.button("Play now")).to_be_visible()
    await host.wait_for(lambda table: table.phase == "settled")


async def test_back_with_nothing_at_stake_goes_where_i_came_from(server, visit):
    ana = await visit(f"{server.url}/healthz")
    await ana.page.goto(server.url)
    await ana.press("Host a room")
    await ana.sees("Room name")
    await ana.go_back()
    await ana.press("Play now")
    await expect(ana.seat).to_be_attached()
    await ana.page.go_back()
    await expect(ana.button("Play now")).to_be_visible()
    await ana.page.go_back()
    await expect(ana.page).to_have_url(f"{server.url}/healthz")


async def test_leaving_one_tab_changes_nothing_while_another_is_at_the_table(on_turn):
    ana, host = on_turn
    spare = await ana.open_another_tab(ana.page.url)
    await spare.felt.expect_turn()
    await spare.hears_that_i_am_here_twice()
    await spare.press("Back to the lobby")
    await spare.sees("7 of 7 seats free")
    await assert_still_to_act(host)
    await ana.play("Stand")
    await host.wait_for(lambda table: table.phase == "settled")


async def test_giving_up_the_seat_holds_for_every_tab(on_turn):
    ana, host = on_turn
    spare = await ana.open_another_tab(ana.page.url)
    await spare.hears_that_i_am_here_twice()
    await spare.press("Menu", "Leave my seat", "Stand and leave")
    await host.wait_for(lambda table: table.phase == "settled")


async def test_going_to_the_lobby_with_a_final_bet_asks_and_returns_the_bet(server, visit, room):
    host, path = await room()
    await host.sit()
    ana = await visit(server.url + path)
    await ana.play("Take a seat", "Add $25", "Deal")
    await host.wait_for(lambda table: any(seat and seat.ready for seat in table.seats))
    await expect(ana.page.locator("[aria-busy=true]")).to_have_count(0)
    await ana.press("Back to the lobby")
    await ana.sees("your bet of $25 comes back")
    await ana.press("Leave my seat")
    await host.wait_for(lambda table: table.seats.count(None) == 6)
    ledger = await host.request(cmd.GetLedger)
    assert [row.stack for row in ledger.rows] == [1000_00, 1000_00]


async def test_giving_up_a_seat_from_the_lobby_asks_about_its_hand(server, visit):
    server.deck.stack(NINETEEN)
    ana = await visit(server.url)
    await ana.press("Play now", "Add $25", "Deal")
    await ana.felt.expect_turn()
    lobby = await ana.open_another_tab(server.url)
    await lobby.press("Give it up", "Keep playing")
    await ana.play("Hit")
    await expect(ana.felt.my_hands.locator(".card")).to_have_count(3)
