"""The limits as they ship, on a clock that moves only when a test moves it."""

import asyncio
import contextlib
import hashlib
import threading
from collections import Counter
from dataclasses import replace
from ipaddress import ip_network

import pytest

from holecard.node.requests import passwords
from holecard.web.limits import Addresses, Limits, Rate
from holecard_protocol.errors import CloseCode
from tests.support.clock import ManualClock
from tests.support.raw_client import LOOPBACK, figure
from tests.support.served import served
from tests.support.waiting import PATIENCE, eventually

LIMITS = Limits()
ELSEWHERE = {"X-Forwarded-For": "203.0.113.9"}


def limited(**changes):
    """Tests name other addresses as a proxy would."""
    return served(
        limits=replace(LIMITS, **changes),
        clock=ManualClock(),
        trusted_proxies=[ip_network(LOOPBACK)],
    )


async def results(client, times, type, **fields):
    return Counter([await client.result(type, **fields) for _ in range(times)])


async def test_commands_past_the_burst_are_refused_until_time_passes(clients):
    async with limited() as server:
        client = await clients.guest(server)
        assert await results(client, 62, "ping") == {"ok": 59, "rate_limited": 3}
        server.clock.advance(1)
        assert await results(client, 21, "ping") == {"ok": 20, "rate_limited": 1}


async def test_a_command_that_is_refused_for_its_rate_changes_nothing(clients):
    async with limited(commands=Rate(3, 1)) as server:
        client = await clients.guest(server)
        await client.host()
        assert await client.result("sit") == "rate_limited"
        server.clock.advance(1)
        assert (await client.view())["seats"] == [None] * 7


async def test_unreadable_frames_count_as_commands(clients):
    async with limited(commands=Rate(2, 1)) as server:
        client = await clients.guest(server)
        await client.socket.send("nonsense")
        assert await client.result("ping") == "rate_limited"


async def test_each_connection_has_its_own_commands(clients):
    async with limited(commands=Rate(2, 1)) as server:
        noisy, calm = await clients.guest(server), await clients.guest(server)
        assert await results(noisy, 2, "ping") == {"ok": 1, "rate_limited": 1}
        assert await calm.result("ping") == "ok"


async def test_chat_has_a_limit_that_leaves_play_alone(clients):
    async with limited() as server:
        client = await clients.guest(server)
        await client.host()
        assert await results(client, 7, "say", text="hi") == {"ok": 5, "rate_limited": 2}
        assert await client.result("sit") == "ok"
        server.clock.advance(1)
        assert await results(client, 2, "say", text="hi") == {"ok": 1, "rate_limited": 1}


async def test_lookups_have_a_limit(clients):
    async with limited() as server:
        client = await clients.guest(server)
        await client.host()
        assert await results(client, 41, "get_history") == {"ok": 40, "rate_limited": 1}


async def test_a_connection_that_never_says_hello_is_closed(clients):
    async with limited(hello_seconds=2) as server:
        polite, silent = await clients.guest(server), await clients.connect(server)
        assert await silent.result("ping") == "hello_first"
        assert await silent.close_code() == CloseCode.NO_HELLO
        assert await polite.result("ping") == "ok"


async def test_an_address_has_so_many_connections(clients):
    async with limited(connections_per_address=2) as server:
        first, _ = await clients.guest(server), await clients.guest(server)
        third = await clients.connect(server)
        assert await third.close_code() == CloseCode.TOO_MANY
        assert "Too many connections" in third.socket.close_reason
        await clients.guest(server, ELSEWHERE)

        await first.socket.close()
        await eventually(lambda: figure(server, "connections"), 2)
        await clients.guest(server)


async def test_a_full_node_says_so(clients):
    async with limited(connections=1) as server:
        await clients.guest(server)
        assert await (await clients.connect(server, ELSEWHERE)).close_code() == CloseCode.NODE_FULL
        assert await figure(server, "cut_offs_total", reason="node_full") == 1


async def test_an_address_makes_so_many_guests_but_old_ones_return(clients):
    async with limited(sessions=Rate(1, 60)) as server:
        first, second = await clients.guest(server), await clients.connect(server)
        assert await second.result("hello", protocol=1) == "rate_limited"
        await clients.guest(server, token=first.welcome["token"])
        await clients.guest(server, ELSEWHERE)
        server.clock.advance(60)
        await second.hello()


async def test_an_address_opens_so_many_rooms_whoever_asks(clients):
    async with limited(rooms=Rate(2, 60)) as server:
        first, second = await clients.guest(server), await clients.guest(server)
        assert await results(first, 2, "create_table") == {"ok": 2}
        assert await second.result("create_table") == "rate_limited"
        assert await (await clients.guest(server, ELSEWHERE)).result("create_table") == "ok"


