"""Entering a tournament, being carried through it, and watching it."""

import asyncio

import pytest

from holecard.table.signals import OperatorCloses
from holecard_client import Refusal, connect
from holecard_protocol import commands as cmd
from tests.client.programs import run_module
from tests.client.relay import error
from tests.support.clock import ManualClock
from tests.support.served import served

FEATURES = ["tournaments", "at_once"]
UNHURRIED = {"pause_seconds": 0, "bet_seconds": 600, "turn_seconds": 600}


@pytest.fixture
async def ada(guest):
    return await guest(name="Ada", features=FEATURES)


async def create(organiser, *, rounds=2, final_rounds=2, **settings):
    plan = {"rounds": rounds, "final_rounds": final_rounds, "settings": UNHURRIED | settings}
    return (await organiser.request(cmd.CreateTournament, **plan)).tournament


async def wait_for_entrants(organiser, code, count):
    async for news in organiser.watch_tournament(code):
        if news.entrants == count:
            return


async def start(organiser, code, entrants):
    await wait_for_entrants(organiser, code, entrants)
    await organiser.request(cmd.StartTournament, tournament=code)


async def decide(client, decision):
    if decision == "bet":
        await client.bet(client.table.rules.min_bet)
        await client.deal()
    else:
        await (client.act("stand") if decision == "turn" else client.answer_offer())


async def play(client, *code, before_betting=None, **options):
    """Returns the stage and the round of each bet."""
    bets = []
    async for decision in client.play_tournament(*code, **options):
        if decision == "bet":
            bets.append((client.table.tournament.stage, client.table.round))
            if before_betting:
                await before_betting()
        await decide(client, decision)
    return bets


EVERY_ROUND = [("qualifying", 1), ("qualifying", 2), ("final", 1), ("final", 2)]


async def test_entrants_are_carried_from_their_tables_to_the_final_where_they_bet_in_turn(
    ada, guest
):
    code = await create(ada, seats=2)
    players = [await guest(features=FEATURES) for _ in range(3)]
    *bets, _ = await asyncio.gather(*(play(each, code) for each in players), start(ada, code, 3))
    assert bets == [EVERY_ROUND] * 3
    for player in players:
        news = player.tournament
        assert (news.stage, news.me.finalist, player.table.id) == ("over", True, news.final_table)


async def test_someone_who_is_out_waits_for_the_end(server, ada, guest):
    code = await create(ada, starting_stack=100)
    bob = await guest(features=FEATURES)
    server.deck.stack("TS TH 7D 9C")
    bets, _ = await asyncio.gather(play(bob, code), start(ada, code, 1))
    assert (bets, bob.tournament.stage, bob.tournament.me.out) == (EVERY_ROUND[:1], "over", True)


async def test_a_link_gives_the_code_and_keeps_the_password(server, ada, guest):
    code = await create(ada, final_rounds=0, password="sesame")
    bob = await guest(f"{server.url}/t/{code.lower()}", password="sesame", features=FEATURES)
    assert (bob.joined, bob.tournament.id, bob.tournament.me) == (False, code, None)
    bets, _ = await asyncio.gather(play(bob), start(ada, code, 1))
    assert bets == EVERY_ROUND[:2]


async def test_a_program_that_names_no_feature_is_told_why_it_cannot_play(server, ada, guest):
    code = await create(ada)
    with pytest.raises(Refusal, match="a tournament's code"):
        await guest(f"{server.url}/t/{code}")
    with pytest.raises(Refusal, match="at_once, tournaments"):
        await play(await guest(), code)


async def test_without_a_link_a_code_is_needed(ada):
    with pytest.raises(ValueError, match="code"):
        await play(ada)


async def test_play_goes_on_though_the_link_is_cut_before_every_bet(ada, guest, proxy):
    async def cut():
        proxy.cut()

    code = await create(ada)
    bob = await guest(f"http://127.0.0.1:{proxy.port}", features=FEATURES)
    playing = play(bob, code, before_betting=cut), play(ada, code)
    *bets, _ = await asyncio.gather(*playing, start(ada, code, 2))
    assert bets == [EVERY_ROUND] * 2


async def test_a_new_process_takes_over_when_entry_has_closed(ada, guest):
    code = await create(ada, final_rounds=0)
    await ada.request(cmd.EnterTournament, tournament=code)
    await start(ada, code, 1)
    async for decision in ada.play_tournament(code):
        if ada.table.round == 2:
            break
        await decide(ada, decision)
    assert await play(await guest(token=ada.token, features=FEATURES), code) == EVERY_ROUND[1:2]

    with pytest.raises(Refusal) as refused:
        await play(await guest(features=FEATURES), code)
    assert refused.value.code == "too_late"


