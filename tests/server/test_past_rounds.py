import asyncio
from dataclasses import replace

from tests.support.server import QUICK, serving

UNTOLD = {"offers_opened", "turn_started", "deadline_changed"}


async def test_a_past_round_has_the_events_that_the_table_sent_at_the_time(server, guest):
    ann, fan = await guest(server), await guest(server)
    table = await ann.host(pause_seconds=0)
    await ann.do("sit", seat=4)
    server.deck.stack("8S AH 8D 6C 3S KD TD")
    await ann.ready()
    await ann.do("answer_offer", round=1, insurance=ann.table.offers[0].insurance_max)
    for action in ("split", "double", "stand"):
        await ann.act(action)
    sent = [event for update in ann.received("update") for event in update.events]
    kinds = [event.type for event in sent]
    live = sent[kinds.index("round_started") : kinds.index("round_ended") + 1]

    assert await fan.refused("get_round", table=table, round=1) == "not_joined"
    await fan.do("join", table=table)
    past = await fan.do("get_round", round=1)
    assert past.events == [event for event in live if event.type not in UNTOLD]
    assert [past.record] == (await fan.do("get_history")).rounds


async def test_a_round_that_is_dropped_in_play_or_to_come_is_refused(guest):
    with serving(tuning=replace(QUICK, history_rounds=1)) as server:
        ann = await guest(server)
        await ann.host(pause_seconds=0)
        await ann.do("sit")
        server.deck.stack("AS 9H KD 7C", "AS 9H KD 7C", "2S 9H 3D QC")
        for _ in range(3):
            await ann.ready()
        assert (await ann.do("get_round", round=2)).record.round == 2
        for round in (0, 1, 3, 4, 2**53 - 1):
            assert await ann.refused("get_round", round=round) == "no_such_round"


async def test_advice_that_is_asked_for_just_before_the_move_is_still_given(nodes, guest):
    ann = await guest(nodes[0])
    await ann.host(pause_seconds=0)
    await ann.do("sit")
    for _ in range(10):
        nodes[0].deck.stack("TS 9H KD 9C")
        await ann.ready()
        turn = await ann.my_turn()
        advice, _ = await asyncio.gather(
            ann.do("get_advice", turn=turn), ann.do("act", turn=turn, action="stand")
        )
        assert advice.best == "stand"
