import asyncio
import json
import subprocess
from dataclasses import replace

import pytest

from tests.support.process import COMMAND
from tests.support.server import QUICK, serving


async def play_rounds(player, count):
    for _ in range(count):
        round = player.table.round
        await player.do("bet", round=round, amount=100, entropy=f"{round:032x}")
        await player.do("deal", round=round)
        while player.table.round == round:
            if player.table.offers:
                await player.do("answer_offer", round=round, insurance=50)
            else:
                actions = player.table.turn.actions
                await player.act(next(a for a in ("split", "double", "stand") if a in actions))


async def all_rounds(player):
    page = await player.do("get_history", limit=7)
    rounds = page.rounds
    while page.before:
        page = await player.do("get_history", limit=7, before=page.before)
        rounds = rounds + page.rounds
    return rounds


@pytest.mark.parametrize("rules", [{}, {"preset": "casino", "decks": 1}], ids=["online", "casino"])
async def test_every_round_of_a_real_shoe_is_stored_and_verifies(server, guest, rules):
    ann = await guest(server)
    await ann.host(rules, pause_seconds=0)
    await ann.do("sit")
    await play_rounds(ann, 30)
    await ann.do("change_table", rules={"decks": 2})

    rounds = await all_rounds(ann)
    assert [record.round for record in rounds] == list(range(30, 0, -1))
    assert sum(record.seats[0].net for record in rounds) == ann.seat.stack - 100_000
    lines = "".join(record.model_dump_json() + "\n" for record in rounds)
    verify = subprocess.run(  # noqa: ASYNC221
        [*COMMAND, "verify", "-", "--json"], input=lines, capture_output=True, text=True
    )
    assert [json.loads(line)["status"] for line in verify.stdout.splitlines()] == ["verified"] * 30


async def test_history_is_capped(guest):
    with serving(tuning=replace(QUICK, history_rounds=3)) as server:
        ann = await guest(server)
        await ann.host(pause_seconds=0)
        await ann.do("sit")
        await play_rounds(ann, 5)
        assert [record.round for record in await all_rounds(ann)] == [5, 4, 3]


async def test_a_spectator_who_asks_for_everything_in_mid_hand_learns_no_secret(
    server, guest, caplog
):
    caplog.set_level("DEBUG", "holecard")
    ann, fan = await guest(server), await guest(server)
    table = await ann.host({"preset": "casino"}, pause_seconds=0, password="hunter2", listed=True)
    await ann.do("sit")
    server.deck.stack("AS 9H KD 7C", "2S 9H 3D QC")
    await ann.ready()
    await ann.ready()

    await fan.do("join", table=table, password="hunter2")
    for read in ("get_history", "get_ledger", "get_invite", "list_tables", "get_profile", "ping"):
        await fan.do(read)
    await fan.do("get_round", round=1)
    assert await fan.refused("get_round", round=2) == "no_such_round"
    assert await fan.refused("get_advice", turn=ann.table.turn.turn) == "not_seated"
    seen = "".join(fan.frames) + caplog.text

    await ann.do("close_table")
    await ann.act("stand")
    (retired,) = ann.events("shoe_retired")
    for secret in ('"QC"', retired.seed, ann.welcome.token.partition(".")[2], "hunter2"):
        assert secret not in seen


async def test_the_coach_advises_only_the_player_to_act_and_a_host_may_forbid_it(nodes, guest):
    ann, bob = await guest(nodes[0]), await guest(nodes[1])
    table = await ann.host()
    await ann.do("sit")
    await bob.sit_at(table)
    nodes[0].deck.stack("6S TH TD TS 9C 9S")
    await ann.ready()
    await bob.ready()
    turn = await ann.my_turn()

    advice = await ann.do("get_advice", turn=turn)
    assert (advice.best, round(advice.values["hit"], 6)) == ("surrender", -0.534676)
    assert await bob.refused("get_advice", turn=turn) == "not_your_turn"
    assert await ann.refused("get_advice", turn=turn + 1) == "stale"
    assert not bob.received("advice")
    await ann.do("change_table", settings={"coach": False})
    assert await ann.refused("get_advice", turn=turn) == "forbidden"


async def test_working_out_odds_holds_up_no_move(guest):
    with serving() as server:
        ann = await guest(server)
        await ann.sit_at("ONLINE1")
        asked = ann.do("get_odds", rules={"decks": 8})
        odds, _ = await asyncio.gather(asked, ann.do("bet", round=1, amount=100))
        assert abs(odds.house_edge_percent - 0.5609) < 0.005
        assert [m.type for m in ann.messages if m.type in ("ok", "odds")] == ["ok", "ok", "odds"]
