"""A decision that an outage overlapped gets a full clock: each time, and however short it was."""

import pytest

from holecard.node.services import Tuning
from holecard.node.storage.keys import TableKeys
from holecard.store.redis.keys import DOCUMENT_PREFIX
from tests.support.clock import ManualClock
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer
from tests.support.served import served
from tests.support.waiting import eventually

TURN = 20_000


async def on_her_turn(server, guest):
    ann = await guest(server)
    await ann.host()
    await ann.do("sit")
    server.deck.stack("TS 9H KD 9C")
    await ann.ready()
    return ann


async def rejoin(server, guest, player):
    back = await guest(server, again=player)
    await back.do("join", table=player.table.id)
    return back


async def has_a_full_clock(player, clock):
    await player.until(lambda: player.table.deadline == clock.now() + TURN or not player.table.turn)
    assert player.table.turn, "The clock played the hand"


async def store_is(player, available):
    def is_the_last_word():
        return [status.available for status in player.received("store_status")[-1:]] == [available]

    await player.until(is_the_last_word)


async def test_each_quick_restart_in_one_turn_gives_a_full_clock(store_url, guest):
    clock = ManualClock()
    async with served(store_url, clock=clock) as server:
        ann = await on_her_turn(server, guest)
    for seconds in (14, 1, 20):
        clock.advance(seconds)
        async with served(store_url, clock=clock) as server:
            ann = await rejoin(server, guest, ann)
            assert ann.received("snapshot")[0].table.deadline == clock.now() + TURN
            assert ann.table.turn


async def test_a_restart_gives_the_betting_clock_back_too(store_url, guest):
    clock = ManualClock()
    async with served(store_url, clock=clock) as server:
        ann, bob = await guest(server), await guest(server)
        await ann.sit_at("ONLINE1")
        await bob.sit_at("ONLINE1")
        await ann.ready()
    clock.advance(16)
    async with served(store_url, clock=clock) as server:
        table = (await rejoin(server, guest, bob)).table
        assert (table.phase, table.deadline) == ("betting", clock.now() + 15_000)


@pytest.mark.parametrize(("go", "return_"), [("kill", "start"), ("pause", "resume")])
async def test_redis_away_across_the_deadline_twice_in_one_turn_plays_no_hand(guest, go, return_):
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        async with served(redis.url, clock=ManualClock()) as server:
            ann = await on_her_turn(server, guest)
            for _ in range(2):
                getattr(redis, go)()
                server.clock.advance_to(ann.table.deadline + 1000)
                await store_is(ann, False)
                getattr(redis, return_)()
                await store_is(ann, True)
                await has_a_full_clock(ann, server.clock)
            server.clock.advance_to(ann.table.deadline)
            (action,) = await ann.until(lambda: ann.events("action_taken"))
            assert action.auto


async def test_a_redis_restart_too_quick_for_the_health_check_gives_a_full_clock(guest):
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        async with served(redis.url, clock=ManualClock(), tuning=Tuning(poll_seconds=60)) as server:
            ann = await on_her_turn(server, guest)
            server.clock.advance(14)
            redis.restart()
            await has_a_full_clock(ann, server.clock)


@pytest.mark.parametrize("returns", ["late", "before the deadline", "after the deadline"])
@pytest.mark.parametrize("is_held", [True, False], ids=["watched", "unwatched"])
async def test_the_death_of_the_players_node_just_before_the_deadline_plays_no_hand(
    guest, is_held, returns
):
    with RedisServer() as redis:
        async with Proxy(redis.port) as link, served(redis.url, clock=ManualClock()) as survivor:
            clock, url = survivor.clock, f"redis://127.0.0.1:{link.port}"
            async with served(url, clock=clock) as doomed:
                ann = await on_her_turn(doomed, guest)
                table, deadline = ann.table.id, ann.table.deadline
                attendance = DOCUMENT_PREFIX + TableKeys(table).attendance
                await eventually(lambda: redis.command("EXISTS", attendance), 1)
                if is_held:
                    await (await guest(survivor)).do("join", table=table)
                clock.advance_to(deadline - 500)
                link.go_silent()
                if returns != "before the deadline":
                    clock.advance(1)
                if returns == "late":
                    await eventually(lambda: survivor.node.health.peers, {})
                back = await rejoin(survivor, guest, ann)
                clock.advance_to(deadline + 500)
                await back.until(lambda: back.table.deadline != deadline)
                assert back.table.turn, "The clock played the hand"
                assert back.table.deadline >= deadline - 500 + TURN
                link.cut()


async def test_a_reload_wins_no_new_clock_on_either_node(nodes, guest):
    ann = await on_her_turn(nodes[0], guest)
    deadline = ann.table.deadline
    for node in (*nodes, *nodes):
        await ann.close()
        node.clock.advance(4)
        ann = await rejoin(node, guest, ann)
        assert ann.table.deadline == deadline


async def test_the_clock_of_someone_connected_to_two_nodes_still_runs_out(nodes, guest):
    ann = await on_her_turn(nodes[0], guest)
    twin = await rejoin(nodes[1], guest, ann)
    for device in (ann, twin):
        await device.until(lambda device=device: device.audience.connected_twice)
    nodes[0].clock.advance_to(ann.table.deadline + 100)
    (action,) = await ann.until(lambda: ann.events("action_taken"))
    assert action.auto
