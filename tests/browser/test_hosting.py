"""Each of a host's powers, used through the page."""

import pytest_asyncio
from playwright.async_api import expect

from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES
from holecard_protocol.rules import PRESETS, RuleChoice
from holecard_protocol.settings import Settings
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.support.waiting import eventually


@pytest_asyncio.fixture(loop_scope="session")
async def hana(server, visit):
    host = await visit(server.url)
    await host.activate(host.page.get_by_role("button", name="Pick a name"))
    await host.rename("Hana")
    await host.press("Host a room")
    return host


async def open_the_room(host):
    await host.press("Open the room")
    link = await host.field("Room link").input_value()
    await host.dismiss()
    return link


async def test_the_form_starts_from_the_servers_presets_and_sends_only_what_changed(hana, client):
    ben = await client("Ben", await open_the_room(hana))
    assert (ben.table.rules, ben.table.settings) == (
        PRESETS["online"],
        Settings(stand_in="limited"),
    )

    await ben.sit()
    await ben.bet(10_00)
    await hana.press("Host", "Rules and settings")
    await hana.choose("Pace", "No timer")
    await hana.press("Save changes")
    await ben.wait_for(lambda table: table.settings.turn_seconds == 0)
    assert (ben.table.settings.bet_seconds, ben.seat.bet) == (600, 10_00)

    await hana.press("Host", "Rules and settings")
    await hana.choose("Rules", "Casino")
    await hana.press("Save changes")
    await ben.wait_for(lambda table: table.rules == PRESETS["casino"])
    await hana.finds_in_log("Hana changed the room\u2019s settings", "Hana changed the rules")


async def test_every_rule_and_setting_can_be_chosen_and_the_help_follows(hana, client):
    await hana.page.get_by_text("Every rule").click()
    await hana.page.get_by_text("Exact clocks").click()
    for label, option in {
        "Blackjack pays": "6 to 5",
        "Decks": "2 decks",
        "Shuffle": "Once 50% is dealt",
        "On a soft 17 the dealer": "Stands",
        "Dealer checks for blackjack": "Only at the end",
        "Insurance": "Not offered",
        "Double on": "10 or 11",
        "Splitting": "Up to 2 hands",
        "Splitting tens": "Same rank only",
        "Side bets": "Perfect Pairs",
        "Seats for each player": "Up to 2 seats",
        "Players decide": "All at once",
        "Betting behind": "Spectators may back a seat",
        "While people queue, a seat changes hands": "Every round",
        "Seats": "4",
        "Bots": "1",
        "While you are away, a guest may": "Not stand in for you",
    }.items():
        await hana.field(label).select_option(label=option)
    for switch in await hana.page.get_by_role("switch").all():
        await switch.click()
    for label, text in {
        "Password": "sesame",
        "Starting chips": "2,500",
        "Minimum bet": "$5",
        "Maximum bet": "200.00",
        "Seconds to bet": "31",
        "Seconds a turn": "32",
        "Seconds between rounds": "0",
    }.items():
        await hana.type(label, text)
    await hana.press("Open the room")
    await hana.sees("Choose early surrender, or none.")
    await expect(hana.field("Surrender")).to_be_focused()
    await check_accessible(hana.page)
    await hana.field("Surrender").select_option(label="Early: before the check")

    link = await open_the_room(hana)
    table = (await client("Ben", link, password="sesame", features=FEATURES)).table
    chosen = RuleChoice(
        decks=2,
        penetration=0.5,
        dealer_hits_soft_17=False,
        blackjack_pays="6:5",
        peek=False,
        double_on="10-11",
        double_after_split=False,
        max_hands=2,
        split_tens="same_rank",
        resplit_aces=True,
        hit_split_aces=True,
        surrender="early",
        insurance="none",
        min_bet=5_00,
        max_bet=200_00,
        side_bets=["perfect_pairs"],
        seats_per_player=2,
        bet_behind=True,
        turns="at_once",
    )
    assert chosen.model_fields_set == set(RuleChoice.model_fields) - {"preset"}
    assert table.rules == chosen.resolve()
    assert table.settings.model_dump() == {
        "seats": 4,
        "listed": True,
        "protected": True,
        "starting_stack": 2500_00,
        "rebuy": False,
        "bet_seconds": 31,
        "turn_seconds": 32,
        "pause_seconds": 0,
        "coach": False,
        "stand_in": "none",
        "rotate_rounds": 1,
    }
    assert [seat.bot for seat in table.seats if seat].count(True) == 1

    await hana.page.keyboard.press("?")
    for words in [
        "pays 6 to 5: $10 wins $12",
        "stands on every 17",
        "total 10 or 11, but not after a split.",
        "up to 2 hands. Ten-value cards must be of the same rank.",
        "Split aces play on like any hand, and may not be split again.",
        "2 decks, shuffled once 50% is dealt.",
        "32 seconds a turn",
        "$2,500 each. There are no rebuys.",
    ]:
        await expect(hana.dialog).to_contain_text(words)


