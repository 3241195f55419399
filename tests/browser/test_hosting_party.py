"""Finding a full table in the lobby, opening one, and looking after its backers."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES
from holecard_protocol.rules import HOUSE_RULES, RuleChoice
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import PARTY, Wire, card_room, play
from tests.browser.person import Person

ALL_OPTIONS = PARTY | {"bet_behind": True}
WORKER_MS = 100_000
"""The odds come from a process of low priority, which a busy machine starves."""


def card_of(guest, name):
    return guest.page.get_by_role("listitem").filter(
        has=guest.page.get_by_role("heading", name=name)
    )


async def test_a_lobby_card_says_only_what_sets_its_table_apart(server, visit, client):
    hana = await client("Hana", features=FEATURES)
    for name, rules in {
        "Plain": {},
        "Stingy": {"blackjack_pays": "6:5"},
        "Friday": ALL_OPTIONS,
    }.items():
        await hana.request(cmd.CreateTable, name=name, rules=rules, settings={"listed": True})
    guest = await visit(server.url, SMALL_PHONE)
    for name, line in {
        "Casino": "Dealt from a shoe, dealer stands on soft 17, no surrender",
        "Party": "Side bets, up to three seats each, everyone decides at once",
        "Plain": "Online rules",
        "Friday": "Party rules · Spectators can bet behind",
        "Stingy": "Online rules · Blackjack pays 6:5 · House edge 1.89%",
    }.items():
        rules = card_of(guest, name).locator(".table-card-rules")
        await expect(rules).to_have_text(line, timeout=WORKER_MS)
    await expect(guest.page.get_by_text("watching")).to_have_count(0)
    await check_accessible(guest.page)

    await guest.press("Sit down: Party")
    await expect(guest.seat).to_be_attached()
    await expect(guest.page).to_have_url(f"{server.url}/t/PARTY1")


async def test_extra_seats_leave_room_in_the_lobby_and_a_full_room_offers_a_bet_behind(open_page):
    async with card_room(open_page, rules=ALL_OPTIONS, seats=2, listed=True) as room:
        ann = await room.seat("Ann", 2)
        guest = Person(await open_page(room.server.url))
        card = card_of(guest, room.host.table.name)
        await expect(card).to_contain_text("1 seat gives way to a newcomer")
        await card.get_by_role("button", name="Sit down").click()
        await ann.wait_for(lambda table: table.seats[1] and ann.seat_indexes == [0])

        late = Person(await open_page(room.server.url))
        card = card_of(late, room.host.table.name)
        await expect(card.get_by_role("button", name="Join the queue")).to_be_visible()
        await expect(card.get_by_role("link", name="Bet behind")).to_be_visible()


async def test_the_form_opens_a_party_and_changes_its_options_while_it_runs(server, visit, client):
    hana = await visit(server.url, SMALL_PHONE)
    await hana.press("Host a room")
    await hana.choose("Rules", "Party")
    await hana.field("While people queue, a seat changes hands").select_option("Every 5 rounds")
    await expect(hana.dialog.locator(".edge-meter")).to_contain_text(
        "On side bets: Perfect Pairs 6.11%, 21+3 4.62%.", timeout=WORKER_MS
    )
    await check_accessible(hana.page)
    await hana.press("Open the room")
    ben = await client("Ben", await hana.field("Room link").input_value(), features=FEATURES)
    await hana.dismiss()
    assert ben.table.rules == RuleChoice(bet_behind=True).resolve(HOUSE_RULES["party"])
    assert ben.table.settings.rotate_rounds == 5

    await hana.press("Menu", "Host controls", "Rules and settings")
    await expect(hana.dialog.get_by_role("radio", name="Party")).to_be_checked()
    await hana.dialog.get_by_text("Every rule").click()
    await hana.field("Side bets").select_option("21+3")
    await hana.field("Players decide").select_option("One after another")
    await hana.sees("2 changes to the preset")
    await hana.field("While people queue, a seat changes hands").select_option(index=0)
    await hana.press("Save changes")
    await ben.wait_for(lambda table: table.rules.side_bets == ("21+3",))
    assert (ben.table.rules.turns, ben.table.settings.rotate_rounds) == ("in_order", 0)

    await hana.press("Menu", "Host controls", "Rules and settings")
    await hana.choose("Rules", "Online")
    await hana.press("Save changes")
    await ben.wait_for(lambda table: table.rules == HOUSE_RULES["online"])


async def test_saving_a_setting_keeps_the_bets_whatever_the_order_of_the_side_bets(open_page):
    async with card_room(open_page, rules={"side_bets": ["21+3", "perfect_pairs"]}) as room:
        ann = await room.seat("Ann")
        await ann.bet(10_00, side_bets={"21+3": 5_00})
        host = Person((await room.open(room.host)).page)
        await host.press("Host", "Rules and settings")
        await host.choose("Pace", "Quick")
        await host.press("Save changes")
        await ann.wait_for(lambda table: table.settings.turn_seconds == 10)
        assert ann.seat.side_bets == {"21+3": 5_00}


async def test_a_player_is_listed_once_and_the_host_looks_after_a_backers_chips(open_page):
    async with card_room(open_page, rules=ALL_OPTIONS, seats=3, rotate_rounds=3) as room:
        ann, bo = await room.seat("Ann"), await room.guest("Bo")
        await ann.sit(1)
        await room.guest("Cy")
        await bo.bet_behind(20_00, seat=0)
        host = Person((await room.open(room.host)).page)
        await host.open_tab("People")
        seated = host.page.get_by_role("list", name="At the table").get_by_role("listitem")
        await expect(seated).to_contain_text(["Ann 2 seats"])
        await expect(seated).to_have_count(1)
        await host.press("Manage Cy")
        await host.sees("Keep them out of the chat")
        await expect(host.field("Chips to give")).to_have_count(0)
        await host.dismiss()
        await host.press("Manage Bo")
        await host.submit("Chips to give", "200")
        await host.is_told("Bo gets $200.")

        await host.press("Menu", "Ledger", "Give chips to Bo")
        await host.submit("Chips to give", "50")
        row = host.page.get_by_role("row", name="Bo 0 rounds · betting behind")
        await expect(row.get_by_role("cell").nth(1)).to_have_text("$1,250")
        await expect(host.page.get_by_role("row", name="Ann")).to_have_count(1)
        await check_accessible(host.page)

        await room.deal("TS TH 9H KD KC 9C", ann)
        await host.press("Take back from Bo")
        await host.submit("Chips to take back", "250")
        await host.sees("has a bet in play")
        await play(ann, "stand", "stand")
        await host.submit("Chips to take back", "250")
        cells = host.page.get_by_role("row", name="Bo 1 round · no seat").get_by_role("cell")
        await expect(cells).to_contain_text(["$1,000", "$1,020", "+$20"])


async def test_people_says_who_gives_way_to_the_queue_next(open_page):
    async with card_room(open_page, seats=1, rotate_rounds=3) as room:
        await room.seat("Ann")
        fan = Person((await room.open()).page)
        await fan.open_tab("People")
        await fan.press("Join the queue")
        await expect(fan.page.get_by_role("list", name="At the table")).to_contain_text(
            "Gives way in 3 rounds"
        )


async def test_a_crowds_ledger_is_read_again_only_when_asked(open_page):
    async with card_room(open_page) as room:
        ann, wire = await room.seat("Ann"), Wire()
        for number in range(21):
            await room.guest(f"Fan {number}")
        fan = Person((await room.open(wire=wire)).page)
        await fan.press("Menu", "Ledger")
        cells = fan.page.get_by_role("row", name="Ann").get_by_role("cell")
        await expect(cells).to_have_text(["$1,000", "$1,000", "$0"])
        await room.deal("AS 9H KD 9C", ann)
        await fan.press("Show the latest")
        await expect(cells).to_have_text(["$1,000", "$1,015", "+$15"])
        assert len(wire.commands("get_ledger")) == 2
