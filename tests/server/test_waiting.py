"""Nobody waits for nothing, and whoever was away is told what happened."""

import asyncio
from dataclasses import replace

import pytest

from tests.support.clock import ManualClock
from tests.support.server import QUICK, serving
from tests.support.waiting import eventually


async def notice_of(player, node, guest):
    back = await guest(node, again=player)
    notice = (await back.do("join", table=player.table.id)).notice
    await back.close()
    return notice


async def let_time_pass_until(player, clock, condition):
    """In steps, because an absence is counted from when a node notices it."""

    async def step():
        clock.advance(10)
        await player.do("ping")
        return bool(condition())

    await eventually(step)


@pytest.mark.parametrize("node_count", [1, 2])
async def test_twenty_who_ask_for_a_table_at_once_all_get_a_seat(nodes, guest, node_count):
    players = [await guest(nodes[number % node_count]) for number in range(20)]
    found = await asyncio.gather(*(player.do("find_table") for player in players))
    await asyncio.gather(*(p.sit_at(f.table) for p, f in zip(players, found, strict=True)))
    assert {reply.table for reply in found} == {"ONLINE1", "ONLINE2", "ONLINE3"}


async def test_a_seat_that_was_found_and_not_taken_is_free_again_after_ten_seconds(server, guest):
    players = [await guest(server) for _ in range(8)]
    for player in players[:7]:
        await player.do("find_table")
    server.clock.advance(10)
    assert (await players[7].do("find_table")).table == "ONLINE1"


async def test_asking_again_keeps_the_seat_that_was_found(server, guest):
    players = [await guest(server) for _ in range(13)]
    found = [(await player.do("find_table")).table for player in players]
    assert [(await player.do("find_table")).table for player in players] == found


async def test_play_now_with_a_hand_still_out_leads_back_to_the_same_seat(server, guest):
    ann, bob = await guest(server), await guest(server)
    await bob.sit_at("ONLINE1")
    await ann.sit_at("ONLINE1")
    server.deck.stack("TS TH 9H 9D 9C 9S")
    await ann.ready()
    await bob.ready()
    await ann.do("leave_seat")
    await ann.do("leave")
    await ann.do("join", table=(await ann.do("find_table")).table)
    await ann.do("come_back")
    await bob.act("stand")
    await ann.act("stand")
    server.clock.advance_to(ann.table.deadline)
    await ann.ready()
    assert (ann.table.round, ann.seat.stack) == (2, 100_000)


async def test_someone_alone_in_a_seat_has_no_audience(server, guest):
    ann = await guest(server)
    await ann.host(listed=True)
    assert ann.audience.count == 1
    await ann.do("sit")
    await ann.until(lambda: ann.audience.count == 0)
    assert ann.audience.watchers == []

    async def audience_in_the_lobby():
        return (await ann.do("list_tables")).tables[-1].audience

    await eventually(audience_in_the_lobby, 0)


async def test_each_notice_waits_for_its_player_on_any_node(nodes, guest, host, friend):
    clock, table = nodes[0].clock, host.table.id

    async def is_told(reason):
        notice = await notice_of(friend, nodes[0], guest)
        assert (notice.reason, notice.seq) == (reason, host.table.seq)

    assert await notice_of(friend, nodes[0], guest) is None
    for power, reason in [("grant_chips", "granted"), ("take_back_chips", "taken_back")]:
        await host.do(power, player=friend.id, amount=100)
        await is_told(reason)
    await host.do("sit_player_out", player=friend.id)
    await is_told("sat_out_by_host")
    await friend.do("bet", round=1, amount=100)
    await host.do("change_table", rules={"decks": 2})
    await is_told("bet_returned")

    nodes[0].deck.stack("TS AH 9D 7C")
    await friend.until(lambda: friend.table.round == 2)
    await friend.ready()
    for phase, reason in [("playing", "timed_out"), ("settled", "sat_out")]:
        clock.advance_to(friend.table.deadline + 1)
        for player in (host, friend):
            await player.until(lambda player=player, phase=phase: player.table.phase == phase)
        await is_told(reason)
    clock.advance(700)
    await host.until(lambda: host.table.phase == "betting" and not any(host.table.seats))
    await is_told("idle")

    async def removing():
        return (await host.ask("remove_player", player=friend.id)).type

    # The clock's jump has outdated the other node's report of who is there, until its next one.
    await eventually(removing, "ok")
    await is_told("removed")
    assert (await host.do("join", table=table)).notice is None


async def test_the_queue_is_told_of_a_seat_and_of_a_place_lost_while_offline(
    nodes, guest, host, friend
):
    await host.do("change_table", settings={"seats": 1})
    gone, patient = await guest(nodes[1]), await guest(nodes[1])
    for player in (gone, patient):
        await player.do("join", table=host.table.id)
        await player.do("join_queue")
    await gone.close()
    await host.until(lambda: host.table.queue[1:])
    await let_time_pass_until(host, nodes[0].clock, lambda: len(host.table.queue) < 2)
    await friend.do("leave_seat")
    await patient.until(lambda: patient.seat)
    assert (await notice_of(gone, nodes[0], guest)).reason == "lost_place"
    assert (await notice_of(patient, nodes[0], guest)).reason == "seated"


