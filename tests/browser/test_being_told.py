"""Whatever is done to me or for me, I am told once."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE


def guest_at(host):
    return next(seat.player.id for seat in host.table.seats if seat and seat.player != host.me)


async def test_a_seat_from_the_queue_is_told_over_the_chat(server, visit, room):
    host, path = await room(settings={"seats": 1})
    await host.sit()
    ana = await visit(server.url + path, SMALL_PHONE)
    await ana.press("Join the queue")
    await ana.sees("You are next")
    await ana.open_tab("Chat")
    await host.request(cmd.LeaveSeat)
    await expect(ana.dialog).to_contain_text("you were given a seat")


async def test_a_missed_clock_is_told_and_a_reload_does_not_tell_it_again(server, visit, room):
    host, path = await room()
    server.deck.stack("TS 6H 9D TC")
    ana = await visit(server.url + path)
    await ana.play("Take a seat", "Add $25", "Deal")
    await host.wait_for(lambda table: table.turn)
    server.clock.advance_to(host.table.deadline)
    await ana.is_told("Your time ran out in round 1")
    await ana.page.reload()
    await expect(ana.seat).to_be_attached()
    assert "Your time ran out" not in await ana.page.locator(".toasts").text_content()


async def test_a_round_that_starts_without_me_is_told(server, visit, room):
    host, path = await room()
    ana = await visit(server.url + path)
    await ana.felt.take_a_seat()
    await host.sit()
    await host.bet(10_00)
    await host.deal()
    server.clock.advance_to(host.table.deadline)
    await ana.is_told("this round is played without you")


async def test_a_removal_while_i_was_away_is_told_on_my_return(server, visit, room):
    host, path = await room()
    ana = await visit(server.url + path)
    await ana.felt.take_a_seat()
    await ana.page.goto(f"{server.url}/healthz")
    await host.request(cmd.RemovePlayer, player=guest_at(host))
    await ana.page.goto(server.url + path)
    await ana.is_told("The host removed you")


async def test_new_rules_are_named_and_a_returned_bet_is_told(server, visit, room):
    host, path = await room()
    ana = await visit(server.url + path, SMALL_PHONE)
    await ana.play("Take a seat", "Add $25")
    await host.wait_for(lambda table: any(seat and seat.bet for seat in table.seats))
    await host.request(cmd.ChangeTable, rules={"double_after_split": False, "decks": 2})
    await ana.is_told("New rules: 2 decks · No double after a split")
    await ana.is_told("Your bet went back to your chips")
