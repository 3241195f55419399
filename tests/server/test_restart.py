from tests.support.clock import ManualClock
from tests.support.process import ServerProcess
from tests.support.server import serving


async def hit_and_keep_the_turn(player):
    """The shoe is real, so this plays until a hit leaves a decision. Returns that command."""
    while True:
        round = player.table.round
        await player.ready(100)
        if player.table.offers:
            await player.do("answer_offer", round=round)
        if player.table.turn:
            hit = {"id": f"hit {round}", "turn": player.table.turn.turn, "action": "hit"}
            await player.do("act", **hit)
            if player.table.turn:
                return hit


async def test_after_kill_9_the_same_hand_goes_on(store_url, guest):
    with ServerProcess("--store", store_url, "--no-limits") as server:
        ann = await guest(server)
        table = await ann.host(pause_seconds=0, turn_seconds=600)
        await ann.do("sit")
        hit = await hit_and_keep_the_turn(ann)
        server.kill()
        server.start()

        back = await guest(server, again=ann)
        await back.do("join", table=table)
        await back.do("act", **hit)
        deadline = {"deadline": back.table.deadline}
        turns = [turn.model_copy(update=deadline) for turn in ann.table.turns]
        full_clock = {"seq": ann.table.seq + 1, "turns": turns, **deadline}
        assert back.table == ann.table.model_copy(update=full_clock)
        await back.act("stand")
        record = (await back.do("get_history")).rounds[0]
        assert (record.round, record.seats[0].actions) == (ann.table.round, ["hit", "stand"])


async def test_a_minutes_outage_leaves_card_and_wager_with_a_full_clock(store_url, guest):
    clock = ManualClock()
    with serving(store_url, clock=clock) as server:
        ann = await guest(server)
        await ann.sit_at("ONLINE1")
        server.deck.stack("2S 9H 3D 9C 4S")
        await ann.ready()
        await ann.act("hit")
        await ann.close()
    clock.advance(60)

    with serving(store_url, clock=clock) as server:
        back = await guest(server, again=ann)
        await back.do("join", table="ONLINE1")
        await back.until(lambda: back.table.deadline == clock.now() + 20_000)
        assert (back.seat, back.table.turn) == (ann.seat, ann.table.turn)