async def test_the_host_pauses_locks_and_adds_and_removes_bots(hana, client):
    ben = await client("Ben", await open_the_room(hana))
    await hana.press("Host")
    for button, done, logged in [
        ("Pause", lambda table: table.paused, "paused the game"),
        ("Resume", lambda table: not table.paused, "resumed the game"),
        ("Lock", lambda table: table.hosting.locked, "locked the room"),
        ("Unlock", lambda table: not table.hosting.locked, "unlocked the room"),
        ("Add a bot", lambda table: table.seats.count(None) == 5, "added a bot"),
        ("Remove a bot", lambda table: table.seats.count(None) == 6, "removed Cobalt"),
    ]:
        await hana.press(button)
        await ben.wait_for(done)
        await hana.finds_in_log(f"Hana {logged}")


async def test_the_host_gives_chips_mutes_removes_bans_and_hands_over(hana, visit):
    ben = await visit(await open_the_room(hana), SMALL_PHONE)
    await ben.press("Take a seat", "Pick a name")
    await ben.rename("Ben")
    await hana.open_tab("People")

    await hana.press("Manage Ben")
    await hana.submit("Chips to give", "250")
    await ben.sees("Hana gave Ben $250")
    await expect(ben.seat).to_contain_text("$1,250")

    await hana.press("Manage Ben", "Mute")
    await expect(ben.field("Message")).to_be_disabled()
    await hana.press("Unmute")
    await expect(ben.field("Message")).to_be_enabled()

    await hana.press("Remove")
    await ben.sees("The host removed you")
    await check_accessible(ben.page)
    await ben.press("Go back in", "Take a seat")
    await expect(ben.seat).to_contain_text("$1,250")

    await hana.press("Manage Ben", "Ban")
    await hana.sees("Ban this person?")
    await hana.press("Ban")
    await ben.sees("You are banned")
    await hana.press("Unban Ben")
    await hana.finds_in_log("Hana lifted the ban on Ben")
    await ben.page.reload()

    await hana.press("Manage Ben", "Make host", "Hand over")
    await expect(hana.button("Host")).to_have_count(0)
    await expect(hana.button("Manage")).to_have_count(0)
    await ben.press("Menu", "Host controls")
    await expect(ben.button("Pause")).to_be_visible()


async def test_the_form_keeps_what_was_typed(hana):
    await hana.type("Room name", "Friday night")
    await hana.page.mouse.click(5, 5)
    await expect(hana.field("Room name")).to_be_visible()
    await hana.dismiss()
    await hana.press("Host a room")
    await expect(hana.field("Room name")).to_have_value("Friday night")


async def test_the_host_waits_for_nobody_and_can_act_while_the_room_closes(server, hana, client):
    link = await open_the_room(hana)
    ben, cy = await client("Ben", link), await client("Cy", link)
    await ben.sit()
    await cy.sit()
    await hana.open_tab("People")
    await hana.press("Manage Cy", "Sit them out")
    await cy.wait_for(lambda _: cy.seat.sitting_out)

    server.deck.stack("TS 6H 9D TC")
    await ben.bet(10_00)
    await ben.deal()
    await hana.press("Host")
    await hana.dialog.get_by_role("button", name="Deal now").click()
    await ben.wait_for(lambda _: ben.turn)

    await hana.press("Host", "Close the room")
    await hana.sees("for good?")
    await hana.press("Close the room")
    await expect(hana.page.locator("dialog")).to_have_count(0)
    await hana.press("Host")
    await hana.sees("It closes after this round")
    await ben.act("stand")
    server.clock.advance_to(ben.table.deadline)
    await hana.sees("The room has closed")


