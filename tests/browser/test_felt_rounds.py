"""Whole rounds, played in the page against a real server."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import PHONE, check_accessible
from tests.browser.felt_room import card_room, play


async def test_two_players_and_a_spectator_play_an_evening_on_redis(open_page, redis_url):
    async with card_room(open_page, store=redis_url) as room:
        ada, bo, rail = await room.open(), await room.open(size=PHONE), await room.open()
        await ada.take_a_seat()
        await bo.take_a_seat()

        room.stack("8S TH 6H 8D 9C TC 3C KH QD 9S")
        await ada.bet(10)
        await bo.bet(25)
        await ada.act("Split", "Double")
        await ada.expect_turn("hand 2 of 2: 18 against a 6")
        await ada.page.reload()
        await ada.expect_cards(ada.my_seat, "8S 3C KH 8D QD")
        await expect(ada.my_stack).to_have_text("$970")
        await rail.expect_cards(rail.dealer, "6H back")
        await ada.act("Stand")
        await bo.act("Stand")
        await expect(ada.result).to_have_text("+$30")
        await expect(bo.result).to_have_text("+$25")
        await rail.expect_cards(rail.dealer, "6H TC 9S")
        await rail.expect_cards(rail.seat(0), "8S 3C KH 8D QD")

        await room.run_out_the_clock("settled")
        room.stack("TS 9H AD 9D 7C KC")
        for player in ada, bo:
            await player.press("Rebet")
            await player.press("Deal")
        await ada.press("Insure $5")
        await expect(rail.seat(0)).to_contain_text("Insured $5")
        await bo.press("No insurance")
        await expect(ada.verdict).to_contain_text("Lose, insurance won")
        await expect(bo.result).to_have_text("\u2212\u2060$25")

        await room.run_out_the_clock("settled")
        room.stack("AS TH 9D KD 5C 8C KS")
        await ada.bet(10)
        await bo.bet(5)
        await bo.act("Hit")
        await expect(ada.verdict).to_have_text("Blackjack+$15")
        await expect(bo.verdict).to_contain_text("Bust")
        await expect(rail.element.locator(".plate-stack:visible")).to_have_text(["$1,045", "$995"])
        await check_accessible(rail.page)


async def test_a_doubled_ten_wins_twenty_and_says_so_after_a_reload(open_page):
    async with card_room(open_page) as room:
        player = await room.seat("Ada")
        await room.deal("6S 9H 5D 8C TH", player)
        felt = await room.open(player)
        await felt.act("Double $10")
        await expect(felt.result).to_have_text("+$20")
        await felt.page.reload()
        await expect(felt.result).to_have_text("+$20")
        await expect(felt.my_hands).to_have_accessible_name("Hand of 21, doubled to $20, Win +$20")
        await expect(felt.my_stack).to_have_text("$1,020")
        await check_accessible(felt.page)


async def test_typed_insurance_counts_in_the_result_after_a_reload(open_page):
    async with card_room(open_page, rules={"preset": "casino"}) as room:
        player = await room.seat("Ada")
        await room.deal("TS AH TD 8C", player)
        felt = await room.open(player, PHONE)
        amount = felt.bar.get_by_label("Insurance amount")
        await amount.fill("6")
        await expect(felt.prompt).to_have_text("Insure for $0.01 to $5.")
        await expect(felt.button("Insure")).to_be_disabled()
        await amount.fill("2.50")
        await check_accessible(felt.page)
        await felt.press("Insure $2.50")
        await felt.act("Stand")
        await expect(felt.result).to_have_text("+$7.50")
        await felt.page.reload()
        await expect(felt.result).to_have_text("+$7.50")


async def test_even_money_and_early_surrender_are_each_a_yes_or_a_no(open_page):
    async with card_room(open_page, rules={"surrender": "early"}) as room:
        player = await room.seat("Ada")
        await room.deal("AS AH KD KC", player)
        felt = await room.open(player)
        await felt.press("Even money")
        await expect(felt.verdict).to_have_text("Even money+$10")

        await room.run_out_the_clock("settled")
        await player.wait_for(lambda table: table.round == 2)
        await room.deal("TS AH 6D KC", player)
        await felt.press("Insure $5")
        await felt.press("Surrender $5 back")
        await expect(felt.result).to_have_text("+$5")


async def test_the_felt_prints_the_odds_that_the_table_pays(open_page):
    rules = {"blackjack_pays": "6:5", "dealer_hits_soft_17": False, "insurance": "none"}
    async with card_room(open_page, rules=rules) as room:
        player = await room.seat("Ada")
        felt = await room.open(player)
        printed = felt.element.locator(".print text")
        await expect(printed).to_have_text(["BLACKJACK PAYS 6 TO 5", "Dealer stands on all 17s"])
        await room.deal("AS 9H KD 8C", player)
        await expect(felt.result).to_have_text("+$12")


async def test_a_round_by_keyboard_alone(open_page):
    async with card_room(open_page) as room:
        felt = await room.open()
        keyboard = felt.page.keyboard

        async def key(name, button):
            await expect(felt.button(button)).to_be_enabled()
            await keyboard.press(name)

        seat = felt.button("Take a seat")
        for _ in range(40):
            await keyboard.press("Tab")
            if await seat.evaluate("(button) => button === document.activeElement"):
                break
        await key("Enter", "Take a seat")
        room.stack("2S AH 4D 6C AD 3H")
        await key("3", "Add $25")
        await key("2", "Add $5")
        await key("Enter", "Deal")
        await key("n", "No insurance")
        await key("h", "Hit")
        spoken = felt.page.locator('.announcer [aria-live="assertive"]')
        await expect(spoken).to_have_text("Your turn: soft 17 against an ace")
        await expect(felt.my_hands.locator(".tag-total")).to_have_text("7/17")
        assert (await felt.page.title()).startswith("Your turn")
        await key("s", "Stand")
        await expect(felt.verdict).to_contain_text("Dealer wins")
        await expect(felt.bar).to_be_focused()
        log = felt.page.get_by_role("log", name="Play by play")
        await expect(log).to_contain_text("You get ace of diamonds: soft 17.")
        await expect(log).to_contain_text("Dealer draws 3 of hearts: soft 20.")
        assert not (await felt.page.title()).startswith("Your turn")


async def test_plates_keep_markup_as_text_and_mark_bots_hosts_and_the_absent(open_page):
    name = "<img src=x onerror=alert(1)>"
    async with card_room(open_page) as room:
        await room.host.sit(0)
        mallory = await room.seat(name)
        await room.host.request(cmd.AddBot)
        felt = await room.open()
        await expect(felt.seat(1).locator(".plate-name")).to_have_text(name)
        await expect(felt.page.locator(".game img")).to_have_count(0)
        await expect(felt.seat(0).get_by_role("img", name="Host")).to_be_visible()
        await expect(felt.seat(1).get_by_role("img", name="Host")).to_be_hidden()
        await expect(felt.element.locator(".plate-bot:visible")).to_have_count(1)
        await expect(felt.seat(6).locator(".plate-bot")).to_be_visible()
        await mallory.request(cmd.Leave)
        await expect(felt.seat(1).get_by_text("Away")).to_be_visible()


async def test_a_player_rebuys_sits_out_and_comes_back(open_page):
    async with card_room(open_page, starting_stack=1000) as room:
        player = await room.seat("Ada")
        await room.deal("TS TH 7D 9C", player)
        await play(player, "stand")
        felt = await room.open(player)
        await felt.press("Rebuy")
        await expect(felt.my_stack).to_have_text("$10")
        await room.run_out_the_clock("settled")
        await player.request(cmd.SitOut)
        await expect(felt.my_seat).to_contain_text("Sitting out")
        await felt.press("Come back")
        await expect(felt.button("Add $5")).to_be_enabled()
        await expect(felt.button("Add $25")).to_be_disabled()


async def test_a_spectator_queues_at_a_full_table_and_gets_the_seat(open_page):
    async with card_room(open_page, seats=1) as room:
        seated = await room.seat("Ada")
        felt = await room.open()
        await felt.press("Join the queue")
        await expect(felt.prompt).to_have_text("You are next for a seat.")
        await felt.press("Leave the queue")
        await felt.press("Join the queue")
        await room.until(lambda table: table.queue)
        await seated.request(cmd.LeaveSeat)
        await expect(felt.my_stack).to_have_text("$1,000")
