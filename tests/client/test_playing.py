import asyncio
import time

import pytest

from holecard_client import Refusal, apply_update
from holecard_protocol import commands as cmd
from tests.support.waiting import eventually


async def start_round(server, client, cards):
    server.deck.stack(cards)
    await client.bet(1000)
    await client.deal()


async def test_a_split_and_a_double_keep_the_view_equal_to_the_servers(server, host, guest):
    watcher = await guest(f"{server.url}/t/{host.table.id}")
    await start_round(server, host, "8S 6H 8D TC 3C TH KD 9S")
    for action in ("split", "double", "stand"):
        assert await host.next_decision() == "turn"
        await host.act(action)
        assert host.table == await watcher.join(host.table.id)
    assert await host.next_decision() == "bet"
    assert host.seat.stack == 103_000


async def test_insurance_against_a_blackjack_breaks_even(server, host):
    await start_round(server, host, "TS AH 9D KC")
    assert await host.next_decision() == "offer"
    await host.answer_offer(insurance=host.offer.insurance_max)
    assert await host.next_decision() == "bet"
    assert host.seat.stack == 100_000


async def test_applying_an_update_changes_nothing_that_was_passed_in(server, host):
    before, stream = host.table, host.messages()
    copy = before.model_copy(deep=True)
    await start_round(server, host, "8S 6H 8D TC")
    table = before
    while table.seq < host.table.seq:
        if (message := await anext(stream)).type == "update":
            table = apply_update(table, message)
    assert (before, table) == (copy, host.table)


async def test_a_bets_entropy_goes_into_the_shuffle(server, host, relay, guest):
    ada = await guest(f"{relay.address}/t/{host.table.id}", token=host.token)
    await start_round(server, ada, "AS 6H KD TC")
    await ada.next_decision()
    [record] = (await ada.request(cmd.GetHistory)).rounds
    assert record.shoe.entropy == relay.sent("bet")[0]["entropy"]


async def test_a_refusal_has_a_code_and_advice(host):
    with pytest.raises(Refusal, match=r"\$500") as refused:
        await host.bet(60_000)
    assert refused.value.code == "invalid_bet"


async def test_a_bad_field_is_refused_before_it_is_sent(relay, guest):
    client = await guest(relay.address)
    with pytest.raises(Refusal, match=r"rules\.decks") as refused:
        await client.request(cmd.CreateTable, rules={"decks": 9})
    assert refused.value.code == "bad_message"
    assert not relay.sent("create_table")


async def test_there_is_no_hand_or_move_out_of_turn(host):
    with pytest.raises(Refusal, match="No hand"):
        _ = host.hand
    with pytest.raises(Refusal, match="No hand"):
        await host.act("hit")


async def test_a_spectator_is_not_left_waiting_for_a_decision(server, host, guest):
    watcher = await guest(f"{server.url}/t/{host.table.id}")
    with pytest.raises(Refusal, match="Take a seat"):
        await watcher.next_decision()


async def test_one_in_the_queue_waits_for_a_seat(server, host, guest):
    await host.request(cmd.ChangeTable, settings={"seats": 1})
    bo = await guest(f"{server.url}/t/{host.table.id}")
    await bo.request(cmd.JoinQueue)
    decision = asyncio.create_task(bo.next_decision())
    await host.request(cmd.LeaveSeat)
    assert await decision == "bet"
    assert bo.seat_index == 0


async def test_chat_and_audience_follow_the_room(server, host, guest):
    await host.request(cmd.Say, text="Welcome")
    bo = await guest(f"{server.url}/t/{host.table.id}", name="Bo")
    await bo.request(cmd.Say, text="Hello 👋")
    await host.wait_for(lambda _: len(host.chat) == 2 and host.audience.watchers == [bo.me])
    await bo.wait_for(lambda _: len(bo.chat) == 2)
    assert [line.text for line in bo.chat] == ["Welcome", "Hello 👋"]
    assert host.chat == bo.chat


async def test_hosting_keeps_the_view_equal_to_the_servers(server, host, guest):
    bo = await guest(f"{server.url}/t/{host.table.id}")
    await bo.sit()
    stream, table = bo.messages(), bo.table
    for command, fields in [
        (cmd.Pause, {}),
        (cmd.GrantChips, {"player": bo.me.id, "amount": 500}),
        (cmd.MutePlayer, {"player": bo.me.id}),
        (cmd.LockTable, {}),
        (cmd.SitOut, {}),
        (cmd.ComeBack, {}),
        (cmd.SetName, {"name": "Ada L."}),
        (cmd.ChangeTable, {"name": "Late", "rules": {"decks": 2}, "settings": {"seats": 4}}),
        (cmd.AddBot, {}),
        (cmd.HandOver, {"player": bo.me.id}),
    ]:
        await host.request(command, **fields)
    latest = await host.join(host.table.id)
    while table.seq < latest.seq:  # By events alone: snapshots would hide a fault.
        if (message := await anext(stream)).type == "update":
            table = apply_update(table, message)
    assert table == latest
    assert (table.host, table.rules.decks, host.me.name) == (bo.me.id, 2, "Ada L.")


async def test_odds_come_back_as_a_model(host):
    odds = await host.request(cmd.GetOdds, rules={"decks": 1})
    assert odds.rules.decks == 1
    assert {row.kind for row in odds.chart} == {"hard", "soft", "pair"}


async def test_a_transfer_link_carries_the_player(host, guest):
    phone = await guest((await host.request(cmd.CreateTransferCode)).link)
    assert phone.me == host.me


async def test_leaving_forgets_the_table(host):
    await host.request(cmd.Leave)
    assert not host.joined
    with pytest.raises(Refusal) as refused:
        await host.sit()
    assert refused.value.code == "not_joined"


async def test_the_clock_is_the_servers(relay, guest):
    relay.rewrite = lambda message: [message | {"now": 1000}]
    started = time.monotonic()
    client = await guest(relay.address)
    assert 1000 <= client.now() <= 1001 + (time.monotonic() - started) * 1000


async def test_a_waiting_seat_knows_its_actions_until_its_turn(server, host, guest):
    bo = await guest(f"{server.url}/t/{host.table.id}")
    await bo.sit()
    server.deck.stack("TS 8H 9H KD 8C 9C")
    for player in (host, bo):
        await player.bet(1000)
    for player in (host, bo):
        await player.deal()
    assert "split" in bo.seat.waiting_actions
    assert bo.table == await bo.join(bo.table.id)
    await host.wait_for(lambda _: host.turn)
    await host.act("stand")
    assert host.table.seats[1].waiting_actions == []
    assert host.table == await host.join(host.table.id)


async def test_a_rename_on_another_device_is_followed(host, guest):
    phone = await guest(token=host.token)
    news = phone.messages()
    await host.request(cmd.SetName, name="Augusta")
    assert (await anext(news)).type == "profile_changed"
    await eventually(lambda: phone.me.name, "Augusta")


async def test_a_closed_room_opens_for_review(host):
    room = host.table.id
    await host.request(cmd.CloseTable)
    with pytest.raises(Refusal) as refusal:
        await host.join(room)
    assert (refusal.value.code, refusal.value.reason) == ("no_such_table", "table_closed")
    assert (await host.join(room, review=True)).hosting.closed_at
    assert [row.player.name for row in (await host.request(cmd.GetLedger)).rows] == ["Ada"]
    assert (await host.request(cmd.GetHostLog)).acts[0].action == "close"
    assert [(each.id, each.closed) for each in (await host.request(cmd.GetRooms)).rooms] == [
        (room, True)
    ]
