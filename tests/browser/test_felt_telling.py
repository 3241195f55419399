"""The bar says what will be played, who is awaited, and how a round went."""

import json
from types import SimpleNamespace

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import card_room, play
from tests.browser.person import Person

MINUS = "\N{MINUS SIGN}\N{WORD JOINER}"


async def test_a_bet_that_was_dealt_still_plays_after_sitting_out(open_page):
    async with card_room(open_page) as room:
        ada, bo = await room.seat("Ada"), await room.seat("Bo")
        felt = await room.open(ada)
        await felt.bet(10)
        await expect(felt.prompt).to_have_text("Your bet is in. Waiting for Bo to bet.")
        await expect(felt.button("Deal now")).to_have_count(0)
        await ada.request(cmd.SitOut)
        await expect(felt.prompt).to_contain_text("Your $10 bet still plays.")
        await room.deal("TS TH 9H KD 9D 8C", bo)
        await felt.act("Stand")
        await expect(felt.prompt).to_have_text("Waiting for Bo.")
        await play(bo, "stand")
        await expect(felt.prompt).to_have_text("You win: +$10. You sit out from here.")
        await room.run_out_the_clock("settled")
        await expect(felt.button("Come back")).to_be_visible()


async def test_the_amount_that_the_clock_would_play_is_named_while_another_is_typed(open_page):
    async with card_room(open_page) as room:
        ada, bo = await room.seat("Ada"), await room.seat("Bo")
        felt = await room.open(ada, SMALL_PHONE)
        await felt.amount.fill("5")
        await expect(felt.prompt).to_have_text("Deal plays $5. If time runs out, you have no bet.")
        await felt.amount.fill("100")
        await felt.amount.press("Enter")
        await room.until(lambda table: table.seats[0].bet)
        await felt.amount.fill("5")
        warning = "Deal plays $5. If time runs out, the $100 in your circle plays."
        await expect(felt.prompt).to_have_text(warning)
        await room.deal("TS TH 9H KD 9D 8C", bo)
        await room.run_out_the_clock("betting")
        await felt.expect_turn()
        assert room.host.table.seats[0].bet == 10_000


async def test_enter_deals_whenever_its_hint_shows(open_page):
    async with card_room(open_page) as room:
        felt = await room.open()
        me, hint = Person(felt.page, keyboard=True), felt.button("Deal").locator("kbd")
        await me.press("Sit in seat 3")
        await expect(felt.my_seat).to_be_attached()
        await expect(felt.bar).to_be_focused()
        await felt.add_chips(31)
        await me.button("Menu").focus()
        await expect(hint).to_be_hidden()
        await me.button("Take back the top chip").click()
        await expect(hint).to_be_visible()
        await felt.page.keyboard.press("Enter")
        await room.until(lambda table: table.phase != "betting")
        assert room.host.table.seats[2].bet == 3000


async def test_a_host_is_told_who_is_awaited_and_deals_without_them(open_page):
    async with card_room(open_page) as room:
        await room.host.sit(0)
        for name in "Ada", "Bo":
            await room.seat(name)
        felt, rail = await room.open(room.host, SMALL_PHONE), await room.open()
        room.stack("TS 9H KD 8C")
        await felt.bet(10)
        for each in felt, rail:
            await expect(each.prompt).to_contain_text("Waiting for Ada and Bo to bet.")
        await expect(rail.button("Deal now")).to_have_count(0)
        await check_accessible(felt.page)
        await felt.press("Deal now")
        await felt.expect_turn("20 against a 9")


async def test_a_co_host_who_may_give_chips_is_not_told_to_wait_for_them(open_page):
    async with card_room(open_page, starting_stack=1000, rebuy=False, stand_in="full") as room:
        ada = await room.seat("Ada")
        await room.host.request(cmd.NameCoHost, player=ada.me.id)
        await room.deal("TS TD 7D KD", ada)
        await play(ada, "stand")
        felt = await room.open(ada)
        await expect(felt.prompt).to_contain_text("Give yourself some under People")
        await ada.request(cmd.GrantChips, player=ada.me.id, amount=5000)
        await expect(felt.my_stack).to_have_text("$50")


async def test_a_seat_with_no_chips_is_told_what_it_can_do(open_page):
    async with card_room(open_page, starting_stack=1000, rebuy=False) as room:
        ada, bo = await room.seat("Ada"), await room.seat("Bo")
        felt = await room.open(ada)
        await room.deal("TS TH TD 7D KD 9C", ada, bo)
        for player in ada, bo:
            await play(player, "stand")
        await room.run_out_the_clock("settled")
        await bo.wait_for(lambda table: table.round == 2)
        await room.deal("TS 9H KD 8C", bo)
        await expect(felt.my_seat).to_contain_text("Sitting out")
        told = "You are out of chips. You sit out until the host gives you more."
        await expect(felt.prompt).to_have_text(told)
        await expect(felt.bar.get_by_role("button")).to_have_count(0)

        await play(bo, "stand")
        await room.host.request(cmd.GrantChips, player=ada.seat.player.id, amount=5000)
        await expect(felt.prompt).not_to_contain_text("out of chips")


async def test_a_seat_that_is_being_left_can_be_kept(open_page):
    async with card_room(open_page) as room:
        ada, bo = await room.seat("Ada"), await room.seat("Bo")
        felt = await room.open(bo)
        await room.deal("TS TH 9H KD 9D 8C", ada, bo)
        await bo.request(cmd.LeaveSeat)
        await felt.press("Keep my seat")
        await room.until(lambda table: not table.seats[1].leaving)
        await play(ada, "stand")
        await felt.expect_turn("19 against a 9")


