"""Tournaments and seasons over real sockets and stores."""

import asyncio
from unittest.mock import patch

import pytest

from holecard_protocol.features import FEATURES
from tests.support.clock import ManualClock
from tests.support.server import serving
from tests.support.waiting import eventually

FAST = {"pause_seconds": 0}
BLACKJACKS = "AS AH 9H KD KS 9C"


@pytest.fixture
def keen(guest):
    return lambda server, name=None, **more: guest(server, name, features=list(FEATURES), **more)


async def create(organiser, **fields):
    return (await organiser.do("create_tournament", **{"settings": FAST, **fields})).tournament


async def told(player, condition):
    """The latest `tournament` message, once it meets the condition."""
    await player.until(lambda: condition(player.received("tournament")[-1]))
    return player.received("tournament")[-1]


async def go_to_my_table(player, stage):
    seen = await told(player, lambda seen: seen.stage == stage and seen.my_table)
    await player.do("join", table=seen.my_table)


async def test_a_whole_tournament_over_two_nodes(nodes, keen):
    org, ann, bob = await keen(nodes[0]), await keen(nodes[1], "Ann"), await keen(nodes[0], "Bob")
    code = await create(org, rounds=1, final_rounds=1, settings={**FAST, "password": "pw"})
    assert await ann.reason("join", table=code) == "is_a_tournament"
    assert await ann.refused("enter_tournament", tournament=code) == "wrong_password"
    for player in (ann, bob):
        for _ in range(2):
            await player.do("enter_tournament", id="once", tournament=code.lower(), password="pw")
        await player.do("get_tournament", tournament=code, watch=True)
    await org.do("start_tournament", tournament=code)

    nodes[0].deck.stack(BLACKJACKS, BLACKJACKS)
    for stage, bets in {"qualifying": {ann: 100, bob: 200}, "final": {bob: 100, ann: 400}}.items():
        for player, amount in bets.items():
            await go_to_my_table(player, stage)
            await player.ready(amount)
    seen = await told(bob, lambda seen: seen.stage == "over")
    assert [(row.player.name, row.stack) for row in seen.standings] == [
        ("Ann", 100_600),
        ("Bob", 100_150),
    ]
    assert (await ann.do("get_profile")).bankroll == 100_000

    results = await org.do("get_tournament_results", tournament=code)
    assert (results.leaders[0].qualifying, results.leaders[0].final) == (
        [100_000, 100_150],
        [100_000, 100_600],
    )
    assert results.csv.count("\n") == 3
    await org.do("join", table=seen.tables[0])
    assert (await org.do("get_history")).rounds[0].shoe.seed

    again = [(await org.do("repeat_tournament", tournament=code)).tournament for _ in range(2)]
    assert again == [(await told(ann, lambda seen: seen.next)).next] * 2
    seen = await ann.do("get_tournament", tournament=again[0])
    assert (seen.stage, seen.entrants, seen.me.stack) == ("open", 2, 100_000)
    rooms = await ann.do("get_rooms")
    assert (rooms.rooms, [(each.id, each.stage) for each in rooms.tournaments]) == (
        [],
        [(code, "over")],
    )


async def test_a_client_without_the_features_can_neither_enter_nor_join(server, guest, keen):
    org, old = await keen(server), await guest(server, features=["at_once"])
    code = await create(org)
    assert await old.refused("enter_tournament", tournament=code) == "unsupported_table"
    await org.do("enter_bots", tournament=code)
    await org.do("start_tournament", tournament=code)
    (table,) = (await old.do("get_tournament", tournament=code)).tables
    assert await old.refused("join", table=table) == "unsupported_table"
    assert await org.refused("get_tournament_results", tournament=code) == "illegal_action"
    assert (await org.do("get_tournament_invite", tournament=code)).link.endswith(f"/t/{code}")
    for wrong in ("UAAAAA", table, "U{}:AA"):
        assert await old.reason("get_tournament", tournament=wrong) == "no_such_tournament"


async def test_creating_twice_with_one_id_makes_one(server, keen):
    org = await keen(server)
    assert await create(org, id="once") == await create(org, id="once") != await create(org)


async def test_after_a_restart_it_ends_though_nobody_comes_back(store_url, keen):
    clock = ManualClock()
    with serving(store_url, clock=clock) as server:
        org = await keen(server)
        code = await create(org, rounds=2, final_rounds=1)
        await org.do("enter_tournament", tournament=code)
        await org.do("enter_bots", tournament=code, count=8)
        await org.do("start_tournament", tournament=code)
    with serving(store_url, clock=clock) as server:
        visitor = await keen(server)
        while (await visitor.ask("join", table=f"{code}FINAL")).type == "error":
            clock.advance(2)
        assert sum(map(bool, visitor.table.seats)) == 7


async def test_a_room_keeps_its_nights_by_season(server, guest):
    ann = await guest(server, "Ann")
    await ann.host(pause_seconds=0)
    await ann.do("sit")
    for night in range(15):
        server.deck.stack("AS 9H KD 9C")
        await ann.ready()
        await ann.do("end_night")
        if night == 13:
            await ann.do("new_season")
    first, second = await ann.do("get_season", season=1), await ann.do("get_season")
    assert [night.number for night in first.nights] == [*range(14, 0, -1)]
    assert (first.latest, first.rows[0].net, second.rows[0].wins) == (2, 14 * 1500, 1)
    assert (await ann.do("get_night", season=1, number=3)).night == first.nights[-3]
    assert await ann.reason("get_night", season=2, number=2) == "no_such_night"
    assert await ann.reason("get_season", season=3) == "no_such_season"
    assert ann.seat.stack == 100_000


async def test_commands_that_wait_together_share_a_commit_and_each_gets_its_own_answer(
    server, keen
):
    org, *party = [await keen(server) for _ in range(5)]
    twin = await keen(server, again=party[0])
    code = await create(org)
    await party[1].do("enter_tournament", tournament=code)
    live = server.call(server.node.tournaments.get(code))
    writer, commit_of = live.writer, live.replica.commit_of

    server.call(writer._writing.acquire())
    asking = asyncio.gather(
        *(each.ask("enter_tournament", id="in", tournament=code) for each in (twin, *party))
    )
    await eventually(lambda: len(writer._waiting), 5)
    with patch.object(live.replica, "commit_of", side_effect=commit_of) as commits:
        server.call(_release(writer._writing))
        answers = [getattr(reply, "code", "ok") for reply in await asking]

    assert answers == ["ok", "ok", "already_entered", "ok", "ok"]
    assert commits.call_count == 1
    assert (await org.do("get_tournament", tournament=code)).entrants == 4


async def _release(lock):
    lock.release()