async def test_out_of_guesses_a_right_code_looks_like_a_wrong_one(clients):
    async with limited(guesses=Rate(2, 60)) as server:
        host, guesser = await clients.guest(server), await clients.guest(server)
        code = await host.host()
        wrong = await results(guesser, 3, "join", table="NOSUCH")
        assert wrong == {"no_such_table": 2, "rate_limited": 1}
        assert await guesser.result("join", table=code) == "rate_limited"
        assert await guesser.result("join", table="ONLINE1") == "ok"
        assert await host.result("join", table=code) == "ok"


async def test_wrong_passwords_count_across_connections(clients, quick_hashes):
    async with limited(guesses=Rate(2, 60)) as server:
        code = await (await clients.guest(server)).host(password="right", listed=True)
        for password, result in [
            ("right", "ok"),
            ("wrong", "wrong_password"),
            ("wrong", "wrong_password"),
            ("right", "rate_limited"),
        ]:
            guest = await clients.guest(server)
            assert await guest.result("join", table=code, password=password) == result
        assert len(quick_hashes) == 4, "a refused guess costs no hash"
        await (await clients.guest(server, ELSEWHERE)).join(code, password="right")


async def test_wrong_transfer_codes_count_as_guesses(clients):
    async with limited(guesses=Rate(2, 60)) as server:
        client = await clients.connect(server)
        tried = await results(client, 3, "hello", protocol=1, transfer_code="AAAAAAAA")
        assert tried == {"unknown_token": 2, "rate_limited": 1}


async def test_a_party_of_fifty_behind_one_address_fits(clients, quick_hashes):
    """Each has two tabs, gets the password wrong once, chats, and opens a room of their own."""

    async def come():
        guest = await clients.guest(server)
        assert await guest.result("join", table=code, password="wrong") == "wrong_password"
        await guest.join(code, password="right")
        await guest.do("say", text="Here!")
        second_tab = await clients.guest(server, token=guest.welcome["token"])
        await second_tab.host()

    async with served(limits=LIMITS, clock=ManualClock()) as server:
        code = await (await clients.guest(server)).host(password="right")
        await asyncio.gather(*(come() for _ in range(50)))
        assert await figure(server, "connections") == 101


async def test_play_goes_on_while_a_password_is_hashed(server, clients, monkeypatch):
    began, may_finish, scrypt = threading.Event(), threading.Event(), hashlib.scrypt

    def held(password, **options):
        began.set()
        may_finish.wait(2 * PATIENCE)
        return scrypt(password, **options)

    monkeypatch.setattr(hashlib, "scrypt", held)
    host, other = await clients.guest(server), await clients.guest(server)
    request = await host.send("create_table", settings={"password": "secret"})
    with contextlib.ExitStack() as finish:
        finish.callback(may_finish.set)
        await eventually(began.is_set)
        await other.host()
    assert (await host.receive(reply_to=request))["type"] == "table_created"


@pytest.mark.parametrize("command", ["join", "create_table", "change_table"])
async def test_one_address_cannot_fill_the_queue_for_hashes(clients, monkeypatch, command):
    handed_over, may_finish = [], threading.Event()
    submit = passwords._hashing.submit

    def held(work):
        handed_over.append(work)
        return submit(lambda: may_finish.wait(2 * PATIENCE) and work())

    async with limited() as server:
        code = await (await clients.guest(server)).host(password="right")
        fields = {"table": code, "password": "right"}
        if command != "join":
            fields = {"settings": {"password": "mine"}}
        noisy = [await clients.guest(server) for _ in range(5)]
        for client in noisy:
            await client.host()
        other = await clients.guest(server, ELSEWHERE)

        monkeypatch.setattr(passwords._hashing, "submit", held)
        with contextlib.ExitStack() as finish:
            finish.callback(may_finish.set)
            asked = [(client, await client.send(command, **fields)) for client in noisy]
            await eventually(lambda: len(handed_over) > 0)
            # By the end of these commits, the server has come to all five.
            await other.host()
            assert len(handed_over) == 1
            asked.append((other, await other.send("join", table=code, password="right")))
            await eventually(lambda: len(handed_over), 2)
        for client, request in asked:
            assert (await client.receive(reply_to=request))["type"] != "error"


def test_addresses_that_have_been_quiet_for_long_enough_are_forgotten():
    time = 0
    addresses = Addresses(Limits(sessions=Rate(2, 10)), lambda: time)
    spent = addresses.bucket("a", "session")
    spent.take()
    addresses.bucket("b", "session")
    assert addresses.bucket("a", "session") is spent
    time = 5
    addresses.bucket("c", "session")
    assert addresses.bucket("a", "session") is not spent


def test_a_clock_that_is_set_back_locks_nobody_out():
    time = 1000
    bucket = Addresses(LIMITS, lambda: time).bucket("a", "room")
    time = 0
    assert bucket.take()
