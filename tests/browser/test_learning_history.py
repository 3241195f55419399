import asyncio
import json
import subprocess

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt import Felt
from tests.browser.felt_room import card_room, play
from tests.browser.past_rounds import play_rounds
from tests.browser.person import Person
from tests.support.process import COMMAND

BLACKJACK, WIN, LOSS, BOTH_BLACKJACK = "AS 9H KD 7C", "TS 9H KD 9C", "TS TH 7D 9C", "AS TH KD AC"


async def test_a_spectator_pages_through_the_rounds_and_downloads_records_that_verify(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        await play_rounds(ann, 52)
        fan = Person((await room.open()).page)
        await fan.press("Menu", "History")
        numbers = fan.dialog.locator(".round-number strong")
        await expect(numbers).to_have_text([f"Round {n}" for n in range(52, 42, -1)])
        await check_accessible(fan.page)
        await fan.press("Older")
        await expect(numbers).to_have_text([f"Round {n}" for n in range(42, 32, -1)])
        await play_rounds(ann, 1)
        await fan.press("Show new rounds")
        await expect(numbers.first).to_have_text("Round 53")

        async with fan.page.expect_download() as download:
            await fan.press("Download")
        command = [*COMMAND, "verify", await (await download.value).path(), "--json"]
        verify = await asyncio.to_thread(subprocess.run, command, capture_output=True, check=True)
        checked = [json.loads(line) for line in verify.stdout.splitlines()]
        assert [(each["round"], each["status"]) for each in checked] == [
            (round, "verified") for round in range(1, 54)
        ]


async def test_a_row_tells_the_whole_result_of_a_split_and_of_an_insured_hand(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        await room.deal("8S TH 8D 7C 8H KD AD 5C", ann)
        await play(ann, "split", "split", "stand", "stand", "stand")
        await room.deal("TS AH 9D KC", ann)
        await ann.answer_offer(insurance=500)
        await room.deal("TS AH 9D 8C", ann)
        await ann.answer_offer(insurance=500)
        await play(ann, "stand")

        me = Person((await room.open(ann, SMALL_PHONE)).page)
        await me.press("Menu", "History")
        await expect(me.dialog.locator(".round-whole")).to_have_text(
            ["Push, insurance lost", "Lose, insurance won", "2 hands won, 1 hand lost"]
        )
        nets = ["\u2212\u2060$5", "$0", "+$10"]
        await expect(me.dialog.locator(".net")).to_have_text(nets)
        split = me.dialog.get_by_role("listitem").last
        await expect(split.locator(".round-hand").first.locator(".card")).to_have_count(6)
        await check_accessible(me.page)


async def test_a_linked_round_shows_its_arithmetic_and_replays_step_by_step(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        await room.seat("Idle")
        await room.host.request(cmd.ChangeTable, settings={"bet_seconds": 5})
        ann = await room.seat("<b>Ann</b>")
        await room.deal("8S AH 8D 6C 3S KD 7D 2H", ann)
        await room.run_out_the_clock("betting")
        await ann.wait_for(lambda _: ann.offer)
        await ann.answer_offer(insurance=500)
        await play(ann, "split", "double", "stand")

        page = (await room.open(size=SMALL_PHONE, query="?round=1")).page
        fan = Person(page, keyboard=True)
        await expect(fan.dialog.locator(".decisions span")).to_have_text(
            ["Bet $10", "Insure for $5", "Split", "Double on 11 (hand 1)", "Stand on 15 (hand 2)"]
        )
        await expect(fan.field("Round link")).to_have_value(f"{room.link}?round=1")
        await fan.sees("<b>Ann</b>")
        await fan.sees("2 \N{MULTIPLICATION SIGN} $10 paid 1:1 = +$20")
        await fan.sees("$5 lost = −\u2060$5")  # noqa: RUF001
        await fan.sees("Chips: $1,000 + $5 = $1,005")
        await check_accessible(page)

        await fan.press("Replay")
        await fan.sees("The bets are in.")
        felt = Felt(page)
        dealer, seat = fan.dialog.locator(".dealer"), fan.dialog.locator('[data-seat="1"]')
        await fan.press("Next step")
        await felt.expect_cards(dealer, "AH back")
        await felt.expect_cards(seat, "8S 8D")
        await check_accessible(page)
        await page.keyboard.press("End")
        await felt.expect_cards(seat, "8S 3S KD 8D 7D")
        for _ in range(20):
            await page.keyboard.press("ArrowLeft")
        await felt.expect_cards(seat, "")
        await fan.press("Play")
        await fan.sees("<b>Ann</b> insures for $5.")

        await fan.dismiss()
        await fan.dismiss()
        await expect(page).to_have_url(room.link)


async def test_a_link_asks_for_the_rooms_password_and_explains_a_missing_round(server, room, visit):
    _, path = await room(settings={"password": "hunter2"})
    fan = await visit(f"{server.url}{path}?round=7")
    await expect(fan.field("Password")).to_be_visible()
    await expect(fan.dialog).to_have_count(0)
    await fan.submit("Password", "hunter2")
    await fan.sees("Round 7 has not been played yet.")
    await fan.press("See the history")
    await fan.sees("No rounds yet")
    await fan.page.goto(f"{server.url}{path}?round=-1e3")
    await fan.sees("The link has no round number.")


async def test_my_results_are_charted_and_my_turn_calls_me_back(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        room.stack(BLACKJACK, WIN, LOSS, BOTH_BLACKJACK)
        await play_rounds(ann, 4)
        felt = await room.open(ann, SMALL_PHONE)
        me = Person(felt.page)
        await me.press("Menu", "History", "My results")
        await expect(me.dialog.get_by_role("term")).to_have_text(
            ["Played", "Won", "Blackjacks", "Net"]
        )
        await expect(me.dialog.get_by_role("definition")).to_have_text(["4", "2", "2", "+$15"])
        await expect(me.dialog.get_by_role("img")).to_have_accessible_name(
            "Your net is +$15, with a high of +$25 and a low of $0."
        )

        await room.deal(WIN, ann)
        await expect(me.dialog.get_by_role("alert")).to_contain_text("Your turn")
        await check_accessible(felt.page)
        await me.press("Back to the table")
        await felt.act("Stand")
        await room.until(lambda table: table.round == 6)


async def test_my_results_draw_the_net_across_a_rebuy_and_follow_new_rounds(open_page):
    async with card_room(open_page, pause_seconds=0, starting_stack=30_000) as room:
        ann = await room.seat("Ann")
        me = Person((await room.open(ann)).page)
        await me.press("Menu", "History", "My results")
        await me.sees("No results yet")
        await room.deal(LOSS, ann, dollars=300)
        await play(ann, "stand")
        await ann.request(cmd.Rebuy)
        await room.deal(WIN, ann, dollars=100)
        await play(ann, "stand")
        chart = me.dialog.get_by_role("img", name="Your net")
        words = "Your net is −\u2060$200, with a high of $0 and a low of −\u2060$300."  # noqa: RUF001
        await expect(chart).to_have_accessible_name(words)
        await expect(chart).to_contain_class("lost")
