"""The help, the coach, the history and the check, at a table with all four options."""

import json
import re
from types import SimpleNamespace

from playwright.async_api import expect

from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import PARTY, Wire, card_room, play
from tests.browser.past_rounds import finish_round
from tests.browser.person import Person

SWITCHED_ON = "localStorage['holecard.coach'] = 'true'"
ALL_OPTIONS = PARTY | {"bet_behind": True}
WORKER_MS = 100_000
"""The odds come from a process of low priority, which a busy machine starves."""
MINUS = "\N{MINUS SIGN}\N{WORD JOINER}"


async def play_a_busy_round(room):
    """Ann has two seats and side bets, Ben finishes first, and six people back her first seat."""
    ann = await room.seat("Ann", 2)
    ben = await room.seat("Ben")
    backers = [await room.guest(f"Fan {number}") for number in range(6)]
    for backer in backers:
        await backer.bet_behind(5_00, seat=0)
    await (await room.guest("<i>Di</i>")).bet_behind(7_00, seat=2)
    room.stack("8S AS 9C 7H 8C KD 3C TD 7S KS QS")
    await ann.bet(10_00, seat=0, side_bets={"perfect_pairs": 5_00, "21+3": 2_00})
    await ann.bet(20_00, seat=1)
    await ann.deal()
    await ben.bet(10_00)
    await ben.deal()
    await play(ben, "hit", "stand")
    await play(ann, "split", "stand", "stand")
    await room.until(lambda table: table.phase == "settled")
    return ann, backers[0]


async def test_the_help_has_only_the_options_of_its_table_with_the_servers_pay_tables(open_page):
    async with card_room(open_page, rules=ALL_OPTIONS, rotate_rounds=5) as room:
        me = Person((await room.open(size=SMALL_PHONE)).page)
        await me.press("Menu", "How to play")
        terms = me.dialog.get_by_role("term")
        options = ["Several seats", "Deciding at once", "Betting behind", "Side bets"]
        await expect(terms).to_contain_text(["Taking turns", *options])
        pairs = me.dialog.get_by_role("table", name="Perfect Pairs House edge 6.11%")
        # Of the 311 other cards, 5 make a perfect pair, 6 a coloured one and 12 a mixed one.
        await expect(pairs.get_by_role("cell")).to_have_text(
            ["25 to 1", "1 in 62", "12 to 1", "1 in 52", "6 to 1", "1 in 26"], timeout=WORKER_MS
        )
        body = me.dialog.locator(".dialog-body")
        assert await body.evaluate("body => body.scrollWidth <= body.clientWidth")
        await check_accessible(me.page)
        await me.press("Strategy chart")
        await expect(me.dialog.get_by_role("table", name="21+3 House edge 4.62%")).to_be_attached()

        await me.page.goto(f"{room.server.url}/t/ONLINE1")
        await me.press("Menu", "How to play")
        await me.sees("Your moves")
        await expect(me.dialog).not_to_contain_text(re.compile("|".join(options), re.IGNORECASE))


async def test_the_coach_prices_side_bets_and_advises_each_seat_while_others_decide(open_page):
    async with card_room(open_page, rules=ALL_OPTIONS) as room:
        ben, ann = await room.seat("Ben"), await room.seat("Ann", 2)
        felt = await room.open(ann, script=SWITCHED_ON, reduced_motion="reduce")
        coach = felt.page.get_by_role("region", name="Coach")
        await ann.bet(100_00, seat=1, side_bets={"perfect_pairs": 10_00})
        await ann.bet(10_00, seat=2, side_bets={"21+3": 10_00})
        await expect(coach).to_contain_text(
            "$20 on side bets costs $1.07 a round on average.", timeout=WORKER_MS
        )
        await ann.deal()
        await room.deal("5C TS KH AH 4C 6D QD 7C 2S", ben)

        await ann.answer_offer(seat=2, insurance=5_00)
        await expect(coach).to_contain_text("Seat 2: Decline insurance")
        await ann.answer_offer(seat=1)
        await ben.answer_offer()
        await expect(coach).to_contain_text(f"Surrender {MINUS}$50")
        await play(ben, "hit")
        await play(ann, "surrender")
        await expect(coach).to_contain_text("Best move: Stand")
        await play(ann, "stand")
        await expect(coach).to_contain_text("Stand was the best move. Earlier slips")
        await expect(coach.get_by_role("button", name="Coach: 75% accurate")).to_be_visible()


async def test_a_round_adds_up_over_my_seats_and_side_bets_and_replays_in_its_order(open_page):
    async with card_room(open_page, rules=ALL_OPTIONS) as room:
        ann, _ = await play_a_busy_round(room)
        me = Person((await room.open(ann, SMALL_PHONE, reduced_motion="reduce")).page)
        await me.press("Menu", "History")
        row = me.dialog.get_by_role("listitem")
        await expect(row).to_contain_text("You, 1 other")
        await expect(row.locator(".net")).to_have_text("+$108")
        await expect(row).to_contain_text("2 hands won, 1 blackjack, with $7 on side bets")
        await me.press("My results")
        await expect(me.dialog.get_by_role("definition")).to_have_text(["1", "1", "1", "+$108"])

        await me.press("Rounds", "Round 1")
        await me.sees("Perfect Pairs · Coloured pair $5 paid 12:1 = +$60")
        await me.sees(f"21+3 $2 lost = {MINUS}$2")
        await expect(me.dialog.locator(".chips-line")).to_have_text(
            ["Chips, 2 seats: $1,000 + $108 = $1,108", "Chips: $1,000 + $10 = $1,010"]
        )
        await expect(me.dialog.get_by_role("list", name="Bets behind")).to_have_text(
            ["6 people bet $30 behind +$60", "<i>Di</i> bet $7 behind +$7"]
        )
        await check_accessible(me.page)

        await me.press("Replay")
        await expect(me.dialog.locator(".plate-stack:visible")).to_contain_text(["$963"])
        for told in (
            "Dealer shows",
            "Coloured pair",
            "blackjack",
            "Ben hits",
            "Ben stands",
            "split",
        ):
            await me.press("Next step")
            await expect(me.dialog.locator(".replay-caption")).to_contain_text(told)


