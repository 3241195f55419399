"""`holecard loadtest`, as a real process against a real server."""

import asyncio
import json
import signal
import socket
import subprocess
from dataclasses import replace

import pytest

from holecard.web.limits import Limits, Rate
from holecard_client import Refusal, connect
from tests.client.programs import run_module
from tests.client.relay import relaying
from tests.support.process import COMMAND, clean_environment
from tests.support.proxy import Proxy
from tests.support.server import serving
from tests.support.waiting import eventually

FLAT_OUT = ["--tables", "2", "--seats", "2", "--rate", "0"]


def loadtest(*arguments):
    return run_module("holecard", "loadtest", *arguments)


def limited(**limits):
    return replace(Limits().without_rates(), **limits)


async def assert_rooms_closed(server, rooms):
    assert rooms
    async with connect(server.url) as client:
        for room in rooms:
            with pytest.raises(Refusal) as refusal:
                await client.join(room)
            assert refusal.value.code == "no_such_table"


async def playing(relay, url):
    """A long test, once both of its rooms have finished a round."""
    command = [*COMMAND, "loadtest", url, *FLAT_OUT, "--seconds", "100", "--json"]
    process = await asyncio.create_subprocess_exec(
        *command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=clean_environment()
    )

    def rooms():
        return {bet["table"] for bet in relay.sent("bet") if bet["round"] > 1}

    await eventually(lambda: len(rooms()), 2)
    return process, rooms()


def assert_fails(result, cause):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line


async def test_bots_play_before_spectators_and_say_how_it_went():
    with serving() as server:
        result = await loadtest(server.url, *FLAT_OUT, "--spectators", 3, "--seconds", 2)
    assert (result.returncode, result.stderr) == (0, "")
    rows = {line[:18].strip(): line[18:] for line in result.stdout.splitlines()}
    assert rows["To the last seat"].startswith("p50: ")
    assert rows["To a spectator"].startswith("p50: ")
    assert (rows["Refusals"], rows["Connections lost"]) == ("none", "none")


async def test_party_bots_make_side_bets_and_decide_at_once():
    with serving() as server:
        async with relaying(server.port) as relay:
            result = await loadtest(relay.address, *FLAT_OUT, "--kind", "party", "--seconds", 2)
        await assert_rooms_closed(server, {bet["table"] for bet in relay.sent("bet")})
    assert (result.returncode, result.stderr) == (0, "")
    assert relay.sent("create_table")[0]["rules"]["turns"] == "at_once"
    assert relay.sent("bet")[0]["side_bets"] == {"perfect_pairs": 100, "21+3": 100}


async def test_an_unknown_kind_is_refused_before_it_connects():
    with serving() as server:
        assert_fails(await loadtest(server.url, "--kind", "vegas"), "online, casino, party")


async def test_ctrl_c_closes_the_rooms_and_still_reports():
    with serving() as server:
        async with relaying(server.port) as relay:
            process, rooms = await playing(relay, relay.address)
            process.send_signal(signal.SIGINT)
            output, errors = await process.communicate()
        await assert_rooms_closed(server, rooms)
    summary = json.loads(output)
    assert (process.returncode, errors, summary["interrupted"]) == (130, b"", True)
    assert summary["actions"] >= 6
    assert (summary["refusals"], summary["rooms_left_open"]) == ({}, 0)


async def test_lost_connections_are_counted_and_their_rooms_closed():
    with serving() as server:
        async with relaying(server.port) as relay, Proxy(relay.port) as proxy:
            process, rooms = await playing(relay, f"127.0.0.1:{proxy.port}")
            proxy.cut()
            output, _ = await process.communicate()
        await assert_rooms_closed(server, rooms)
    assert process.returncode == 1
    assert json.loads(output)["connections_lost"] == {"the connection closed": 4}


async def test_refused_commands_are_counted_and_explained():
    with serving(limits=limited(commands=Rate(5, 1))) as server:
        result = await loadtest(
            server.url, "--tables", 1, "--seats", 1, "--rate", 0, "--seconds", 3
        )
    assert result.returncode == 1
    assert "Refusals          rate_limited: " in result.stdout
    assert "--no-limits" in result.stdout
    assert "could not be closed" not in result.stdout


@pytest.mark.parametrize("limit", [{"connections_per_address": 3}, {"sessions": Rate(3, 3600)}])
async def test_a_limit_on_the_way_in_is_one_line_and_leaves_no_room(limit):
    with serving(limits=limited(**limit)) as server:
        result = await loadtest(server.url, "--tables", 1)
    assert_fails(result, "after 3 of 7 connections. Start it with --no-limits")
    assert "left open" not in result.stderr


async def test_an_unreachable_server_is_one_line():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert_fails(await loadtest(f"127.0.0.1:{deaf.getsockname()[1]}"), "Cannot connect to")


async def test_the_url_has_no_default():
    result = await loadtest()
    assert result.returncode == 2
    assert "URL" in result.stderr