async def test_reading_a_page_does_not_end_the_watch_that_play_needs(ada, guest):
    code = await create(ada)
    bob = await guest(features=FEATURES)
    reading = play(
        bob, code, before_betting=lambda: bob.request(cmd.GetTournament, tournament=code)
    )
    *bets, _ = await asyncio.gather(reading, play(ada, code), start(ada, code, 2))
    assert bets == [EVERY_ROUND] * 2


async def test_an_entrant_who_is_removed_is_told(ada, guest):
    code = await create(ada)
    bob = await guest(features=FEATURES)
    playing = asyncio.create_task(play(bob, code))
    await wait_for_entrants(ada, code, 1)
    await ada.request(cmd.RemoveEntrant, tournament=code, player=bob.me.id)
    with pytest.raises(Refusal, match="no longer in this tournament"):
        await playing


async def test_the_standings_are_watched_to_the_end_beside_play(ada, guest):
    async def watch():
        return [news async for news in bob.watch_tournament(code, rows=5)]

    code = await create(ada, final_rounds=0)
    bob = await guest(name="Bob", features=FEATURES)
    seen, *_ = await asyncio.gather(watch(), play(bob, code), start(ada, code, 1))
    assert (seen[0].stage, seen[-1].stage) == ("open", "over")
    assert [(row.player.name, row.rounds) for row in seen[-1].standings] == [("Bob", 2)]


async def test_following_another_tournament_ends_the_first_loop(ada):
    first = ada.watch_tournament(await create(ada))
    await anext(first)
    await wait_for_entrants(ada, await create(ada), 0)
    with pytest.raises(RuntimeError, match="one tournament at a time"):
        await anext(first)


async def test_the_loops_own_commands_wait_out_a_rate_limit(ada, guest, relay):
    def refuse_once(message):
        if message["type"] != "tournament" or len(relay.sent("get_tournament")) > 1:
            return [message]
        return [error(message["reply_to"], "rate_limited") | {"retry_after": 1}]

    code = await create(ada)
    relay.rewrite = refuse_once
    await wait_for_entrants(await guest(relay.address), code, 0)
    assert len(relay.sent("get_tournament")) == 2


async def test_a_table_that_is_over_has_no_next_decision_and_its_history_verifies(server, ada):
    code = await create(ada)
    await ada.request(cmd.EnterBots, tournament=code)
    await asyncio.gather(play(ada, code), start(ada, code, 2))
    with pytest.raises(Refusal, match="its last round"):
        await ada.next_decision()

    final = await run_module("holecard", "history", f"{server.url}/t/{ada.table.id}")
    whole = await run_module("holecard", "history", f"{server.url}/t/{code}")
    assert whole.stdout.splitlines()[2:] == final.stdout.splitlines()
    verified = await run_module("holecard", "verify", "-", input=whole.stdout)
    assert verified.stdout == "4 rounds: 4 verified.\n"


async def test_an_entrant_who_was_marked_absent_is_brought_back():
    async with served(clock=ManualClock()) as server, connect(server.url, features=FEATURES) as bob:
        code = await create(bob, rounds=4, final_rounds=0)
        await bob.request(cmd.EnterTournament, tournament=code)
        await start(bob, code, 1)
        await bob.join((await bob.request(cmd.GetTournament, tournament=code)).my_table)
        server.deck.stack("TS 9H KD 9C")
        server.clock.advance(601)
        await bob.wait_for(lambda _: bob.turn)
        server.clock.advance(601)
        await bob.wait_for(lambda table: table.round == 2 and bob.seat.sitting_out)

        assert await anext(bob.play_tournament(code)) == "bet"
        assert not bob.seat.sitting_out


async def test_an_entrant_whose_table_is_closed_by_the_operator_waits_for_the_end(server, ada):
    async def close(table):
        async with server.node.tables.hold(table) as live:
            await live.writer.run(OperatorCloses())

    code = await create(ada, final_rounds=0)
    await ada.request(cmd.EnterTournament, tournament=code)
    await start(ada, code, 1)
    async for _ in ada.play_tournament(code):
        server.call(close(ada.table.id))
        with pytest.raises(Refusal, match="closed"):
            await ada.wait_for(lambda _: None)
    assert ada.tournament.stage == "over"