async def test_the_host_shuffles_a_shoe_now(server, hana, client):
    await hana.choose("Rules", "Casino")
    ben = await client("Ben", await open_the_room(hana))
    await ben.sit()
    await hana.press("Menu", "Sit out")
    server.deck.stack("AS 9H KD 9C")
    await ben.bet(10_00)
    await ben.deal()
    await ben.wait_for(lambda table: table.phase == "settled")
    await hana.press("Host", "Shuffle now")
    await hana.finds_in_log("Hana called for a new shoe")
    assert (await ben.request(cmd.GetRound, round=1)).record.shoe.seed


async def test_the_host_takes_a_gift_back_from_someone_who_has_left(hana, client):
    ben = await client("Ben", await open_the_room(hana))
    await ben.sit()
    await hana.open_tab("People")
    await hana.press("Manage Ben")
    await hana.submit("Chips to give", "250")
    await ben.wait_for(lambda _: ben.seat.stack == 1250_00)
    await ben.request(cmd.LeaveSeat)
    await hana.press("Menu", "Ledger", "Take back from Ben")
    await hana.submit("Chips to take back", "251")
    await hana.sees("You can take back $250 at most")
    await hana.submit("Chips to take back", "250")
    cells = hana.page.get_by_role("row", name="Ben").get_by_role("cell")
    await expect(cells).to_have_text(["$1,000", "$1,000", "$0"])


async def test_a_locked_room_says_so_and_opens_once_unlocked(server, visit, room):
    host, path = await room()
    await host.request(cmd.LockTable)
    late = await visit(server.url + path)
    await late.sees("This room is locked")
    await check_accessible(late.page)
    await host.request(cmd.LockTable, locked=False)
    await late.press("Try again")
    await late.sees("You are watching")


async def test_an_open_ledger_follows_the_game(server, visit, room):
    host, path = await room()
    guest = await visit(server.url + path)
    await guest.press("Menu", "Ledger")
    await guest.sees("No chips are out")
    server.deck.stack("AS 9H KD 9C")
    await host.sit()
    await host.bet(10_00)
    await host.deal()
    cells = guest.page.get_by_role("row", name="Hana").get_by_role("cell")
    await expect(cells).to_have_text(["$1,000", "$1,015", "+$15"])


async def test_a_screen_that_shows_the_table_is_listed_among_the_people(server, room, visit):
    _, path = await room()
    await visit(f"{server.url}{path}?tv")
    ana = await visit(server.url + path)
    await ana.open_tab("People")
    await ana.sees("Showing the TV view · 1")


async def test_a_limited_stand_in_is_offered_only_what_they_may_do(server, room, visit):
    host, path = await room(settings={"stand_in": "limited"})
    ana = await visit(server.url + path)
    await ana.press("Take a seat")
    await host.wait_for(lambda table: any(table.seats))
    await host.request(cmd.Leave)

    async def is_host():
        server.clock.advance(10)
        return await ana.button("Host").count() > 0

    await eventually(is_host)
    await ana.press("Host")
    await expect(ana.button("Close the room")).to_be_disabled()
    await expect(ana.button("Pause")).to_be_enabled()
    await ana.press("Rules and settings")
    await ana.choose("Pace", "Quick")
    for label in ["Starting chips", "Ask for a password", "Allow rebuys"]:
        await expect(ana.field(label)).to_be_hidden()
    await ana.press("Save changes")
    await ana.is_told("Saved")
    await ana.open_tab("People")
    await ana.press("Manage")
    await ana.sees("Change your name")
    await expect(ana.field("Chips to give")).to_have_count(0)
