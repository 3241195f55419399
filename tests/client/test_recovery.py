"""Lost links, lost messages and resending."""

import asyncio
import socket

import pytest

from holecard_client import Disconnected, OutcomeUnknown, Refusal, connect
from holecard_protocol import commands as cmd
from tests.client.relay import error
from tests.support.proxy import Proxy
from tests.support.server import serving


@pytest.fixture
async def over_proxy(host, proxy, guest):
    """Connects Ada again, through the proxy."""
    link = f"127.0.0.1:{proxy.port}/t/{host.table.id}"
    return lambda **options: guest(link, **{"token": host.token, **options})


@pytest.fixture
async def over_relay(host, relay, guest):
    link = f"{relay.address}/t/{host.table.id}"
    return lambda **options: guest(link, token=host.token, **options)


def grant(client):
    return client.request(cmd.GrantChips, player=client.me.id, amount=500)


async def first(stream, type):
    return await anext(message async for message in stream if message.type == type)


async def test_a_hand_goes_on_after_a_cut(server, proxy, over_proxy):
    ada = await over_proxy()
    server.deck.stack("5S 9H 6D TC 4C")
    await ada.bet(1000)
    await ada.deal()
    proxy.cut()
    await ada.act("hit")
    assert ada.hand.cards == ["5S", "6D", "4C"]


async def test_a_command_whose_reply_was_lost_takes_effect_once(host, proxy, over_proxy):
    ada = await over_proxy()
    proxy.drop_replies()
    granting = asyncio.create_task(grant(ada))
    await host.wait_for(lambda _: host.seat.stack == 100_500)
    proxy.heal()
    proxy.cut()
    await granting
    assert ada.seat.stack == 100_500


async def test_a_silent_link_is_noticed_and_replaced(host, proxy, over_proxy):
    ada = await over_proxy(ping_every=0.05, silence=2)
    proxy.go_silent()
    proxy.heal()
    await host.bet(700)
    assert await ada.wait_for(lambda table: table.seats[0].bet) == 700


async def test_a_spectator_rejoins_with_the_password(host, proxy, over_proxy):
    await host.request(cmd.ChangeTable, settings={"password": "sesame"})
    bo = await over_proxy(token=None, password="sesame")
    me, stream = bo.me, bo.messages()
    proxy.cut()
    assert (await first(stream, "snapshot")).reason == "join"
    assert bo.me == me


async def test_a_watched_lobby_is_watched_again(host, proxy, over_proxy):
    ada = await over_proxy()
    await ada.request(cmd.ListTables, watch=True)
    stream = ada.messages()
    proxy.cut()
    await ada.request(cmd.Ping)
    room = await host.request(cmd.CreateTable, settings={"listed": True})
    async with asyncio.timeout(30):
        while room.table not in [row.id for row in (await first(stream, "tables")).tables]:
            pass


async def test_a_room_that_closed_meanwhile_detaches(host, proxy, over_proxy):
    ada = await over_proxy()
    stream = ada.messages()
    proxy.go_silent()
    await host.request(cmd.CloseTable)
    proxy.heal()
    proxy.cut()
    assert (await first(stream, "detached")).reason == "closed"
    assert not ada.joined


async def test_a_gap_in_the_sequence_is_repaired(host, relay, over_relay):
    ada = await over_relay(ping_every=600)
    lost = ada.table.seq + 1
    relay.rewrite = lambda message: [] if message.get("seq") == lost else [message]
    await host.bet(700)
    await grant(host)
    await ada.wait_for(lambda table: table.seq == host.table.seq)
    assert ada.table == host.table


async def test_a_lost_last_update_is_found_by_a_ping(host, relay, over_relay):
    ada = await over_relay(ping_every=0.05)
    relay.rewrite = lambda message: [] if message["type"] == "update" else [message]
    await host.bet(700)
    assert await ada.wait_for(lambda table: table.seats[0].bet) == 700


async def test_a_repeated_update_and_an_unknown_message_are_passed_over(server, relay, over_relay):
    ada = await over_relay()
    relay.rewrite = lambda message: [{"type": "jackpot"}, message, message]
    server.deck.stack("5S 9H 6D TC")
    await ada.bet(1000)
    await ada.deal()
    assert ada.hand.cards == ["5S", "6D"]
    assert len(relay.sent("hello")) == 1


