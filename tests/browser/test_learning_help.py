from tests.browser.felt_room import card_room
from tests.browser.person import Person


async def test_what_the_help_says_of_missed_clocks_is_what_happens(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        felt = await room.open(ann)
        me = Person(felt.page)
        await me.press("How to play")
        await me.sees("Miss two clocks in a row, counting the one for bets, and you sit out")
        await me.sees("until you press Come back.")
        await me.dismiss()

        await room.deal("TS 9H KD 9C", ann)
        await room.run_out_the_clock("playing")
        await felt.expect_phase("betting", round=2)
        await room.deal("AS 9H KD 9C", await room.seat("Ben"))
        await room.run_out_the_clock("betting")
        await felt.expect_phase("betting", round=3)
        await felt.press("Come back")
        await felt.add_chips(25)
        await ann.wait_for(lambda _: ann.seat.bet == 25_00)
