"""`holecard tables`, beside running servers and without them."""

import asyncio
import contextlib
import json
import sqlite3

import pytest
from typer.testing import CliRunner

from holecard.cli.main import app
from holecard.cli.operating.output import show_list
from holecard.cli.operating.overview import Overview
from holecard.node.storage.keys import TableKeys
from holecard.store.interface import Commit, Put
from tests.operations.commands import holecard
from tests.support.clock import ManualClock
from tests.support.process import ServerProcess
from tests.support.raw_client import figure
from tests.support.served import served


@pytest.fixture(autouse=True)
def _log_level_is_put_back(caplog):
    caplog.set_level("NOTSET", "holecard")


async def tables(store, *arguments):
    return await asyncio.to_thread(
        CliRunner().invoke, app, ["tables", *arguments, "--store", store], catch_exceptions=False
    )


async def as_json(store, *arguments):
    ended = await tables(store, *arguments, "--json")
    assert ended.exit_code == 0, ended.output
    return {table["id"]: table for table in map(json.loads, ended.stdout.splitlines())}


async def refusal(store, *arguments):
    ended = await tables(store, *arguments)
    assert ended.exit_code == 1
    (line,) = ended.output.splitlines()
    return line


async def test_the_list_has_unlisted_rooms_and_no_secrets(clients, store_url):
    async with served(store_url) as server:
        host = await clients.guest(server, name="Ada")
        code = await host.host("Friday", password="sesame", seats=4)
        await host.do("sit")
        listed = await as_json(store_url, "list")
        heading, first, *_ = (await tables(store_url, "list")).stdout.splitlines()
    assert next(iter(listed)) == code and listed.keys() == {code, "ONLINE1", "CASINO1", "PARTY1"}
    assert listed["PARTY1"]["features"] == ["at_once", "several_seats", "side_bets"]
    assert listed[code] == {
        "id": code,
        "status": "open",
        "name": "Friday",
        "house": False,
        "listed": False,
        "host": "Ada",
        "seats": 4,
        "seated": 1,
        "round": 1,
        "features": [],
        "tournament": None,
        **{name: listed[code][name] for name in ("used_at", "audience")},
    }
    assert first.split()[:4] == [code, "open", "unlisted", "1/4"]
    assert first[heading.index("NAME") :] == "Friday (Ada)"
    assert (await as_json(store_url, "list")).keys() == listed.keys(), "also with no server"


async def test_a_tournaments_tables_are_listed_and_it_ends_without_one_that_is_closed(
    clients, store_url
):
    async with served(store_url) as server:
        ada = await clients.guest(server, features=["tournaments", "at_once"])
        plan = {"final_rounds": 0, "settings": {"seats": 1, "bet_seconds": 600}}
        code = (await ada.do("create_tournament", **plan))["tournament"]
        bob = await clients.guest(server, features=["tournaments", "at_once"])
        for entrant in (ada, bob):
            await entrant.do("enter_tournament", tournament=code)
        await ada.do("start_tournament", tournament=code)
        first, second = (await ada.do("get_tournament", tournament=code, watch=True))["tables"]

        listed = (await as_json(store_url, "list"))[first]
        assert (listed["tournament"], listed["features"]) == (code, ["at_once", "tournaments"])
        rows = [line.split()[:3] for line in (await tables(store_url, "list")).stdout.splitlines()]
        assert [first, "open", "tournament"] in rows
        assert "is a tournament" in await refusal(store_url, "close", code)

        await as_json(store_url, "close", first)
        await ada.receive(type="tournament", tables_playing=1)
        await ada.send("end_tournament", tournament=code)
        await ada.receive(type="tournament", stage="over")
    listed = await as_json(store_url, "list")
    assert (listed[first]["status"], listed[second]["status"]) == ("closed", "over")


