"""Side bets, several seats, deciding at once and betting behind, through the library."""

import asyncio

import pytest

from holecard_client import Refusal
from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES


@pytest.fixture
def room(guest):
    """Ada in seat 0 of a room with these rules, and Bo, who watches."""

    async def room(pause_seconds=600, **rules):
        ada, bo = [await guest(name=name, features=FEATURES) for name in ("Ada", "Bo")]
        settings = {"pause_seconds": pause_seconds, "turn_seconds": 600}
        table = (await ada.request(cmd.CreateTable, rules=rules, settings=settings)).table
        await ada.join(table)
        await ada.sit()
        await bo.join(table)
        return ada, bo

    return room


async def assert_view_is_the_servers(client):
    followed = client.table
    assert followed == await client.join(followed.id)


async def test_a_party_table_is_found_only_with_its_features(guest):
    plain, keen = await guest(), await guest(features=["side_bets", "several_seats", "at_once"])
    table = (await keen.request(cmd.FindTable, kind="party")).table
    assert (await keen.join(table)).rules.turns == "at_once"
    with pytest.raises(Refusal) as refusal:
        await plain.join(table)
    assert refusal.value.code == "unsupported_table"


async def test_side_bets_are_paid_before_the_first_turn(server, room):
    ada, _ = await room(side_bets=["perfect_pairs", "21+3"])
    server.deck.stack("9H TS 9D 8C")
    await ada.bet(1000, side_bets={"perfect_pairs": 100, "21+3": 200})
    await assert_view_is_the_servers(ada)
    await ada.deal()
    results = {kind: (each.result, each.net) for kind, each in ada.seat.side_results.items()}
    assert results == {"perfect_pairs": ("coloured", 1200), "21+3": (None, -200)}
    assert (await ada.next_decision(), ada.seat.stack) == ("turn", 100_000)
    await assert_view_is_the_servers(ada)


async def test_two_seats_answer_and_act_in_turn_from_one_stack(server, room):
    ada, _ = await room(seats_per_player=2, pause_seconds=0)
    await ada.sit(3)
    assert (ada.seat_indexes, ada.seat_index) == ([0, 3], 0)
    server.deck.stack("TS 5H AH 9D 6D 7C TD")
    await ada.bet(1000)
    await ada.bet(2000, seat=3)
    await ada.deal()
    await ada.answer_offer(insurance=1000, seat=3)
    assert (await ada.next_decision(), ada.offer.seat) == ("offer", 0)
    await ada.answer_offer()
    for cards, action in (("TS 9D", "stand"), ("5H 6D", "double")):
        assert (await ada.next_decision(), ada.hand.cards) == ("turn", cards.split())
        await assert_view_is_the_servers(ada)
        await ada.act(action)
    assert await ada.next_decision() == "bet"
    assert [ada.table.seats[seat].stack for seat in ada.seat_indexes] == [104_000] * 2
    await assert_view_is_the_servers(ada)


async def test_a_doubled_answer_does_not_reach_my_next_seat(server, room):
    ada, _ = await room(seats_per_player=2)
    await ada.sit()
    server.deck.stack("TS 5H AH 9D 6D 7C")
    for seat in ada.seat_indexes:
        await ada.bet(1000, seat=seat)
    await ada.deal()
    first, second = await asyncio.gather(
        ada.answer_offer(), ada.answer_offer(), return_exceptions=True
    )
    assert (first, type(second), ada.offer.seat) == (None, Refusal, 1)


async def test_leaving_one_seat_leaves_the_others_turn(server, room):
    ada, _ = await room(seats_per_player=2)
    await ada.sit()
    server.deck.stack("TS 5H 7H 9D 6D TC")
    for seat in ada.seat_indexes:
        await ada.bet(1000, seat=seat)
    await ada.deal()
    await ada.request(cmd.LeaveSeat, seat=0)
    assert (await ada.next_decision(), ada.turn.seat) == ("turn", 1)