async def test_a_backer_finds_their_bet_and_follows_their_results_with_no_request(open_page):
    async with card_room(open_page, rules=ALL_OPTIONS) as room:
        ann, backer = await play_a_busy_round(room)
        wire = Wire()
        me = Person((await room.open(backer, wire=wire, reduced_motion="reduce")).page)
        await me.press("Menu", "History")
        await expect(me.dialog.get_by_role("listitem")).to_contain_text("You, behind Ann")
        await me.press("Verify round 1")
        await me.dialog.get_by_text("Details").click()
        await me.sees("You bet behind a seat, and only a seat\u2019s own bet adds any.")
        await me.sees("the server chose which of two close presses drew first")
        await me.sees("You bet $5 behind +$10")
        await me.sees("5 others bet $25 behind +$50")
        await me.press("Replay")
        await expect(me.dialog.locator(".circle.behind .circle-sum:visible")).to_contain_text("$5")
        await me.page.keyboard.press("End")
        await me.sees("Your $5 behind: +$10.")
        await me.dismiss()
        await me.dismiss()

        await me.press("My results")
        figures = me.dialog.get_by_role("definition")
        await expect(figures).to_have_text(["1", "1", "0", "+$10"])
        reads = len(wire.commands("get_history"))
        await room.run_out_the_clock("settled")
        await backer.wait_for(lambda table: table.round == 2)
        await backer.bet_behind(50_00, seat=0)
        await room.deal("TS TC TH 7D QC 9C", ann)
        await room.run_out_the_clock("betting")
        await play(ann, "stand", "stand")
        await expect(figures).to_have_text(["2", "1", "0", f"{MINUS}$40"])
        assert len(wire.commands("get_history")) == reads


async def test_the_entropy_of_every_seat_is_found_however_many_chips_came_after_it(open_page):
    async with card_room(open_page, rules=ALL_OPTIONS, pause_seconds=0) as room:
        ann = await room.seat("Ann", 2)
        felt = await room.open(ann, reduced_motion="reduce")
        me = Person(felt.page)
        await felt.add_chips(5)
        await felt.touch("Bet on seat 2")
        await felt.add_chips(4)
        await felt.press("Deal")
        await finish_round(ann, 1)
        await me.press("Menu", "History", "Verify round 1")
        await me.sees("Good news: the shuffle was sealed before the bets")
        await me.dialog.get_by_text("Details").click()
        await me.sees("that this browser sent for 2 of your 2 seats went into the shuffle")


async def test_a_report_that_waits_for_the_shoe_asks_nothing_until_it_is_retired(open_page):
    rules = {"preset": "casino", "decks": 1, "bet_behind": True}
    async with card_room(open_page, rules=rules, pause_seconds=0) as room:
        ann, wire = await room.seat("Ann"), Wire()
        await room.deal("AS 9H KD 9C", ann)
        fan = Person((await room.open(wire=wire, query="?round=1")).page)
        await fan.press("Verify")
        await fan.sees("in about 9 rounds")
        asked = wire.commands("get_round") + wire.commands("get_history")
        await room.deal("AS 9H KD 9C", ann)
        await fan.sees("in about 8 rounds")
        assert wire.commands("get_round") + wire.commands("get_history") == asked


def with_a_thousand_backers(page_side):
    """As the server would send such rounds: two to a page."""
    crowd = [
        {"player": f"fan{n}", "name": f"Fan {n}", "bet": 2_00, "stack": 1000_00, "net": -1_00}
        for n in range(1000)
    ]

    def relay(text):
        message = json.loads(text)
        if message["type"] == "past_round":
            message["record"]["seats"][0]["behind"] = crowd
        elif message["type"] == "history" and len(message["rounds"]) > 2:
            message |= {"rounds": message["rounds"][:2], "before": message["rounds"][1]["round"]}
        page_side.send(json.dumps(message))

    page_side.connect_to_server().on_message(relay)


async def test_short_pages_lose_no_round_and_a_thousand_backers_are_one_line(open_page):
    rules = {"bet_behind": True, "surrender": "early"}
    async with card_room(open_page, rules=rules, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        for _ in range(3):
            await room.deal("TS TH 6D 9C", ann)
            await ann.answer_offer(surrender=True)
        me = Person(
            (await room.open(ann, wire=SimpleNamespace(carry=with_a_thousand_backers))).page
        )
        await me.press("Menu", "History", "My results")
        figures = me.dialog.get_by_role("definition")
        await expect(figures).to_have_text(["3", "0", "0", f"{MINUS}$15"])
        await me.press("Rounds", "Older", "Round 1")
        await expect(me.dialog.locator(".decisions")).to_have_text("Bet $10 Surrender early")
        await expect(me.dialog.get_by_role("list", name="Bets behind")).to_have_text(
            f"1,000 people bet $2,000 behind {MINUS}$1,000"
        )