@pytest.mark.parametrize("as_json", [False, True])
def test_a_name_cannot_steer_the_terminal(capsys, as_json):
    name = "é\x1b]0;owned\x07\x9b2J\r\n\u202e"
    table = Overview(id="A", status="open", name=name, host=name, used_at=0)
    show_list([table], as_json=as_json)
    lines = capsys.readouterr().out.split("\n")
    assert len(lines) == (2 if as_json else 3)
    assert all(line.isprintable() for line in lines)


async def test_a_running_server_closes_a_room_and_sends_its_ledger(clients, store_url):
    with ServerProcess("--store", store_url) as server:
        host = await clients.guest(server, name="Ada")
        code = await host.host("Friday")
        await host.do("sit")
        ended = await asyncio.to_thread(
            holecard, "tables", "close", code.lower(), HOLECARD_STORE=store_url
        )
        assert (ended.stdout, ended.stderr) == (f"{code} (Friday) is closed.\n", "")
        farewell = await host.receive(type="detached")
        assert farewell["reason"] == "closed" and "Ada" in farewell["ledger"]["csv"]
        assert await host.result("join", table=code) == "no_such_table"
        # SQLite has no messages between processes: there the server finds out by looking.
        assert await figure(server, "resyncs_total") == store_url.startswith("sqlite")


async def test_a_hand_in_play_is_finished_first_and_the_bankroll_goes_home(clients, store_url):
    async with served(store_url) as server:
        server.deck.stack("TS 9H KD 9C")
        player = await clients.guest(server)
        await player.join("ONLINE1")
        await player.do("sit")
        await player.deal()
    assert (await as_json(store_url, "close", "ONLINE1"))["ONLINE1"]["status"] == "closing"
    assert "after the round in play" in (await tables(store_url, "close", "ONLINE1")).stdout

    async with served(store_url, clock=ManualClock()) as server:
        player = await clients.guest(server, token=player.welcome["token"])
        await player.join("ONLINE1")
        await player.act("stand")
        server.clock.advance(60)
        await player.receive(type="detached")
        profile = await player.do("get_profile")
        assert (profile["bankroll"], profile["seated_at"]) == (101_000, None)


async def test_on_redis_every_node_hears_of_it_in_order(clients, redis_url):
    async with served(redis_url) as first, served(redis_url) as second:
        first.deck.stack("TS 9H KD 9C")
        host, watcher = await clients.guest(first), await clients.guest(second)
        code = await host.host()
        await watcher.join(code)
        await host.do("sit")
        await host.deal()
        assert (await as_json(redis_url, "close", code))[code]["status"] == "closing"
        await host.act("stand")
        (row,) = (await watcher.receive(type="detached"))["ledger"]["rows"]
        assert row["stack"] == 101_000
        assert "resync" not in [message.get("reason") for message in watcher.heard]


async def test_a_table_that_is_missing_or_damaged_is_not_touched(store_url):
    async with served(store_url) as server:
        store, key = server.node.services.store, TableKeys("ONLINE1").state
        server.call(store.commit(Commit(key, puts=[Put(key, "f" * 16, b"\x09later")])))
        assert (await as_json(store_url, "list"))["ONLINE1"]["status"] == "unreadable"
        assert "ONLINE1  unreadable" in (await tables(store_url, "list")).stdout
        assert "left as it is" in await refusal(store_url, "close", "ONLINE1")
        assert server.call(store.read(key))[0].value == b"\x09later"
        assert "There is no table NO\\X1B" in await refusal(store_url, "close", "no\x1b")


async def test_a_wrong_path_makes_no_store(sqlite_url, tmp_path):
    assert "There is no store at" in await refusal(sqlite_url, "list")
    assert "There is no store at" in await refusal(sqlite_url, "close", "ONLINE1")
    assert not list(tmp_path.iterdir())


async def test_another_programs_file_is_refused(sqlite_url, tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "holecard.db")) as other:
        other.execute("CREATE TABLE notes (text)")
    assert "not a Holecard store" in await refusal(sqlite_url, "list")
    (tmp_path / "holecard.db").write_text("Some text that is long enough to have a header." * 9)
    assert "not an SQLite database" in await refusal(sqlite_url, "list")
