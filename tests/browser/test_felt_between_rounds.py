"""What changes from round to round: the shoe runs down, and players take turns at the seats."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.felt_room import card_room, play
from tests.browser.person import Person


async def height_of(part):
    return await part.evaluate("part => part.offsetHeight")


async def test_the_shoe_runs_down_to_its_cut_card_and_is_shuffled(open_page):
    async with card_room(open_page, rules={"decks": 1, "penetration": 0.15}) as room:
        ada = await room.seat("Ada")
        felt = await room.open(ada)
        cards, cut, discards = map(
            felt.element.locator, (".shoe-cards", ".cut-card", ".discard-pile")
        )
        await expect(felt.shoe).to_have_accessible_name(
            "The shoe: 52 of 52 cards left, 8 before the cut card"
        )
        await expect(discards).to_be_hidden()
        full = await height_of(cards)

        await room.deal("TS 9H KD 9C", ada)
        await play(ada, "stand")
        await room.run_out_the_clock("settled")
        await felt.expect_phase("betting", round=2)
        await expect(felt.shoe).to_have_text("48 cards")
        await expect(discards).to_be_visible()
        await expect(cut).to_be_visible()
        assert await height_of(cards) < full

        await room.deal("TS 9H KD 9C", ada)
        await expect(felt.shoe).to_have_accessible_name(
            "The shoe: 44 of 52 cards left. The cut card is out, so a shuffle comes next"
        )
        await expect(cut).to_be_hidden()
        await play(ada, "stand")
        await room.run_out_the_clock("settled")
        await expect(felt.shoe).to_have_text("52 cards")
        await expect(discards).to_be_hidden()
        await expect(felt.spoken).to_contain_text("The dealer shuffles a new shoe.")


async def test_all_see_who_gives_way_next_and_that_player_is_told(open_page):
    async with card_room(open_page, seats=1, rotate_rounds=2, pause_seconds=0) as room:
        ada, bo = await room.seat("Ada"), await room.guest("Bo")
        await bo.request(cmd.JoinQueue)
        hers, his, tv = await room.open(ada), await room.open(bo), await room.open(query="?tv")
        await expect(hers.prompt).to_contain_text("You give way to the queue in 2 rounds.")
        await expect(his.prompt).to_contain_text("Ada gives way to the queue in 2 rounds.")
        await expect(tv.seat(0)).to_contain_text("Gives way in 2")

        for round in 1, 2:
            await ada.wait_for(lambda table, round=round: table.round == round)
            await room.deal("TS 9H KD 9C", ada)
            await play(ada, "stand")
        await Person(hers.page).is_told("It was your turn to give way.")
        await expect(hers.prompt).to_contain_text("You are next for a seat.")
        await Person(his.page).finds_in_log("Ada gave way to the queue.")
        await Person(tv.page).sees("Bo gives way to the queue in 2 rounds.")
