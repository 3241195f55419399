"""Each release's Python client, examples and commands work against the other's server."""

import asyncio
import json
import subprocess
from pathlib import Path

import pytest

from holecard_client import Refusal, connect
from holecard_protocol import commands as cmd
from tests.compatibility.evening import play_a_round
from tests.compatibility.release import TODAY
from tests.support.process import clean_environment

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def new_server(tmp_path_factory):
    with TODAY.server(f"sqlite:///{tmp_path_factory.mktemp('new')}/holecard.db") as server:
        yield server


@pytest.fixture(scope="module")
def old_server(release, tmp_path_factory):
    with release.server(f"sqlite:///{tmp_path_factory.mktemp('old')}/holecard.db") as server:
        yield server


@pytest.fixture(params=["old programs, new server", "new programs, old server"])
def pair(request, release):
    if request.param.startswith("old"):
        return release, request.getfixturevalue("new_server")
    return TODAY, request.getfixturevalue("old_server")


async def test_the_bot_plays_and_its_rounds_download_and_verify(pair, clients):
    programs, server = pair
    host = await clients.guest(server)
    link = f"{server.url}/t/{await host.host()}"
    programs.output("-m", "holecard_client.examples.bot", link, 3)
    assert not any((await host.view())["seats"])
    records = programs.output("-m", "holecard", "history", link)
    verdict = programs.output("-m", "holecard", "verify", "-", input=records)
    assert verdict == "3 rounds: 3 verified.\n"


def test_the_coached_room_is_played_and_closed(pair):
    programs, server = pair
    said = programs.output("-m", "holecard_client.examples.coached_room", server.url).splitlines()
    assert said[0].startswith(f"Invite: {server.url}/t/")
    assert said[-1].startswith(("Ada $", "Ada -$"))


def test_the_raw_wire_plays_a_round(pair):
    programs, server = pair
    said = programs.output("-m", "holecard_client.examples.raw_wire", server.ws_url)
    assert said in ("blackjack 750\n", "win 500\n", "push 0\n", "lose -500\n")


def test_the_load_test_runs_clean(pair):
    programs, server = pair
    plan = ["--tables", 1, "--seats", 2, "--rate", 0, "--seconds", 1, "--json"]
    assert json.loads(programs.output("-m", "holecard", "loadtest", server.url, *plan))["actions"]


async def test_the_old_client_follows_a_table_where_new_things_happen(release, new_server, clients):
    ada, bo = await clients.guest(new_server), await clients.guest(new_server)
    room, bo_id = await ada.host(listed=True, stand_in="limited"), bo.welcome["player"]["id"]
    arguments = [HERE / "released_program.py", f"{new_server.url}/t/{room}", ada.welcome["token"]]
    program = await asyncio.create_subprocess_exec(
        release.python,
        *arguments,
        stdout=subprocess.PIPE,
        env=clean_environment(**release.variables),
    )
    try:
        assert await program.stdout.readline() == b"following\n"
        await ada.do("change_table", rules={"preset": "casino"})
        await ada.do("sit")
        await play_a_round(ada)
        await ada.do("shuffle")
        await ada.do("set_name", name="Augusta")
        await bo.join(room)
        await bo.do("sit")
        await ada.do("grant_chips", player=bo_id, amount=500)
        await ada.do("take_back_chips", player=bo_id, amount=200)
        await ada.do("sit_player_out", player=bo_id)
        await bo.do("come_back")
        await ada.deal()
        await ada.do("deal_now", round=(await ada.view())["round"])
        if (view := await ada.view())["offers"]:
            await ada.do("answer_offer", round=view["round"])
        if (await ada.view())["turn"]:
            await ada.act("stand")
        await ada.do("say", text="done")
        seen = json.loads(await program.stdout.read())
        assert await program.wait() == 0
    finally:
        if program.returncode is None:
            program.kill()
            await program.wait()
    assert {"shoe_retired", "seat_renamed", "seat_sat_out", "turn_started"} <= set(seen["events"])
    assert room in seen["lobby"]
    assert seen["chart"]
    assert (seen["past_round"], seen["after_closing"]) == ("round_ended", "no_such_table")


async def test_todays_client_may_name_features_to_the_old_server(old_server):
    async with connect(old_server.url, features=["side_bets"]) as client:
        assert (client.server_features, client.server_version) == ([], None)
        room = await client.request(cmd.CreateTable, settings={"seats": 2})
        await client.join(room.table)
        await client.request(cmd.CloseTable)
        with pytest.raises(Refusal) as refusal:
            await client.request(cmd.GetRooms)
    assert (refusal.value.code, refusal.value.reason) == ("bad_message", None)
    ended = TODAY.run("-m", "holecard", "history", f"{old_server.url}/t/{room.table}")
    assert (ended.returncode, "was closed" in ended.stderr) == (1, True)


def test_records_of_format_1_still_verify():
    verdict = TODAY.output("-m", "holecard", "verify", HERE / "fixtures/0.1.0/rounds.jsonl")
    assert verdict == "6 rounds: 6 verified.\n"
