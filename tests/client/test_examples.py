"""The examples run, and the manual shows them as they are."""

import re
from pathlib import Path

from holecard.web.limits import Limits
from holecard_protocol import commands as cmd
from holecard_protocol.parsing import models_by_type
from tests.client.programs import run_module
from tests.support.raw_client import figure
from tests.support.served import served

ROOT = Path(__file__).parents[2]


async def run_example(name, *arguments):
    result = await run_module(f"holecard_client.examples.{name}", *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()


async def test_the_bot_plays_its_rounds_and_leaves(server, host):
    await host.request(cmd.LeaveSeat)
    server.deck.stack("TS AH 2D 7C 7H")
    await run_example("bot", f"{server.url}/t/{host.table.id}", 3)
    third, second, first = (await host.request(cmd.GetHistory)).rounds
    assert (first.seats[0].actions, first.seats[0].net) == (["hit", "stand"], 100)
    assert (second.round, third.round) == (2, 3)
    assert not any((await host.join(host.table.id)).seats)


async def test_the_coached_host_doubles_an_eleven(server):
    server.deck.stack("6S 6H 5D TC 9C 8H")
    invite, *told = await run_example("coached_room", server.url)
    assert invite.startswith(f"Invite: {server.url}/t/")
    assert told == ["6S 5D double", "Ada $50"]


async def test_the_party_player_plays_two_seats_and_wins_a_flush(server):
    server.deck.stack("TH TS 7H 9H 6D TC 2C")
    assert await run_example("full_table", server.url) == ["Net: $24"]


async def test_two_hundred_bots_from_one_address_hold_a_contest_under_the_default_limits():
    async with served(limits=Limits()) as server:
        watch, *best = await run_example("contest", server.url, 200, 2)
        assert watch.startswith(f"Watch: {server.url}/t/")
        assert len(best) == 10 and re.fullmatch(r"1 [A-Z][a-z]+ \d+ \$[\d,.]+", best[0])
        counted = {"type": "enter_tournament", "result": "ok"}
        assert await figure(server, "commands_total", **counted) == 200


async def test_the_raw_client_declines_insurance_and_stands(server):
    server.deck.stack("TS AH KD 8C")
    assert await run_example("raw_wire", server.ws_url) == ["win 500"]


def test_the_manual_shows_each_example_as_it_is():
    pages = "".join((ROOT / "docs" / page).read_text() for page in ("clients.md", "protocol.md"))
    shown = re.findall(r"(?s)```python\n(.*?)```", pages)
    files = (ROOT / "client_demo/holecard_client/examples").glob("[a-z]*.py")
    assert sorted(shown) == sorted(file.read_text() for file in files)


def test_the_manual_names_every_command_class():
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/clients.md").read_text()))
    assert {each.__name__ for each in models_by_type(cmd.Command).values()} - named == {"Hello"}