async def test_a_broke_seat_holds_nobody_up_and_is_told(nodes, guest, host, friend):
    settings = {"rebuy": False, "turn_seconds": 0, "starting_stack": 200_000}
    await host.do("change_table", settings=settings, rules={"min_bet": 150_000, "max_bet": 150_000})
    await host.do("sit")
    await host.ready(150_000)
    assert len(host.events("round_started")) == 1
    assert (await notice_of(friend, nodes[0], guest)).reason == "no_chips"


async def test_the_host_deals_now_and_changes_the_pace(nodes, host, friend):
    await host.do("change_table", settings={"turn_seconds": 0})
    await host.do("sit")
    nodes[0].deck.stack("TS 9H KD 9C")
    await friend.ready()
    await host.do("deal_now", round=1)
    await friend.my_turn()
    await host.do("change_table", settings={"turn_seconds": 10})
    nodes[0].clock.advance_to(host.table.deadline + 1)
    await friend.until(lambda: friend.table.phase == "settled")


async def test_fewer_seats_reach_clients_once_the_bot_in_the_last_has_played(server, guest):
    ann = await guest(server)
    await ann.host(bots=2, pause_seconds=0)
    await ann.do("remove_player", player=ann.table.seats[0].player.id)
    await ann.do("sit")
    server.deck.stack("TS AH 9H 9D KC 9S")
    await ann.ready()
    server.clock.advance(1)
    await ann.my_turn()
    await ann.do("change_table", settings={"seats": 5})
    await ann.act("stand")
    assert (len(ann.table.seats), ann.received("snapshot")[-1].table) == (5, ann.table)


async def test_the_hosts_screen_keeps_the_role_and_takes_it_back(nodes, guest, host, friend):
    table, clock = host.table.id, nodes[0].clock
    await host.do("change_table", settings={"stand_in": "limited", "seats": 1})
    await host.do("join", table=table, display=True)
    await friend.until(lambda: friend.audience.screens)
    # The loss of this place shows that a roll was called a minute after the host left for the TV.
    gone = await guest(nodes[1])
    await gone.do("join", table=table)
    await gone.do("join_queue")
    await gone.close()
    await friend.until(lambda: friend.table.queue)
    await let_time_pass_until(friend, clock, lambda: not friend.table.queue)
    assert friend.events("host_changed") == []

    await host.do("leave")
    await let_time_pass_until(friend, clock, lambda: friend.table.host == friend.id)
    assert await friend.reason("grant_chips", player=friend.id, amount=100) == "owner_only"
    await friend.do("lock_table")
    await host.do("join", table=table, display=True)
    await host.until(lambda: host.table.host == host.id)
    assert (await host.do("get_host_log")).acts[0].host.id == friend.id


async def test_a_room_handed_to_someone_who_stays_away_can_still_be_closed(nodes, host, friend):
    await friend.close()
    await host.until(lambda: host.audience.away == [friend.id])
    await host.do("hand_over", player=friend.id)
    assert await host.reason("close_table") == "not_host"
    await let_time_pass_until(host, nodes[0].clock, lambda: host.table.host == host.id)
    await host.do("close_table")


async def test_an_idle_seat_is_freed_while_another_players_clock_runs(server, guest):
    ann, ben = await guest(server), await guest(server)
    table = await ann.host(turn_seconds=0)
    await ann.do("sit")
    await ben.sit_at(table)
    await ben.do("sit_out")
    server.clock.advance(300)
    server.deck.stack("TS 9H KD 9C")
    await ann.ready()
    server.clock.advance(301)
    await ann.until(lambda: sum(map(bool, ann.table.seats)) == 1)
    assert ann.table.phase == "playing"


async def test_a_table_that_never_stops_changing_still_frees_an_idle_seat(guest):
    # The sweeper would free the seat too, since a jump of the clock makes a table look abandoned.
    only_when_told = replace(QUICK, check_seconds=3600, poll_seconds=3600)
    with serving(clock=ManualClock(), tuning=only_when_told) as server:
        ann, ben = await guest(server), await guest(server)
        table = await ann.host(turn_seconds=600)
        await ann.do("sit")
        await ben.sit_at(table)
        await ben.do("sit_out")
        server.clock.advance(300)
        server.deck.stack("TS 9H KD 9C")
        await ann.ready()
        server.clock.advance(301)

        async def check():
            async with server.node.tables.hold(table) as live:
                live.check()

        for number in range(5):
            assert sum(map(bool, ann.table.seats)) == 2
            await ann.do("say", text=f"Line {number}")
            server.call(check())
        await ann.until(lambda: sum(map(bool, ann.table.seats)) == 1)