async def test_at_once_each_player_has_a_turn_and_a_clock_of_their_own(server, room):
    ada, bo = await room(turns="at_once")
    await bo.sit()
    server.deck.stack("TS 5H 7H 6D 4D TC 3C 2C")
    for player in (ada, bo):
        await player.bet(1000)
    for player in (ada, bo):
        await player.deal()
    assert [await player.next_decision() for player in (ada, bo)] == ["turn", "turn"]
    waiting = ada.turn
    await bo.act("hit")
    await ada.wait_for(lambda table: table.seq == bo.table.seq)
    assert (bo.hand.cards[-1], ada.turn, ada.table.turn) == ("3C", waiting, None)
    assert ada.turn.deadline > ada.now()
    for command in (cmd.Pause, cmd.Resume):
        await ada.request(command)
        await assert_view_is_the_servers(ada)
    await ada.act("stand")
    assert [turn.seat for turn in ada.table.turns] == [1]
    with pytest.raises(Refusal, match="No hand"):
        await ada.act("hit")
    await assert_view_is_the_servers(ada)


async def test_a_backer_follows_a_double_and_is_told_the_result(server, room):
    ada, bo = await room(bet_behind=True)
    assert (ada.backing, bo.backing.stack, bo.backers) == (None, 100_000, [])
    await bo.bet_behind(500, seat=0)
    assert (bo.backing.seat, bo.backing.amount, bo.backing.stack) == (0, 500, 99_500)
    [backed] = await ada.wait_for(lambda _: ada.backers)
    assert (backed.seat, backed.count, backed.total) == (0, 1, 500)
    server.deck.stack("5H 9S 6D TC TH")
    await ada.bet(1000)
    await ada.deal()
    await ada.act("double")
    await bo.wait_for(lambda _: bo.backing.net is not None)
    assert (bo.backing.wager, bo.backing.net, bo.backing.stack) == (1000, 1000, 101_000)


async def test_a_new_connection_learns_the_bets_behind_from_its_snapshot(server, room, guest):
    _, bo = await room(bet_behind=True)
    await bo.bet_behind(500, seat=0)
    phone = await guest(f"{server.url}/t/{bo.table.id}", token=bo.token, features=FEATURES)
    assert (phone.backing, phone.backers[0].total) == (bo.backing, 500)
    await phone.request(cmd.Leave)
    assert (phone.backing, phone.backers) == (None, [])


async def test_the_backers_of_a_past_round_are_not_shown(server, room):
    ada, bo = await room(bet_behind=True, pause_seconds=0)
    await bo.bet_behind(500, seat=0)
    await ada.wait_for(lambda _: ada.backers)
    server.deck.stack("AH 9S KD TC")
    await ada.bet(1000)
    await ada.deal()
    assert (await ada.next_decision(), ada.backers) == ("bet", [])


async def test_my_backing_outlasts_a_snapshot_and_ends_with_a_seat(room):
    ada, bo = await room(bet_behind=True)
    await bo.bet_behind(500, seat=0)
    news = bo.messages()
    await ada.request(cmd.ChangeTable, name="Late")
    await anext(message async for message in news if message.type == "snapshot")
    assert bo.backing.amount == 500
    await bo.sit()
    assert (bo.backing, bo.seat.stack) == (None, 100_000)
    await bo.request(cmd.LeaveSeat)
    assert (await bo.wait_for(lambda _: bo.backing)).stack == 100_000


async def test_my_backing_ends_with_the_rule(room):
    ada, bo = await room(bet_behind=True)
    await ada.request(cmd.ChangeTable, rules={"bet_behind": False})
    assert await bo.wait_for(lambda table: not table.rules.bet_behind and bo.backing is None)


async def test_the_count_and_the_cards_left_follow_the_shoe(room):
    # Not stacked, since the count is worked out from the cards left in the real shoe.
    ada, _ = await room(preset="casino")
    await ada.bet(1000)
    await ada.deal()
    count = await ada.request(cmd.GetCount)
    shown = [card[0] for card in (*ada.seat.hands[0].cards, *ada.table.dealer.cards) if card]
    assert count.running == sum((rank in "23456") - (rank in "TJQKA") for rank in shown)
    assert (count.unseen, ada.table.cards_left) == (312 - len(shown), 308)
    await assert_view_is_the_servers(ada)


async def test_the_view_says_who_gives_way_to_the_queue(room):
    ada, bo = await room()
    await ada.request(cmd.ChangeTable, settings={"seats": 1, "rotate_rounds": 2})
    await bo.request(cmd.JoinQueue)
    assert (bo.table.rotation.player, bo.table.rotation.rounds) == (ada.me.id, 2)
    await assert_view_is_the_servers(bo)