async def test_unavailable_is_resent_under_the_same_id(relay, over_relay):
    ada = await over_relay()

    def first_ok_becomes_unavailable(message):
        if message["type"] == "ok" and len(relay.sent("grant_chips")) == 1:
            return [error(message["reply_to"], "unavailable")]
        return [message]

    relay.rewrite = first_ok_becomes_unavailable
    await grant(ada)
    original, resent = relay.sent("grant_chips")
    assert resent == original
    assert ada.seat.stack == 100_500


async def test_a_rate_limit_refuses_a_command_but_not_its_resend(relay, over_relay):
    ada = await over_relay()
    codes = iter(["rate_limited", "unavailable", "rate_limited"])
    relay.refuse = lambda command: command["type"] == "grant_chips" and next(codes, None)
    with pytest.raises(Refusal) as refused:
        await grant(ada)
    assert refused.value.code == "rate_limited"
    await grant(ada)
    assert ada.seat.stack == 100_500


async def test_a_resend_that_finds_no_table_leaves_the_first_copy_in_doubt(relay, over_relay):
    ada = await over_relay()
    codes = iter(["unavailable", "not_joined"])
    relay.refuse = lambda command: command["type"] == "grant_chips" and next(codes, None)
    with pytest.raises(OutcomeUnknown):
        await grant(ada)


async def test_resending_stops_when_patience_runs_out(relay, over_relay):
    ada = await over_relay(patience=2)
    relay.refuse = lambda command: "unavailable"
    with pytest.raises(OutcomeUnknown):
        await grant(ada)


async def test_nothing_is_resent_after_the_machine_slept(relay, over_relay, monkeypatch):
    ada = await over_relay()

    class Laptop:
        def time():
            return 3600 if relay.sent("grant_chips") else 0

    monkeypatch.setattr("holecard_client.session.time", Laptop)
    relay.refuse = lambda command: "unavailable"
    with pytest.raises(OutcomeUnknown):
        await grant(ada)
    assert len(relay.sent("grant_chips")) == 1


async def test_a_command_that_never_left_is_known_not_to_have_run(proxy, over_proxy, until):
    ada = await over_proxy(patience=2)
    proxy.go_silent()
    proxy.cut()
    await until(lambda: not ada.online)
    with pytest.raises(Disconnected):
        await grant(ada)


async def test_a_seat_survives_a_restart_of_the_server(store_url, guest):
    with serving(store_url) as old:
        ada = await guest(old.url)
        await ada.join((await ada.request(cmd.CreateTable)).table)
        await ada.sit(3)
    betting = asyncio.create_task(ada.bet(700))
    with serving(store_url, port=old.port):
        await betting
        assert ada.table.seats[3].bet == 700


async def test_a_server_that_forgot_the_player_ends_the_client(guest):
    with serving() as old:
        stream = (await guest(old.url)).messages()
    with serving(port=old.port), pytest.raises(Disconnected) as failure:
        await anext(stream)
    assert failure.value.__cause__.code == "unknown_token"


async def test_an_unreadable_message_ends_the_client(relay, over_relay):
    ada = await over_relay()
    relay.rewrite = lambda message: [{"type": "update"}]
    with pytest.raises(OutcomeUnknown, match="cannot read"):
        await grant(ada)


async def test_the_first_connection_gets_one_try():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(Disconnected, match="Cannot connect"):
            async with connect(f"127.0.0.1:{not_listening.getsockname()[1]}"):
                pass


async def test_a_transfer_survives_the_loss_of_its_welcome(host, relay, guest):
    def lose_the_welcome(message):
        relay.rewrite = lambda message: [message]
        front.cut()
        return []

    code = (await host.request(cmd.CreateTransferCode)).code
    relay.rewrite = lose_the_welcome
    async with Proxy(relay.port) as front:
        phone = await guest(f"127.0.0.1:{front.port}/#transfer={code}")
    assert phone.me == host.me
    assert len(relay.sent("hello")) == 2
