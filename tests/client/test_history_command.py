"""`holecard history`, as a real process."""

import asyncio
import json
import os
import pty
import socket
import subprocess
import sys

import pytest

from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES
from tests.client.programs import run_module
from tests.client.relay import error
from tests.support.process import clean_environment


@pytest.fixture
def link(server, host):
    return f"{server.url}/t/{host.table.id}"


async def play(client, rounds):
    while (decision := await client.next_decision()) != "bet" or client.table.round <= rounds:
        if decision == "bet":
            await client.bet(100)
            await client.deal()
        else:
            await (client.act("stand") if client.turn else client.answer_offer())


def history(*arguments, **options):
    return run_module("holecard", "history", *arguments, **options)


def rounds_in(lines):
    return [json.loads(line)["round"] for line in lines.splitlines()]


def assert_fails(result, cause):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line


async def test_every_page_comes_oldest_first_and_verifies(host, link):
    await host.request(cmd.SetName, name="Ада 🎲")
    await play(host, 53)
    records = (await history(link)).stdout
    assert rounds_in(records) == list(range(1, 54))
    assert "Ада 🎲" in records
    for command in ("replay", "verify"):
        result = await run_module("holecard", command, "-", input=records)
        assert result.returncode == 0, result.stdout


async def test_a_preset_round_is_exported_with_no_key_of_format_2(host, link):
    await play(host, 1)
    record = json.loads((await history(link)).stdout)
    keys = {*record, *record["rules"], *record["seats"][0]}
    later = {"side_bets", "seats_per_player", "bet_behind", "turns", "order", "behind"}
    assert (record["format"], keys & later) == (1, set())
    assert "surrender" not in record["seats"][0]


async def test_a_full_table_downloads_in_short_pages_and_verifies(guest, relay):
    ada, bo = await guest(features=FEATURES), await guest(name="Bo", features=FEATURES)
    rules = {"side_bets": ["21+3"], "seats_per_player": 2, "bet_behind": True, "turns": "at_once"}
    room = (await ada.request(cmd.CreateTable, rules=rules, settings={"pause_seconds": 0})).table
    await ada.join(room)
    await ada.sit()
    await ada.sit()
    for round in (1, 2, 3):
        await bo.join(room)
        await bo.bet_behind(200, seat=1)
        await ada.bet(500, seat=1, side_bets={"21+3": 100})
        await play(ada, round)

    def one_round_a_page(message):
        if message["type"] == "history" and len(rounds := message["rounds"]) > 1:
            message |= {"rounds": rounds[:1], "before": rounds[0]["round"]}
        return [message]

    relay.rewrite = one_round_a_page
    records = (await history(f"{relay.address}/t/{room}")).stdout
    assert (rounds_in(records), len(relay.sent("get_history"))) == ([1, 2, 3], 3)
    record = json.loads(records.splitlines()[0])
    backed = record["seats"][1]
    assert (record["format"], backed["side_bets"]) == (2, {"21+3": 100})
    assert [backer["name"] for backer in backed["behind"]] == ["Bo"]
    verdict = await run_module("holecard", "verify", "-", input=records)
    assert verdict.stdout == "3 rounds: 3 verified.\n"


async def test_a_code_needs_a_server(server, host, tmp_path):
    await play(host, 2)
    code, file = host.table.id.lower(), tmp_path / "night.jsonl"
    assert_fails(await history(code), "--server")
    result = await history(code, "--server", server.url, "--output", file)
    assert (result.returncode, result.stdout) == (0, "")
    assert rounds_in(file.read_text()) == [1, 2]


async def test_it_joins_as_a_display_and_waits_out_rate_limits(host, relay):
    await play(host, 1)
    relay.refuse = lambda command: len(relay.sent(command["type"])) == 1 and "rate_limited"
    result = await history(f"{relay.address}/t/{host.table.id}")
    assert rounds_in(result.stdout) == [1]
    assert [join["display"] for join in relay.sent("join")] == [True, True]


async def test_a_password_comes_from_a_flag_or_the_environment(host, link):
    await play(host, 1)
    await host.request(cmd.ChangeTable, settings={"password": "sesame"})
    assert_fails(await history(link), "HOLECARD_PASSWORD")
    assert_fails(await history(link, "--password", "barley"), "password")
    result = await history(link, env=clean_environment(HOLECARD_PASSWORD="sesame"))
    assert rounds_in(result.stdout) == [1]


async def test_a_terminal_is_asked_for_the_password(host, link):
    await play(host, 1)
    await host.request(cmd.ChangeTable, settings={"password": "sesame"})
    keyboard, terminal = pty.openpty()
    pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # Its own session keeps the prompt away from the terminal of whoever runs the tests.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "holecard", "history", link, start_new_session=True, **pipes
    )
    await process.stderr.readuntil(b"Room password: ")
    os.write(keyboard, b"sesame\n")
    records, _ = await process.communicate()
    os.close(keyboard)
    os.close(terminal)
    assert rounds_in(records) == [1]


async def test_a_token_opens_a_locked_room(host, link):
    await play(host, 1)
    await host.request(cmd.LockTable)
    assert_fails(await history(link), "locked")
    assert rounds_in((await history(link, f"--token={host.token}")).stdout) == [1]


async def test_a_failed_download_leaves_the_file_alone(server, tmp_path):
    file = tmp_path / "night.jsonl"
    file.write_text("kept")
    assert_fails(await history(f"{server.url}/t/ZZZZZZ", "-o", file), "table")
    assert file.read_text() == "kept"


async def test_other_failures_get_one_line(server, link, tmp_path):
    assert_fails(await history(server.url), "/t/CODE")
    assert_fails(await history(link.replace("http", "https")), "Cannot connect")
    assert_fails(await history(link, "-o", tmp_path / "no/such.jsonl"), "Cannot write")


async def test_a_servers_words_cannot_steer_the_terminal(host, relay):
    words = {"message": "No\x1b[2J\nentry"}
    relay.rewrite = lambda message: [error(message["reply_to"], "forbidden") | words]
    assert_fails(await history(f"{relay.address}/t/{host.table.id}"), r"No\x1b[2J\nentry")


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [
        ("https_proxy", "http://"),
        ("HTTP_PROXY", "http://"),
        ("socks_proxy", "socks5://"),
        ("https_proxy", ""),
    ],
)
async def test_a_proxy_in_the_way_is_named_without_its_password(link, variable, scheme):
    direct = {
        name: value for name, value in clean_environment().items() if "proxy" not in name.lower()
    }
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        proxied = direct | {variable: f"{scheme}ada:hunter2@{place}"}
        result = await history(link, env=proxied)
        assert_fails(result, f"the proxy {scheme}{place}, from {variable.lower()}")
        assert "hunter2" not in result.stderr
        name, value = result.stderr.strip(".\n").split()[-1].split("=")
        assert (await history(link, env=proxied | {name: value})).returncode == 0


async def test_a_closed_room_gives_its_rounds_and_its_last_shoe_verifies(host, link):
    await host.request(cmd.ChangeTable, rules={"preset": "casino"}, settings={"password": "sesame"})
    await play(host, host.table.round + 2)
    await host.request(cmd.CloseTable)
    assert_fails(await history(link), "HOLECARD_PASSWORD")
    records = (await history(link, "--password", "sesame")).stdout
    result = await run_module("holecard", "verify", "-", input=records)
    assert result.stdout == "3 rounds: 3 verified.\n"
