from dataclasses import replace

from holecard.node.lobby.listing import PAGE_SIZE
from holecard.node.storage import indexes
from holecard.node.storage.keys import TableKeys
from tests.support.clock import ManualClock
from tests.support.server import QUICK, serving
from tests.support.waiting import eventually


def latest_rows(player):
    return {row.id: row for row in player.received("tables")[-1].tables}


async def test_the_lobby_has_a_table_for_each_preset_and_only_listed_rooms(server, guest):
    ann = await guest(server)
    await ann.host()
    listed = await ann.host({"preset": "casino", "min_bet": 500}, listed=True, password="x")
    rows = (await ann.do("list_tables")).tables
    assert [row.id for row in rows] == ["ONLINE1", "CASINO1", listed]
    assert (rows[2].house, rows[2].protected, rows[2].rules.min_bet) == (False, True, 500)


async def test_the_lobby_is_paged(server, guest):
    ann = await guest(server)
    for _ in range(PAGE_SIZE):
        await ann.do("create_table", settings={"listed": True})
    first = await ann.do("list_tables")
    second = await ann.do("list_tables", cursor=first.cursor)
    assert (len(first.tables), len(second.tables), second.cursor) == (PAGE_SIZE, 2, None)
    assert len({row.id for row in first.tables + second.tables}) == PAGE_SIZE + 2


async def test_a_watched_page_follows_seats_audience_and_odds_on_another_node(nodes, guest):
    browser, ann, fan = await guest(nodes[0]), await guest(nodes[1]), await guest(nodes[1])
    await browser.do("list_tables", watch=True)
    await ann.sit_at("CASINO1")
    await fan.do("join", table="CASINO1")

    def is_current():
        row = latest_rows(browser)["CASINO1"]
        return (row.seated, row.audience) == (1, 1) and row.house_edge_percent

    assert abs(await browser.until(is_current) - 0.4029) < 0.005


async def test_more_house_tables_open_as_they_fill_up_to_the_cap(guest):
    with serving(tuning=replace(QUICK, house_tables=2)) as server:
        found = []
        for _ in range(14):
            player = await guest(server)
            found.append((await player.do("find_table")).table)
            await player.sit_at(found[-1])
        assert found == ["ONLINE1"] * 7 + ["ONLINE2"] * 7

        late = await guest(server)
        await late.do("join", table=(await late.do("find_table")).table)
        assert await late.refused("sit") == "table_full"
        assert len((await late.do("list_tables")).tables) == 3


async def test_a_spare_house_table_leaves_the_lobby_when_unused_and_returns_when_needed(guest):
    with serving(clock=ManualClock()) as server:
        players = [await guest(server) for _ in range(7)]

        async def fill():
            for player in players:
                await player.sit_at("ONLINE1")
            assert (await (await guest(server)).do("find_table")).table == "ONLINE2"

        async def spare_has_gone():
            return len((await players[0].do("list_tables")).tables) == 2

        await fill()
        await players[0].do("leave_seat")
        server.clock.advance(600)
        await eventually(spare_has_gone)
        await players[0].until(lambda: not any(players[0].table.seats))
        await fill()


async def test_a_room_is_erased_ninety_days_after_its_last_use(server, guest):
    ann = await guest(server)
    table = await ann.host()
    await ann.do("sit")
    server.deck.stack("AS 9H KD 7C")
    await ann.ready()
    await ann.do("say", text="bye")
    await ann.do("leave_seat")
    await ann.do("leave")
    server.clock.advance(90 * 24 * 3600)

    async def is_erased():
        return not any(
            server.call(store.read(TableKeys(table).state, TableKeys(table).holdings(0)))
        )

    store = server.node.services.store
    await eventually(is_erased)
    assert await ann.refused("join", table=table) == "no_such_table"
    for log in (TableKeys(table).history, TableKeys(table).chat):
        assert server.call(store.read_log(log, before=None, limit=1)) == []
    await eventually(lambda: table in server.call(indexes.read_all_tables(store)), False)
