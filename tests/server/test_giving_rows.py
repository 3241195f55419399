"""A lost player's chips and seasons go to their new self, on every node."""

from tests.server.test_downloading import download
from tests.support.waiting import eventually


async def test_someone_who_is_only_in_past_nights_gives_them_all_once(nodes, guest, host, friend):
    await host.do("change_table", settings={"pause_seconds": 0})
    for amount in (1000, 2000):
        if amount == 2000:
            await host.do("new_season")
        nodes[0].deck.stack("AS 9H KD 9C")
        await friend.ready(amount)
        if amount == 2000:
            await friend.do("leave_seat")
        await host.do("end_night")
    await friend.close()
    new = await guest(nodes[1], "Friend again")
    await new.do("join", table=host.table.id)

    async def seasons():
        tables = [await new.do("get_season", season=number) for number in (1, 2)]
        return [(row.player.id, row.net, row.wins) for table in tables for row in table.rows]

    assert await seasons() == [(friend.id, 1500, 1), (friend.id, 3000, 1)]
    await eventually(lambda: [each.id for each in host.audience.watchers], [host.id, new.id])
    for _ in range(2):
        await host.do("give_row", id="once", player=friend.id, to=new.id)
    assert await seasons() == [(new.id, 1500, 1), (new.id, 3000, 1)]
    night = await host.do("get_night", season=1, number=1)
    assert [each.name for each in night.night.winners] == ["Friend again"]
    assert [item["net"] for item in await download(new) if item["kind"] == "night"] == [3000, 1500]
    acts = (await new.do("get_host_log")).acts[:2]
    assert {(act.action, act.player.name) for act in acts} == {
        ("give_row", "Friend"),
        ("got_row", "Friend again"),
    }
    assert await host.reason("give_row", player=friend.id, to=host.id) == "no_such_row"
    assert await new.reason("give_row", player=host.id, to=new.id) == "not_host"
