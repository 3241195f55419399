import contextlib

import pytest

from holecard.table.timeouts import next_due
from tests.support.clock import ManualClock
from tests.support.server import serving
from tests.support.waiting import eventually


async def let_time_pass(server, player, condition):
    """Only as far as a bot's next move, so that a slow machine times no bot out."""
    clock = server.clock

    async def step():
        await player.do("ping")
        with clock.lock:
            soonest = min((timer.when for timer in clock.timers), default=0)
        if soonest - clock.now() < 5000:
            clock.advance_to(soonest)
        return bool(condition())

    await eventually(step)


def moves_of(player):
    return [(event.action, event.auto) for event in player.events("action_taken")]


async def test_a_bot_plays_basic_strategy_at_a_human_pace(server, guest):
    fan = await guest(server)
    server.deck.stack("8S 6H 8D TC 3C TH KD 9S")
    await fan.host(bots=1)
    assert fan.table.seats[0].bot
    await let_time_pass(server, fan, lambda: fan.events("round_ended"))
    assert moves_of(fan) == [("split", False), ("double", False), ("stand", False)]
    assert fan.events("round_started")[0].entropy == ""
    moves = [u.at for u in fan.received("update") if u.events[0].type == "action_taken"]
    assert moves[1] - moves[0] >= 700


@pytest.mark.parametrize(
    ("rules", "move"), [({"preset": "online"}, "surrender"), ({"preset": "casino"}, "hit")]
)
async def test_a_bot_follows_the_tables_own_rules(guest, rules, move):
    with serving(clock=ManualClock()) as server:
        fan = await guest(server)
        server.deck.stack("TS KH 6D 9C KS")
        await fan.host(rules, bots=1)
        await let_time_pass(server, fan, lambda: fan.events("round_ended"))
        assert moves_of(fan) == [(move, False)]


async def test_bots_never_insure_and_surrender_early_where_it_pays(guest):
    with serving(clock=ManualClock()) as server:
        fan = await guest(server)
        server.deck.stack("TS TH AH 4D KD KC")
        await fan.host({"surrender": "early"}, bots=2)
        await let_time_pass(server, fan, lambda: fan.events("round_ended"))
        answers = [(e.insurance, e.surrender, e.auto) for e in fan.events("offer_answered")]
        assert answers == [(0, True, False), (0, False, False)]


@pytest.mark.parametrize(("rebuy", "event"), [(True, "chips_added"), (False, "seat_left")])
async def test_a_bot_without_chips_rebuys_or_leaves(guest, rebuy, event):
    with serving(clock=ManualClock()) as server:
        fan = await guest(server)
        server.deck.stack("TS KH 9D AC")
        await fan.host(bots=1, starting_stack=100, rebuy=rebuy, pause_seconds=0)
        await let_time_pass(server, fan, lambda: fan.events(event))
        assert bool(fan.table.seats[0]) == rebuy


async def test_bots_rest_while_nobody_is_there(guest):
    with serving(clock=ManualClock()) as server:
        fan = await guest(server)
        table = await fan.host(bots=3)
        await fan.do("leave")

        async def timers_and_due():
            async with server.node.tables.hold(table) as live:
                live.check()
                return [timer.when for timer in server.clock.timers], next_due(live.state)

        timers, due = server.call(timers_and_due())
        assert min(timers) == due > server.clock.now() + 24 * 3600_000


async def test_two_nodes_play_one_bot_once_and_it_survives_their_restart(redis_url, guest):
    clock = ManualClock()
    with contextlib.ExitStack() as stack:
        first = stack.enter_context(serving(redis_url, clock=clock))
        second = stack.enter_context(serving(redis_url, clock=clock, deck=first.deck))
        fan, other = await guest(first), await guest(second)
        first.deck.stack("2S 6H 3D TC 2C 4S 9D 5C")
        table = await fan.host(bots=1)
        await other.do("join", table=table)
        await let_time_pass(first, fan, lambda: fan.events("action_taken"))
        for player in (fan, other):
            await player.close()

    with serving(redis_url, clock=clock, deck=first.deck) as third:
        back = await guest(third, again=fan)
        await back.do("join", table=table)
        await let_time_pass(third, back, lambda: back.table.phase == "settled")
        (record,) = (await back.do("get_history")).rounds
        assert record.seats[0].actions == ["hit", "hit", "hit", "stand"]
