"""The four options over real sockets and stores."""

import asyncio
import json
from dataclasses import replace

import pytest

from holecard.node.storage import history
from holecard_protocol.features import FEATURES
from tests.support.server import QUICK, serving

BEHIND = {"bet_behind": True}
WIN = "TS 9H KD 9C"


@pytest.fixture
def keen(guest):
    return lambda server, **fields: guest(server, features=list(FEATURES), **fields)


async def back(fan, amount=500):
    await fan.do("bet_behind", round=fan.table.round, seat=0, amount=amount)


def backing(fan):
    told = fan.received("backing")
    return told[-1].model_dump(exclude={"type", "table"}, exclude_none=True) if told else None


async def test_party_is_a_house_table_for_those_who_ask_for_it(server, guest, keen):
    ann, old = await keen(server), await guest(server)
    assert (await ann.do("find_table")).table == "ONLINE1"
    assert await old.refused("find_table", kind="party") == "unsupported_table"
    await ann.sit_at((await ann.do("find_table", kind="party")).table)
    await ann.do("sit")
    await ann.do("bet", round=1, seat=1, amount=1000, side_bets={"21+3": 100})
    assert (await ann.do("get_profile")).seated_stack == 100_000
    party = (await ann.do("list_tables")).tables[2]
    assert (party.id, party.kind, party.rules.preset) == ("PARTY1", "party", "online")
    assert (party.seated, party.extra_seats) == (2, 1)
    await ann.do("leave_seat")
    assert (await ann.do("get_profile")).bankroll == 100_000


async def test_a_backer_on_another_node_is_told_privately_and_again_after_a_reload(nodes, keen):
    ann, fan = await keen(nodes[0]), await keen(nodes[1])
    table = await ann.host(BEHIND)
    await ann.do("sit")
    assert (await fan.do("join", table=table)).backing.stack == 100_000
    await back(fan)
    assert backing(fan) == {"stack": 99_500, "round": 1, "seat": 0, "amount": 500}
    tally = await ann.until(lambda: ann.received("backers"))
    assert (tally[-1].seats[0].count, tally[-1].seats[0].total, ann.table.seq) == (1, 500, 1)

    nodes[0].deck.stack(WIN)
    await ann.ready()
    await ann.act("stand")
    await fan.until(lambda: backing(fan).get("net") == 500)
    assert (fan.table.phase, ann.received("backing")) == ("settled", [])
    again = await (await keen(nodes[0], again=fan)).do("join", table=table)
    assert (again.backing.net, again.backing.stack, again.backers.round) == (500, 100_500, 1)


async def test_a_crowd_of_backers_survives_a_restart_in_mid_hand(store_url, keen):
    tuning = replace(QUICK, front_row=2)
    with serving(store_url, tuning=tuning) as server:
        ann, fans = await keen(server), [await keen(server) for _ in range(70)]
        table = await ann.host(BEHIND)
        await ann.do("sit")
        await asyncio.gather(*(fan.do("join", table=table) for fan in fans))
        await asyncio.gather(*map(back, fans))
        server.deck.stack(WIN)
        await ann.ready()
    with serving(store_url, tuning=tuning) as server:
        ann, *fans = [await keen(server, again=each) for each in (ann, *fans)]
        await asyncio.gather(*(each.do("join", table=table) for each in (ann, *fans)))
        await ann.act("stand")
        for fan in fans:
            assert (await fan.until(lambda: backing(fan)))["stack"] == 100_500  # noqa: B023
            assert fan.table.phase == "settled"
        assert sum(row.net for row in (await ann.do("get_ledger")).rows) == 1000 + 70 * 500


async def test_spectators_learn_their_stack_when_the_host_allows_bets_behind(server, keen):
    host, fan = await keen(server), await keen(server)
    assert (await fan.do("join", table=await host.host())).backing is None
    await host.do("change_table", rules=BEHIND)
    assert await fan.until(lambda: backing(fan)) == {"stack": 100_000, "amount": 0}


async def test_a_page_of_history_is_bounded_in_bytes_and_loses_no_round(server, keen, monkeypatch):
    ann = await keen(server)
    await ann.host(BEHIND, pause_seconds=0)
    await ann.do("sit")
    for _ in range(15):
        server.deck.stack("AS 9H KD 7C")
        await ann.ready()
    assert len((await ann.do("get_history")).rounds) == 15
    monkeypatch.setattr(history, "MAX_PAGE_BYTES", 4000)
    pages = [await ann.do("get_history")]
    while pages[-1].before:
        pages.append(await ann.do("get_history", before=pages[-1].before))
    assert len(pages) > 2
    assert [record.round for page in pages for record in page.rounds] == [*range(15, 0, -1)]


async def test_a_round_of_a_preset_is_sent_with_no_key_of_format_2(server, guest):
    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    server.deck.stack("AS 9H KD 7C")
    await ann.ready()
    await ann.do("get_history")
    (record,) = json.loads(next(f for f in ann.frames if '"history"' in f))["rounds"]
    keys = {*record, *record["rules"], *record["seats"][0]} - {"surrender"}
    assert (record["format"], "surrender" in record["seats"][0]) == (1, False)
    assert not keys & {"order", "side_bets", "behind", "turns", "bet_behind", "seats_per_player"}


async def test_at_once_the_coach_and_the_bots_wait_for_nobody(server, keen):
    ann = await keen(server)
    await ann.host({"turns": "at_once"}, bots=2)
    await ann.do("sit")
    server.deck.stack("TS 6S TH 9H KD 5D KH 9C")
    await ann.ready()
    while not ann.table.turns:
        server.clock.advance(1)
        await ann.do("ping")
    _, mine, bots = ann.table.turns
    assert (await ann.do("get_advice", turn=mine.turn)).best == "double"
    assert await ann.refused("get_advice", turn=bots.turn) == "not_your_turn"
    server.clock.advance(4)
    await ann.until(lambda: ann.table.turns == [mine])
    await ann.do("pause")
    await ann.until(lambda: ann.received("snapshot")[-1].reason == "changed")


async def test_the_count_is_of_the_cards_that_everyone_has_seen(server, guest):
    ann = await guest(server)
    await ann.host({"preset": "casino", "insurance": "none"}, pause_seconds=0)
    await ann.do("sit")
    for _ in range(6):
        await ann.ready()
        shown = [e.card for e in ann.events("card_dealt") + ann.events("hole_revealed") if e.card]
        running = sum((card[0] in "23456") - (card[0] in "TJQKA") for card in shown)
        count = await ann.do("get_count")
        assert (count.running, count.unseen) == (running, 312 - len(shown))
        assert ann.table.cards_left == 312 - len(ann.events("card_dealt"))
        if ann.table.turn:
            await ann.act("stand")
    await ann.do("change_table", settings={"coach": False})
    assert await ann.refused("get_count") == "forbidden"