async def test_the_table_and_the_history_tell_the_whole_result(open_page):
    rounds = [
        ("TS AH 9D 8C", 500, ["stand"], "Push, insurance lost", f"{MINUS}$5"),
        ("TS AH 9D KC", 500, [], "Lose, insurance won", "$0"),
        (
            "8S 9H 8D 9C 8H KD AS 2C",
            None,
            ["split", "split", "stand", "stand", "stand"],
            "1 hand pushed, 1 hand won, 1 hand lost",
            "$0",
        ),
    ]
    async with card_room(open_page) as room:
        ada = await room.seat("Ada")
        felt = await room.open(ada, SMALL_PHONE)
        for number, (cards, insurance, moves, words, net) in enumerate(rounds, 1):
            await ada.wait_for(lambda table, number=number: table.round == number)
            await room.deal(cards, ada)
            if insurance:
                await ada.answer_offer(insurance=insurance)
            await play(ada, *moves)
            await expect(felt.prompt).to_contain_text(f"{words}: {net}.")
            await expect(felt.verdict).to_contain_text(words if insurance else "You break even")
            await room.run_out_the_clock("settled")

        me = Person(felt.page)
        await me.press("Menu", "History")
        rows = me.dialog.get_by_role("listitem")
        await expect(rows).to_contain_text([words for *_, words, _ in reversed(rounds)])
        await expect(rows.first.locator(".card")).to_have_count(8)


async def test_the_screen_reader_the_log_and_the_replay_use_the_same_words(open_page):
    async with card_room(open_page) as room:
        ada, bo = await room.seat("Ada"), await room.seat("Bo")
        felt = await room.open(ada)
        me = Person(felt.page)
        await room.deal("TS 9H 6C 2D 9D TC 8H KD", ada, bo)
        await play(ada, "hit", "stand")
        await room.host.wait_for(lambda table: table.turn and table.turn.seat == 1)
        await room.run_out_the_clock("playing")
        dealer = ["Dealer turns 10 of clubs: 16.", "Dealer draws king of diamonds: 26, bust."]
        results = ["You win: +$10.", "Bo wins: +$10."]
        late = "Bo stands on 18. Time ran out."
        told = ["Dealer shows 6 of clubs.", "You hit on 12.", "You stand on 20.", late]
        spoken = felt.page.get_by_role("log", name="Play by play")
        await expect(spoken.locator("p")).to_contain_text([*told, *dealer, *results])
        await expect(spoken).to_contain_text("You get 8 of hearts: 20.")
        await expect(spoken).not_to_contain_text("Bo gets")
        await me.finds_in_log(*told, *dealer, *results)

        await me.press("Menu", "History", "Round 1", "Replay")
        for caption in [
            "Dealer shows 6 of clubs.",
            "You hit on 12. You get 8 of hearts: 20.",
            "You stand on 20.",
            "Bo stands on 18.",
            *dealer,
            " ".join(results),
        ]:
            await me.press("Next step")
            await expect(felt.page.locator(".replay-caption")).to_have_text(caption)


async def from_a_later_server(page_end):
    """Adds an event, and values of a phase, an action, an outcome and rules that do not exist."""

    def renamed(fields):
        for name, known, later in [
            ("outcome", "win", "five_card_win"),
            ("action", "hit", "peek"),
            ("phase", "betting", "side_bets"),
            ("surrender", "late", "rescue"),
            ("double_on", "any", "any_cards"),
            ("insurance", "half", "full"),
            ("preset", "online", "spanish"),
        ]:
            if fields.get(name) == known:
                fields[name] = later
        if "events" in fields:
            fields["events"].insert(0, {"type": "jackpot_grew", "seat": 0})
        if fields.get("type") == "turn_started":
            fields["actions"].append("switch")
        if fields.get("type") == "advice":
            fields |= {"best": "switch", "values": fields["values"] | {"switch": 2}}
        return fields

    page_end.connect_to_server().on_message(
        lambda frame: page_end.send(json.dumps(json.loads(frame, object_hook=renamed)))
    )


async def test_what_a_later_server_adds_breaks_nothing(open_page):
    async with card_room(open_page) as room:
        ada = await room.seat("Ada")
        coached = "localStorage['holecard.coach'] = 'true'"
        felt = await room.open(ada, wire=SimpleNamespace(carry=from_a_later_server), script=coached)
        me = Person(felt.page)
        await expect(felt.prompt).to_have_text("You are in from the next round.")
        await room.deal("TS 9H 2D 8C 8H", ada)
        await me.sees("Best move: switch.")
        await felt.act("Hit", "Stand")
        await expect(felt.verdict).to_have_text("five_card_win+$10")
        await me.press("Menu", "History", "Round 1")
        await expect(me.dialog).to_contain_text("Bet $10 peek Stand on 20")
        await expect(me.dialog).to_contain_text("five_card_win · 20 $10 bet")
        await me.press("Replay")
        await me.sees("The bets are in.")
        await felt.page.keyboard.press("End")
        await me.sees("You: five_card_win, +$10.")
        shown = await felt.page.locator(".game, dialog").all_text_contents()
        assert "undefined" not in " ".join(shown)
